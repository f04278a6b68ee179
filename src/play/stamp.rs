//! Well-known objects of Conway's rule, to put on a board. Their cells are as in the Life Lexicon.

use std::ffi::CStr;

use parlor_base::{Error, Result};

/// Names, and rows of cells. C callers know a stamp by its place here, so new ones go at the end.
const STAMPS: [(&CStr, &str); 16] = [
    (c"glider", ".O. ..O OOO"),
    (c"lightweight spaceship", "O..O. ....O O...O .OOOO"),
    (c"middleweight spaceship", "..O... O...O. .....O O....O .OOOOO"),
    (c"heavyweight spaceship", "..OO... O....O. ......O O.....O .OOOOOO"),
    (c"block", "OO OO"),
    (c"beehive", ".OO. O..O .OO."),
    (c"eater", "OO.. O.O. ..O. ..OO"),
    (c"blinker", "OOO"),
    (c"toad", ".OOO OOO."),
    (c"beacon", "OO.. OO.. ..OO ..OO"),
    (
        c"pulsar",
        "..OOO...OOO.. . O....O.O....O O....O.O....O O....O.O....O ..OOO...OOO.. . \
         ..OOO...OOO.. O....O.O....O O....O.O....O O....O.O....O . ..OOO...OOO..",
    ),
    (c"pentadecathlon", "..O....O.. OO.OOOO.OO ..O....O.."),
    (c"R-pentomino", ".OO OO. .O."),
    (c"acorn", ".O..... ...O... OO..OOO"),
    (c"diehard", "......O. OO...... .O...OOO"),
    (
        c"Gosper glider gun",
        "........................O........... \
         ......................O.O........... \
         ............OO......OO............OO \
         ...........O...O....OO............OO \
         OO........O.....O...OO.............. \
         OO........O...O.OO....O.O........... \
         ..........O.....O.......O........... \
         ...........O...O.................... \
         ............OO......................",
    ),
];

pub fn name(stamp: usize) -> Option<&'static CStr> {
    STAMPS.get(stamp).map(|stamp| stamp.0)
}

/// A stamp's cells, counted from its middle: turned clockwise by quarters, and then perhaps mirrored from
/// left to right.
pub fn cells(stamp: usize, turns: u32, mirrored: bool) -> Result<Vec<(i64, i64)>> {
    let (_, picture) =
        STAMPS.get(stamp).ok_or_else(|| Error::argument(format!("there is no stamp {stamp}")))?;
    let rows: Vec<&str> = picture.split(' ').collect();
    let middle = (rows[0].len() as i64 / 2, rows.len() as i64 / 2);
    let live = (0..).zip(rows).flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x as i64, y)));
    let turned = live.map(|(x, y)| (0..turns % 4).fold((x - middle.0, y - middle.1), |(x, y), _| (-y, x)));
    Ok(turned.map(|(x, y)| (if mirrored { -x } else { x }, y)).collect())
}
