//! Rows that hold users' text, written in aligned columns or as CSV.

use std::io::{self, BufWriter, Write};

use parlor_base::{Error, Result};
use unicode_width::UnicodeWidthChar;

use crate::persian::BYTE_ORDER_MARK;

/// A wider cell pushes its own row out of line, rather than widening every row.
const WIDEST_CELL: usize = 60;

/// Runs `write` with a buffer before `out`, which is not called again once it has failed.
pub fn buffered<W: Write>(out: W, write: impl FnOnce(&mut BufWriter<W>) -> Result<()>) -> Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 16, out);
    let written = write(&mut buffer).and_then(|()| Ok(buffer.flush()?));
    // Dropping the buffer whole would flush it.
    drop(buffer.into_parts());
    written
}

/// `row(index)` gives each of `count` rows. It is called twice for each, so that none need be kept.
pub fn write_aligned(
    header: &[&str],
    count: usize,
    row: impl Fn(usize) -> Result<Vec<String>>,
    out: &mut impl Write,
) -> Result<()> {
    let mut widths = Vec::from_iter(header.iter().map(|label| width(label)));
    for index in 0..count {
        for (widest, cell) in widths.iter_mut().zip(row(index)?) {
            *widest = Some(width(&cell)).filter(|&it| it <= WIDEST_CELL).unwrap_or(0).max(*widest);
        }
    }
    let mut write_row = |cells: &[&str]| {
        let padded = |(cell, widest): (&&str, &usize)| {
            format!("{cell}{}", " ".repeat(widest.saturating_sub(width(cell))))
        };
        writeln!(out, "{}", Vec::from_iter(cells.iter().zip(&widths).map(padded)).join("  ").trim_end())
    };
    write_row(header)?;
    (0..count).try_for_each(|index| Ok(write_row(&Vec::from_iter(row(index)?.iter().map(String::as_str)))?))
}

/// As `write_aligned`. Pass users' text through `never_a_formula`.
pub fn write_csv(
    header: &[&str],
    count: usize,
    row: impl Fn(usize) -> Result<Vec<String>>,
    out: &mut impl Write,
) -> Result<()> {
    // A `csv::Writer` flushes when it is dropped, even after a failure, so it writes only to memory.
    const ROWS_AT_ONCE: usize = 256;
    for first in (0..count.max(1)).step_by(ROWS_AT_ONCE) {
        let mut csv = csv::Writer::from_writer(Vec::new());
        if first == 0 {
            csv.write_record(header).map_err(io::Error::from)?;
        }
        for index in first..count.min(first + ROWS_AT_ONCE) {
            csv.write_record(row(index)?).map_err(io::Error::from)?;
        }
        out.write_all(&csv.into_inner().map_err(|error| Error::from(error.into_error()))?)?;
    }
    Ok(())
}

/// Starts CSV that holds `texts` with a byte order mark, unless they are all ASCII. Without one, Excel reads it
/// in the system's old code page.
pub fn write_mark_for_excel<'a>(
    mut texts: impl Iterator<Item = &'a str>,
    out: &mut impl Write,
) -> Result<()> {
    if !texts.all(str::is_ascii) {
        write!(out, "{BYTE_ORDER_MARK}")?;
    }
    Ok(())
}

/// `text`, with an apostrophe before it if a spreadsheet would run it as a formula.
pub fn never_a_formula(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

/// The columns that `text` takes in a terminal. It is counted by the character, as terminals do: they give lam
/// and alef two columns, though the pair may be drawn as one shape.
fn width(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_past_characters_of_no_width_and_of_double_width() {
        let names = ["بی\u{200c}بَر", "李明", "غلام", "🍉"];
        let mut text = Vec::new();
        write_aligned(&["name", "n"], 4, |index| Ok(vec![names[index].into(), "1".into()]), &mut text)
            .unwrap();
        assert_eq!(text, "name  n\nبی\u{200c}بَر  1\n李明  1\nغلام  1\n🍉    1\n".as_bytes());
    }

    #[test]
    fn a_long_csv_has_one_header_and_no_formula() {
        let mut text = Vec::new();
        write_csv(&["name"], 600, |_| Ok(vec![never_a_formula("=f(\"a\",1)")]), &mut text).unwrap();
        assert_eq!(text, format!("name\n{}", "\"'=f(\"\"a\"\",1)\"\n".repeat(600)).as_bytes());
    }
}
