//! Writing RLE as Golly does.

use parlor_base::{Budget, Result};
use parlor_pattern::tree::{BitLeaf, ByteLeaf};
use parlor_pattern::{Bounds, Bytemap, Pattern};

use super::Dialect;
use crate::output::{Output, bounds_of, check_reach, check_size, decimal, with_flat};
use crate::{Format, comment, rule_text};

const LINE_LENGTH: usize = 70;

/// The pattern's bounds, if its runs are not too many or too long for `format`.
pub fn checked_bounds(pattern: &Pattern, format: Format) -> Result<Bounds> {
    let bounds = bounds_of(pattern)?;
    check_reach(&Bounds { x: 0.into(), y: 0.into(), ..bounds.clone() }, format)?;
    if pattern.cells.is_tree() {
        check_size(pattern.cells.population()? * 2u8, format, pattern.board)?;
    }
    Ok(bounds)
}

pub fn write(pattern: &Pattern, format: Format, output: &mut Output, budget: Budget) -> Result<()> {
    let bounds = checked_bounds(pattern, Format::Rle)?;
    if pattern.rule.states() > 2 {
        with_flat::<ByteLeaf>(pattern, &bounds, budget, |bytemap, corner| {
            write_header(pattern, &bounds, output)?;
            write_states(bytemap, corner, height_of(&bounds), Dialect::Rle, output)
        })?;
    } else {
        with_flat::<BitLeaf>(pattern, &bounds, budget, |bitmap, corner| {
            write_bits(pattern, &bounds, corner, bitmap.words().map(Ok), output)
        })?;
    }
    rule_text::write(&pattern.rule, format, output)
}

/// Two states, from `words` as (x, y, word), among which the top-left cell of `bounds` is at `corner`.
pub fn write_bits(
    pattern: &Pattern,
    bounds: &Bounds,
    corner: (i64, i64),
    words: impl Iterator<Item = Result<(i64, i64, u64)>>,
    output: &mut Output,
) -> Result<()> {
    write_header(pattern, bounds, output)?;
    write_runs(words, corner, height_of(bounds), &mut Lines { output, tag: b"", line: [0; _], length: 0 })
}

fn height_of(bounds: &Bounds) -> i64 {
    i64::try_from(&bounds.height).unwrap_or(i64::MAX)
}

fn write_header(pattern: &Pattern, bounds: &Bounds, output: &mut Output) -> Result<()> {
    // Golly looks for this line only at the very top.
    output.put(format!("#CXRLE Pos={},{}", bounds.x, bounds.y).as_bytes())?;
    if pattern.generation.bits() > 0 {
        output.put(format!(" Gen={}", pattern.generation).as_bytes())?;
    }
    output.put(b"\n")?;
    comment::write(pattern, comment::RLE, output)?;
    let rule = pattern.rule.spelled_on(pattern.board);
    output.put(format!("x = {}, y = {}, rule = {rule}\n", bounds.width, bounds.height).as_bytes())
}

pub fn write_states(
    bytemap: &Bytemap,
    (left, top): (i64, i64),
    height: i64,
    dialect: Dialect,
    output: &mut Output,
) -> Result<()> {
    let tag: &[u8] = if dialect == Dialect::MCell { b"#L " } else { b"" };
    let (mut lines, mut end, mut row) = (Lines { output, tag, line: [0; _], length: 0 }, left, top);
    for (x, y, states) in bytemap.spans() {
        if y != row {
            lines.put(y - row, b'$')?;
            end = left;
            row = y;
            lines.output.done = (y - top) as f64 / height as f64;
        }
        lines.put(x - end, b'.')?;
        for run in states.chunk_by(u8::eq) {
            match run[0].checked_sub(1).map(|live| (live / 24, b'A' + live % 24)) {
                None => lines.put(run.len() as i64, b'.')?,
                Some((0, letter)) => lines.put(run.len() as i64, letter)?,
                Some((high, letter)) => {
                    lines.put_any(run.len() as u64, &[dialect.first_prefix() + high - 1, letter])?
                }
            }
        }
        end = x + states.len() as i64;
    }
    lines.put((dialect == Dialect::Rle).into(), b'!')?;
    lines.end_line()
}

fn write_runs(
    words: impl Iterator<Item = Result<(i64, i64, u64)>>,
    (left, top): (i64, i64),
    height: i64,
    lines: &mut Lines,
) -> Result<()> {
    // The live run that is not yet written, as it may go on in the next word.
    let (mut start, mut end, mut row) = (left, left, top);
    for next in words {
        let (mut x, y, mut word) = next?;
        if y != row {
            lines.put(end - start, b'o')?;
            lines.put(y - row, b'$')?;
            start = left;
            end = left;
            row = y;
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
            end = x;
            word = word.unbounded_shr(dead + alive);
        }
    }
    lines.put(end - start, b'o')?;
    lines.put(1, b'!')?;
    lines.end_line()
}

/// Gathers runs into lines.
struct Lines<'a, 'b, 'p> {
    output: &'a mut Output<'b, 'p>,
    /// What each line starts with.
    tag: &'static [u8],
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
        if count == 0 { Ok(()) } else { self.put_any(count as u64, &[tag]) }
    }

    fn put_any(&mut self, count: u64, tag: &[u8]) -> Result<()> {
        let mut run = [0; 22];
        run[20..][..tag.len()].copy_from_slice(tag);
        let start = if count > 1 { decimal(count, &mut run[..20]) } else { 20 };
        let run = &run[start..20 + tag.len()];
        if self.length + run.len() > LINE_LENGTH {
            self.end_line()?;
        }
        self.line[self.length..][..run.len()].copy_from_slice(run);
        self.length += run.len();
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        self.line[self.length] = b'\n';
        self.output.put(self.tag)?;
        self.output.put(&self.line[..=std::mem::take(&mut self.length)])
    }
}
