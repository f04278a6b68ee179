//! Random soups. A seed gives the same soup on every machine and in every release.

mod catagolue;

use parlor_base::{Error, Random, Result, memory};

pub use self::catagolue::{SoupSymmetry, catagolue_soup};
use super::{Area, Bitmap};

/// The side of a soup on the plane. Its top-left cell is at (0, 0).
pub const PLANE_SIDE: i64 = 16;

/// A soup's cells, 64 at a time. Each row starts with a new word.
pub struct Soup {
    random: Random,
    /// The chance of a live cell, out of 2^16.
    chance: u32,
}

impl Soup {
    pub const ON_THE_PLANE: Area = Area { x: 0, y: 0, width: PLANE_SIDE, height: PLANE_SIDE };

    /// `density` is from 0 to 1.
    pub fn new(seed: u64, density: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::argument("the density must be from 0% to 100%"));
        }
        Ok(Self { random: Random::new(seed), chance: (density * 65536.0).round() as u32 })
    }

    /// The caller must have checked that a bit for each cell of `area` fits its budget.
    pub fn over(mut self, area: Area) -> Result<Bitmap> {
        let mut row = memory::zeroed((area.width as usize).div_ceil(64))?;
        let mut bitmap = Bitmap::default();
        for y in area.y..area.bottom() {
            self.fill(&mut row);
            for (x, &word) in (area.x..).step_by(64).zip(&row) {
                bitmap.push_word(x, y, word & u64::MAX >> (64 - (area.right() - x).min(64)))?;
            }
        }
        Ok(bitmap)
    }

    /// The same soup, from after its first so many words.
    pub fn past(mut self, words: u64) -> Self {
        let draws = 16u32.saturating_sub(self.chance.trailing_zeros());
        self.random.skip(words.wrapping_mul(draws.into()));
        self
    }

    pub fn fill(&mut self, words: &mut [u64]) {
        match self.chance {
            0x8000 => words.fill_with(|| self.random.word()),
            0x10000 => words.fill(u64::MAX),
            // Each binary digit of the chance, from the lowest, halves the chance so far and adds itself.
            chance => words.fill_with(|| {
                (chance.trailing_zeros()..16).fold(0, |word, digit| match chance >> digit & 1 {
                    1 => word | self.random.word(),
                    _ => word & self.random.word(),
                })
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_soup_has_the_density_asked_for() {
        for density in [0.0, 0.03, 0.375, 0.5, 0.9, 1.0] {
            let mut words = [0; 4096];
            Soup::new(7, density).unwrap().fill(&mut words);
            let live: u32 = words.iter().map(|word| word.count_ones()).sum();
            assert!((f64::from(live) / (64.0 * 4096.0) - density).abs() < 0.004, "{density}");
        }
    }
}
