//! Computing the awake part of one tile.

use parlor_base::Result;
use parlor_kernel::{ByteKernel, Changes, Rectangle, Scratch, Simd};
use parlor_pattern::Area;

use super::map::ByteTileMap;

/// A rectangle to compute, and then its next generation.
pub struct ByteVisit {
    pub area: Area,
    /// As large as a tile, with a row every `pitch` bytes.
    pub next: Vec<u8>,
    pub pitch: usize,
    /// Around the cells that have changed.
    pub changed: Result<Option<Area>>,
}

/// One thread's buffers.
#[derive(Default)]
pub struct Buffers {
    /// The rectangle and its halo.
    cells: Vec<u8>,
    /// Not 0 for each column that has changed.
    columns: Vec<u8>,
    scratch: Scratch,
}

impl ByteVisit {
    /// Fills `next`, and gives what `changed` is to hold.
    pub fn compute(
        &mut self,
        map: &ByteTileMap,
        kernel: &ByteKernel,
        simd: Simd,
        is_odd: bool,
        buffers: &mut Buffers,
    ) -> Result<Option<Area>> {
        let (Buffers { cells, columns, scratch }, range, grain) = (buffers, kernel.range(), kernel.grain());
        let (width, height) = (self.area.width as usize, self.area.height as usize);
        let pitch = width.next_multiple_of(grain);
        let stride = (pitch + 2 * range).next_multiple_of(8);
        for (buffer, length) in [(&mut *cells, stride * (height + 2 * range)), (columns, width)] {
            buffer.try_reserve_exact(length.saturating_sub(buffer.len()))?;
            buffer.resize(length.max(buffer.len()), 0);
        }
        map.copy(self.area.grown(range as i64), cells, stride);
        kernel.step(
            Rectangle { width: pitch, height, cells, stride, next: &mut self.next },
            is_odd,
            (self.area.x + self.area.y) & 1 == 1,
            scratch,
        )?;
        self.pitch = pitch;

        let is_restless = kernel.alternates();
        let (now, next) = ((&cells[range * stride + range..], stride), (&self.next[..], pitch));
        let changes = Changes { now, next, height, columns: &mut columns[..width], is_restless }.find(simd);
        Ok(changes.map(|[columns, rows]| Area {
            x: self.area.x + columns.start as i64,
            y: self.area.y + rows.start as i64,
            width: columns.len() as i64,
            height: rows.len() as i64,
        }))
    }

    /// Puts the next generation of `changed` in its tile, where it starts `at`.
    pub fn commit(&mut self, changed: Area, tile: &mut Vec<u8>, at: usize, tile_width: usize) {
        if (self.area.width * self.area.height) as usize == tile.len() {
            return std::mem::swap(tile, &mut self.next);
        }
        let first = (changed.y - self.area.y) as usize * self.pitch + (changed.x - self.area.x) as usize;
        let rows = tile[at..].chunks_mut(tile_width).zip(self.next[first..].chunks(self.pitch));
        let width = changed.width as usize;
        rows.take(changed.height as usize).for_each(|(to, from)| to[..width].copy_from_slice(&from[..width]));
    }
}
