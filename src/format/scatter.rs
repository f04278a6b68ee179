//! Gathering cells that come in any order.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Result};
use parlor_pattern::{Bitmap, MAX_COORDINATE};
use parlor_text::quote;

use super::input::Allowance;

/// Words of cells as (y, x, word), where (x, y) is the word's lowest bit and is alive.
#[derive(Default)]
pub struct Scatter(Vec<(i64, i64, u64)>);

impl Scatter {
    pub fn add(&mut self, x: i64, y: i64, allowance: Allowance) -> Result<()> {
        // Most files are in reading order, so that a cell is often in the same word as the one before.
        match self.0.last_mut() {
            Some((row, start, word)) if *row == y && (0..64).contains(&(x - *start)) => {
                *word |= 1 << (x - *start)
            }
            _ => self.0.try_push((y, x, 1))?,
        }
        allowance.check(size_of_val(&self.0[..]))
    }

    pub fn into_bitmap(mut self, allowance: Allowance) -> Result<Bitmap> {
        self.0.sort_unstable();
        let mut bitmap = Bitmap::default();
        for &(y, x, word) in &self.0 {
            bitmap.push_word(x, y, word)?;
            allowance.check(size_of_val(&self.0[..]) + bitmap.bytes())?;
        }
        Ok(bitmap)
    }
}

/// Whether `word` is a whole number, of any size.
pub fn is_whole(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

pub fn coordinate(word: &[u8]) -> Result<i64> {
    super::draft::number(word).filter(|at| at.unsigned_abs() <= MAX_COORDINATE.unsigned_abs()).ok_or_else(
        || match is_whole(word) {
            true => Error::new(
                Kind::Limit,
                format!("{} is past 2^61, the limit for a list; use RLE", quote(word)),
            ),
            false => Error::input(format!("{} is not a whole number; give each cell as two", quote(word))),
        },
    )
}
