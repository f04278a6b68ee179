//! Cells that can be run and taken back again. Each keeps its block up to date, so that only those beside a
//! change need be looked at.

use parlor_base::Result;
use parlor_base::memory::{self, TryPush};
use parlor_pattern::Area;

use crate::table::{CENTRE, Table, offsets};

pub struct Field {
    table: Table,
    /// How far each cell of a block is from its centre in `blocks`.
    offsets: [isize; 9],
    /// The 3x3 block around each cell, in reading order.
    pub blocks: Vec<u16>,
    /// Every cell that has been flipped, in order.
    log: Vec<u32>,
    /// Where the last generation's flips start in the log.
    recent: usize,
    /// After `list_changed`, the cells whose blocks those have changed.
    pub changed: Vec<u32>,
}

impl Field {
    /// In a block, while its cell is being put in `changed`.
    const LISTED: u16 = 1 << 15;

    /// Empty. No cell may ever come alive within two of its edge.
    pub fn new(table: &Table, area: Area) -> Result<Self> {
        Ok(Self {
            table: table.clone(),
            offsets: offsets().map(|(x, y)| (y * area.width + x) as isize),
            blocks: memory::zeroed((area.width * area.height) as usize)?,
            log: Vec::new(),
            recent: 0,
            changed: Vec::new(),
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..]) + self.log.capacity() * size_of::<u32>()
    }

    pub fn is_alive(&self, cell: usize) -> bool {
        usize::from(self.blocks[cell]) & CENTRE != 0
    }

    fn flip(&mut self, cell: u32) {
        for (row, offsets) in self.offsets.as_chunks::<3>().0.iter().enumerate() {
            // The cell is on the right of the first of these blocks.
            let blocks = &mut self.blocks[(cell as isize - offsets[2]) as usize..][..3];
            blocks.iter_mut().zip([4, 2, 1]).for_each(|(block, bit)| *block ^= bit << (3 * row));
        }
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = usize>) -> Result<()> {
        for cell in cells {
            if !self.is_alive(cell) {
                self.flip(cell as u32);
                self.log.try_push(cell as u32)?;
            }
        }
        Ok(())
    }

    pub fn list_changed(&mut self) -> Result<()> {
        memory::at_least(&mut self.changed, 9 * (self.log.len() - self.recent), 0)?;
        // Whether a cell is listed already cannot be foreseen, so this has no branch.
        let mut count = 0;
        for &flipped in &self.log[self.recent..] {
            for offset in self.offsets {
                let cell = (flipped as isize + offset) as usize;
                self.changed[count] = cell as u32;
                count += usize::from(self.blocks[cell] & Self::LISTED == 0);
                self.blocks[cell] |= Self::LISTED;
            }
        }
        self.changed.truncate(count);
        self.changed.iter().for_each(|&cell| self.blocks[cell as usize] &= !Self::LISTED);
        Ok(())
    }

    pub fn step(&mut self) -> Result<()> {
        self.list_changed()?;
        self.recent = self.log.len();
        let mut count = 0;
        for index in 0..self.changed.len() {
            let cell = self.changed[index];
            self.changed[count] = cell;
            count += usize::from(
                self.table.next(self.blocks[cell as usize].into()) != self.is_alive(cell as usize),
            );
        }
        self.log.try_reserve(count)?;
        self.log.extend_from_slice(&self.changed[..count]);
        (self.recent..self.log.len()).for_each(|index| self.flip(self.log[index]));
        Ok(())
    }

    /// What `restore` goes back to.
    pub fn mark(&self) -> (usize, usize) {
        (self.recent, self.log.len())
    }

    pub fn restore(&mut self, (recent, length): (usize, usize)) {
        (length..self.log.len()).for_each(|index| self.flip(self.log[index]));
        self.log.truncate(length);
        self.recent = recent;
    }

    pub fn differs_from(&self, (_, length): (usize, usize)) -> bool {
        let mut flips = self.log[length..].to_vec();
        flips.sort_unstable();
        flips.chunk_by(|one, other| one == other).any(|same| same.len() % 2 == 1)
    }
}
