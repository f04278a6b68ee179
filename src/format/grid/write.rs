//! Writing a character for each cell: plaintext (`cells`), and 0 and 1 with spaces (`matrix`).

use parlor_base::{Budget, Result};
use parlor_pattern::tree::BitLeaf;
use parlor_pattern::{Description, Pattern};

use crate::input::Line;
use crate::output::{Output, bounds_of, check_size, with_flat};
use crate::{Format, comment};

/// With the generation after it, the first line of a pattern that has no description. It is no comment to keep.
const UNTITLED: &str = "!Generation ";

pub fn is_untitled(line: Line) -> bool {
    let generation = line.text.strip_prefix(UNTITLED.as_bytes());
    line.number == 1 && generation.is_some_and(|digits| digits.iter().all(u8::is_ascii_digit))
}

/// Writes the whole of a bounded board, or the bounding box on the plane.
pub fn write(pattern: &Pattern, format: Format, output: &mut Output, budget: Budget) -> Result<()> {
    let frame = match pattern.board.grid() {
        Some(grid) => grid.area().into(),
        None => bounds_of(pattern)?,
    };
    let [dead, live]: [&[u8]; 2] = if format == Format::Matrix { [b" 0", b" 1"] } else { [b".", b"O"] };
    check_size(
        (frame.width.magnitude() * dead.len() + 1u8) * frame.height.magnitude(),
        format,
        pattern.board,
    )?;
    let [width, height] = [&frame.width, &frame.height].map(|side| i64::try_from(side).unwrap_or(0));
    with_flat::<BitLeaf>(pattern, &frame, budget, |bitmap, (left, top)| {
        if !format.is_bare_on(pattern.board) {
            // Only a `!` line tells plaintext from a bare grid.
            if pattern.description == Description::default() {
                output.put(format!("{UNTITLED}{}\n", pattern.generation).as_bytes())?;
            }
            comment::write(pattern, comment::PLAINTEXT, output)?;
        }
        let blank = dead.repeat(256);
        let mut cells = bitmap.cells().map(|(x, y)| (x - left, y - top)).peekable();
        for row in 0..height {
            output.done = row as f64 / height as f64;
            let mut column = 0;
            while column < width {
                let next = cells.peek().filter(|cell| cell.1 == row).map_or(width, |cell| cell.0);
                let gap = (next - column).min(256);
                let text = if gap > 0 { &blank[..gap as usize * dead.len()] } else { live };
                cells.next_if(|_| gap == 0);
                output.put(if column == 0 { text.trim_ascii_start() } else { text })?;
                column += gap.max(1);
            }
            output.put(b"\n")?;
        }
        // A matrix with no rows would be an empty file, which is no pattern at all.
        if height == 0 && format == Format::Matrix { output.put(b"0\n") } else { Ok(()) }
    })
}
