//! The rules that Golly 5 added, through the program.

#[path = "../support/mod.rs"]
mod support;

use support::{fact, life, table};

/// The cells of RLE's runs as (x, y, state), from the corner of their bounding box.
fn cells_of(rle: &str) -> Vec<(usize, usize, u8)> {
    let runs = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::bytes);
    let (mut cells, mut x, mut y, mut count, mut base) = (Vec::new(), 0, 0, 0, 0);
    for byte in runs {
        match byte {
            b'0'..=b'9' => count = 10 * count + usize::from(byte - b'0'),
            b'p'..=b'y' => base = 24 * (byte - b'o'),
            b'$' => (x, y, count) = (0, y + count.max(1), 0),
            b'b' | b'.' | b'!' => (x, count) = (x + count.max(1), 0),
            _ => {
                let state = if byte == b'o' { 1 } else { base + byte - b'A' + 1 };
                cells.extend((x..x + count.max(1)).map(|x| (x, y, state)));
                (x, count, base) = (x + count.max(1), 0, 0);
            }
        }
    }
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    cells.iter().map(|&(x, y, state)| (x - left, y - cells[0].1, state)).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn soups_come_to_what_they_do_in_golly_5() {
    for row in table("golly5-rules.tsv") {
        let [rule, position, size, cells, generations, result] = &row[..] else { panic!("{row:?}") };
        let (width, height) = size.split_once('x').unwrap();
        let file = format!("#CXRLE Pos={position}\nx = {width}, y = {height}, rule = {rule}\n{cells}\n");
        // By way of a saved file, so that the rule's spelling and the cells' places count too.
        let saved = life("-g 0 --format rle", file).ok();
        let later = life(&format!("-g {generations} --format rle"), saved).ok();
        assert_eq!(cells_of(&later), cells_of(result), "{rule}");
    }
}

#[test]
fn a_glider_leaves_its_envelope_and_keeps_its_population() {
    let glider = "x = 3, y = 3, rule = LifeHistory\n.C$2.A$3A!\n";
    assert_eq!(cells_of(&life("-g 4", glider).ok()), cells_of(".D$2BA$3BA$.3A!"));
    let info = life("-g 4 --info", glider).ok();
    assert_eq!([fact(&info, "rule"), fact(&info, "population")], ["LifeHistory", "5"]);
}
