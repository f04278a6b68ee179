//! Cutting a bitmap into blocks, such as leaves and tiles, and putting it together again.

use parlor_base::Result;
use parlor_base::memory::TryPush;

use super::Bitmap;

/// One of a grid of equal rectangles of cells, by its column and row.
#[derive(Clone, Copy, Debug)]
pub struct Block<T> {
    pub x: i64,
    pub y: i64,
    pub content: T,
}

impl<T> Block<T> {
    /// Visits the blocks' rows in reading order, as (x, y, the block's content, the row's index in it).
    pub(super) fn for_each_row(
        mut blocks: Vec<Self>,
        (width, height): (usize, usize),
        origin: (i64, i64),
        mut visit: impl FnMut(i64, i64, &T, usize) -> Result<()>,
    ) -> Result<()> {
        blocks.sort_unstable_by_key(|block| (block.y, block.x));
        for band in blocks.chunk_by(|a, b| a.y == b.y) {
            for index in 0..height {
                for block in band {
                    let (x, y) = (origin.0 + block.x * width as i64, origin.1 + block.y * height as i64);
                    visit(x, y + index as i64, &block.content, index)?;
                }
            }
        }
        Ok(())
    }
}

impl Bitmap {
    /// Calls `visit` with the rows of each block that has live cells, in reading order. `WIDTH` is at most 32.
    pub fn for_each_block<const WIDTH: usize, const HEIGHT: usize>(
        &self,
        origin: (i64, i64),
        mut visit: impl FnMut(Block<[u32; HEIGHT]>) -> Result<()>,
    ) -> Result<()> {
        let (width, height) = (WIDTH as i64, HEIGHT as i64);
        // The blocks of one band of rows, from the left. Each row is merged into them in turn.
        let mut band: Vec<Block<[u32; HEIGHT]>> = Vec::new();
        let mut merged = Vec::new();
        let mut words = self.words().map(|(x, y, word)| (x - origin.0, y - origin.1, word)).peekable();
        while let Some(&(_, row, _)) = words.peek() {
            let y = row.div_euclid(height);
            let known = band.len();
            let mut at = 0;
            while let Some((mut column, _, mut word)) = words.next_if(|word| word.1 == row) {
                while word != 0 {
                    column += i64::from(word.trailing_zeros());
                    word >>= word.trailing_zeros();
                    let x = column.div_euclid(width);
                    let offset = column.rem_euclid(width);
                    while at < known && band[at].x < x {
                        at += 1;
                    }
                    let mut index = at;
                    if at == known || band[at].x != x {
                        if band[known..].last().is_none_or(|last| last.x != x) {
                            band.try_push(Block { x, y, content: [0; HEIGHT] })?;
                        }
                        index = band.len() - 1;
                    }
                    let taken = width - offset;
                    band[index].content[row.rem_euclid(height) as usize] |=
                        ((word & ((1 << taken) - 1)) << offset) as u32;
                    column += taken;
                    word >>= taken;
                }
            }
            if known > 0 && band.len() > known {
                merge_runs(&mut band, known, &mut merged)?;
            }
            if words.peek().is_none_or(|next| next.1.div_euclid(height) != y) {
                band.drain(..).try_for_each(&mut visit)?;
            }
        }
        Ok(())
    }

    /// From blocks in any order. `row` gives a row of a block's content.
    pub fn from_blocks<T>(
        size: (usize, usize),
        origin: (i64, i64),
        blocks: Vec<Block<T>>,
        row: impl Fn(&T, usize) -> u32,
    ) -> Result<Self> {
        let mut bitmap = Self::default();
        Block::for_each_row(blocks, size, origin, |x, y, content, index| {
            bitmap.push_word(x, y, row(content, index).into())
        })?;
        Ok(bitmap)
    }
}

/// Merges `blocks[..split]` and `blocks[split..]`, each in order of x. A stable sort would do, but aborts
/// when it cannot allocate.
fn merge_runs<T: Copy>(blocks: &mut [Block<T>], split: usize, spare: &mut Vec<Block<T>>) -> Result<()> {
    spare.clear();
    spare.try_reserve(blocks.len() - split)?;
    spare.extend_from_slice(&blocks[split..]);
    let mut left = split;
    while let Some(&last) = spare.last() {
        let target = left + spare.len() - 1;
        if left > 0 && blocks[left - 1].x > last.x {
            left -= 1;
            blocks[target] = blocks[left];
        } else {
            blocks[target] = last;
            spare.pop();
        }
    }
    Ok(())
}
