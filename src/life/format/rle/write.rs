//! Writing RLE as Golly does.

use crate::budget::Budget;
use crate::error::Result;
use crate::life::format::output::{Output, bounds_of, check_reach, check_size, decimal, with_bitmap};
use crate::life::format::{Format, comment};
use crate::life::pattern::{Bitmap, Bounds, Cells, Pattern};

const LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern, output: &mut Output, budget: Budget) -> Result<()> {
    let bounds = bounds_of(pattern)?;
    check_reach(&Bounds { x: 0.into(), y: 0.into(), ..bounds.clone() }, Format::Rle)?;
    if let Cells::Tree(tree) = &pattern.cells {
        check_size(tree.population()? * 2u8, Format::Rle, pattern.board)?;
    }
    with_bitmap(pattern, &bounds, budget, |bitmap, corner| {
        // Golly looks for this line only at the very top.
        output.put(format!("#CXRLE Pos={},{}", bounds.x, bounds.y).as_bytes())?;
        if pattern.generation.bits() > 0 {
            output.put(format!(" Gen={}", pattern.generation).as_bytes())?;
        }
        output.put(b"\n")?;
        comment::write(&pattern.description, output)?;
        let rule = pattern.rule.spelled_on(pattern.board);
        output.put(format!("x = {}, y = {}, rule = {rule}\n", bounds.width, bounds.height).as_bytes())?;
        let height = i64::try_from(&bounds.height).unwrap_or(i64::MAX);
        write_runs(bitmap, corner, height, &mut Lines { output, line: [0; _], length: 0 })
    })
}

fn write_runs(bitmap: &Bitmap, (left, top): (i64, i64), height: i64, lines: &mut Lines) -> Result<()> {
    // The live run that is not yet written, as it may go on in the next word.
    let (mut start, mut end, mut row) = (left, left, top);
    for (mut x, y, mut word) in bitmap.words() {
        if y != row {
            lines.put(end - start, b'o')?;
            lines.put(y - row, b'$')?;
            (start, end, row) = (left, left, y);
            lines.output.done = (y - top) as f64 / height as f64;
        }
        while word != 0 {
            let dead = word.trailing_zeros();
            let alive = (word >> dead).trailing_ones();
            x += i64::from(dead);
            if x != end {
                lines.put(end - start, b'o')?;
                lines.put(x - end, b'b')?;
                start = x;
            }
            x += i64::from(alive);
            (end, word) = (x, word.unbounded_shr(dead + alive));
        }
    }
    lines.put(end - start, b'o')?;
    lines.put(1, b'!')?;
    lines.end_line()
}

/// Gathers runs into lines.
struct Lines<'a, 'b, 'p> {
    output: &'a mut Output<'b, 'p>,
    line: [u8; LINE_LENGTH + 2],
    length: usize,
}

impl Lines<'_, '_, '_> {
    #[inline(always)]
    fn put(&mut self, count: i64, tag: u8) -> Result<()> {
        if (1..10).contains(&count) && self.length + 2 <= LINE_LENGTH {
            // With no branch on the count, which in a soup cannot be predicted.
            self.line[self.length] = b'0' + count as u8;
            self.length += usize::from(count > 1);
            self.line[self.length] = tag;
            self.length += 1;
            return Ok(());
        }
        if count == 0 { Ok(()) } else { self.put_any(count as u64, tag) }
    }

    fn put_any(&mut self, count: u64, tag: u8) -> Result<()> {
        let mut run = [tag; 21];
        let start = if count > 1 { decimal(count, &mut run[..20]) } else { 20 };
        let run = &run[start..];
        if self.length + run.len() > LINE_LENGTH {
            self.end_line()?;
        }
        self.line[self.length..][..run.len()].copy_from_slice(run);
        self.length += run.len();
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        self.line[self.length] = b'\n';
        self.output.put(&self.line[..=std::mem::take(&mut self.length)])
    }
}
