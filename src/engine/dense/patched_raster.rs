//! The cells of a bounded board, and which of its patches have live cells.

use std::hash::Hasher;

use parlor_base::memory::TryPush;
use parlor_base::{Result, memory};
use parlor_pattern::{Area, Bitmap, Canvas, Soup};
use rustc_hash::FxHasher;

use super::patches::Patches;
use super::raster::{Raster, low_bits};

pub struct PatchedRaster {
    pub raster: Raster,
    pub patches: Patches,
    /// In order. Every other patch is dead, so nothing here takes time by the board's area.
    pub live: Vec<usize>,
}

impl PatchedRaster {
    pub fn new(patches: Patches) -> Result<Self> {
        Ok(Self { raster: Raster::new(patches.grid())?, patches, live: Vec::new() })
    }

    /// Brings to life the cells of a bitmap that lies on the board.
    pub fn add(&mut self, bitmap: &Bitmap) -> Result<()> {
        let corner = self.raster.grid.area();
        let mut is_live: Vec<bool> = memory::zeroed(self.patches.count())?;
        self.live.iter().for_each(|&patch| is_live[patch] = true);
        for (x, y, words) in bitmap.spans() {
            let (column, row) = ((x - corner.x) as usize, (y - corner.y) as usize);
            let last = (column + 64 * words.len()).min(corner.width as usize) - 1;
            is_live[self.patches.at(column, row)..=self.patches.at(last, row)].fill(true);
        }
        self.live = memory::collected((0..is_live.len()).filter(|&patch| is_live[patch]))?;
        if bitmap.bytes() >= size_of_val(&self.raster.words[..]) / 2 {
            memory::prefer_huge_pages(&self.raster.words);
        }
        for (x, y, words) in bitmap.spans() {
            self.raster.add((x - corner.x) as usize, (y - corner.y) as usize, words);
        }
        Ok(())
    }

    pub fn set(&mut self, column: usize, row: usize, alive: bool) -> Result<()> {
        self.mark_live(self.patches.at(column, row))?;
        self.raster.set(column, row, alive);
        Ok(())
    }

    fn mark_live(&mut self, patch: usize) -> Result<()> {
        if let Err(place) = self.live.binary_search(&patch) {
            self.live.try_push(patch)?;
            self.live[place..].rotate_right(1);
        }
        Ok(())
    }

    pub fn read_rows(&self, first_row: usize, words: &mut [u64]) {
        words.copy_from_slice(&self.raster.words[first_row * self.raster.stride..][..words.len()]);
    }

    pub fn write_rows(&mut self, first_row: usize, words: &[u64]) -> Result<()> {
        let (stride, last_column) = (self.raster.stride, self.raster.grid.width as usize - 1);
        for (row, words) in (first_row..).zip(words.chunks_exact(stride)) {
            for patch in self.patches.at(0, row)..=self.patches.at(last_column, row) {
                let part = self.patches.words(patch);
                if self.live.binary_search(&patch).is_ok()
                    || words[part.clone()].iter().any(|&word| word != 0)
                {
                    self.mark_live(patch)?;
                    self.raster.row_mut(row)[part.clone()].copy_from_slice(&words[part.clone()]);
                    if part.end == stride {
                        self.raster.row_mut(row)[stride - 1] &= low_bits(self.raster.tail());
                    }
                }
            }
        }
        Ok(())
    }

    pub fn randomize(&mut self, mut soup: Soup) -> Result<()> {
        self.live = memory::collected(0..self.patches.count())?;
        memory::prefer_huge_pages(&self.raster.words);
        let (stride, tail) = (self.raster.stride, low_bits(self.raster.tail()));
        for row in self.raster.words.chunks_exact_mut(stride) {
            soup.fill(row);
            row[stride - 1] &= tail;
        }
        Ok(())
    }

    /// The rows of the live patches in reading order, as (x, y, words).
    fn stretches(&self) -> impl Iterator<Item = (i64, i64, &[u64])> {
        self.stretches_in(self.raster.grid.area())
    }

    /// `stretches`, less most of what lies outside `area`.
    fn stretches_in(&self, area: Area) -> impl Iterator<Item = (i64, i64, &[u64])> {
        let (corner, patches) = (self.raster.grid.area(), &self.patches);
        let clip = |at: i64| (at - corner.y).clamp(0, corner.height) as usize;
        let (top, bottom) = (clip(area.y), clip(area.bottom()));
        self.live.chunk_by(|&a, &b| patches.band(a) == patches.band(b)).flat_map(move |band| {
            let rows = patches.rows(band[0]);
            (rows.start.max(top)..rows.end.min(bottom)).flat_map(move |row| {
                band.chunk_by(|&a, &b| a + 1 == b).map(move |run| {
                    let words = patches.words(run[0]).start..patches.words(run[run.len() - 1]).end;
                    (corner.x + 64 * words.start as i64, corner.y + row as i64, &self.raster.row(row)[words])
                })
            })
        })
    }

    /// The most that the live patches take.
    pub fn live_bytes(&self) -> usize {
        let (words, rows) = self.patches.largest();
        8 * (self.live.len() * words * rows).min(self.raster.words.len())
    }

    pub fn population(&self) -> u64 {
        self.stretches()
            .map(|(_, _, words)| words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>())
            .sum()
    }

    pub fn bounds(&self) -> Option<Area> {
        let of_stretch = |(x, y, words): (i64, i64, &[u64])| {
            let of_word = |index: usize| Area::of_word(x + 64 * index as i64, y, words[index]);
            let is_live = |word: &u64| *word != 0;
            Some(of_word(words.iter().position(is_live)?).union(of_word(words.iter().rposition(is_live)?)))
        };
        self.stretches().filter_map(of_stretch).reduce(Area::union)
    }

    pub fn to_bitmap(&self) -> Result<Bitmap> {
        let mut bitmap = Bitmap::default();
        for (x, y, words) in self.stretches() {
            (x..).step_by(64).zip(words).try_for_each(|(x, &word)| bitmap.push_word(x, y, word))?;
        }
        Ok(bitmap)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let area = canvas.visible();
        for (x, y, words) in self.stretches_in(area) {
            let clip = |at: i64| ((at - x) >> 6).clamp(0, words.len() as i64) as usize;
            let shown = clip(area.x)..clip(area.right() + 63);
            canvas.add_words(x + 64 * shown.start as i64, y, &words[shown]);
        }
    }

    /// The same for the same cells, once a pass has left only live patches in `live`.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for (x, y, words) in self.stretches() {
            hasher.write_i64(x ^ y.rotate_left(32));
            hasher.write(bytemuck::cast_slice(words));
        }
        hasher.finish()
    }
}
