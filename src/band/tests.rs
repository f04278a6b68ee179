//! Bands give what one universe does.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Write};

use parlor_base::Budget;
use parlor_engine::Universe;
use parlor_format as format;
use parlor_format::ReadOptions;

use parlor_format::{B0Cells, Saving};

use super::*;

const TRUE_RLE: Saving = Saving {
    format: Format::Rle,
    gzip: false,
    b0: Some(B0Cells { reads_inverted: false, writes_inverted: false }),
};

fn rle(pattern: &Pattern) -> String {
    let mut text = Vec::new();
    format::write(pattern, Format::Rle, false, &mut text, Budget::UNLIMITED, &mut Progress::none()).unwrap();
    String::from_utf8(text).unwrap()
}

fn blank(rule: &str, width: i64, height: i64) -> Pattern {
    Pattern::new(
        Cells::default(),
        Rule::parse(rule).unwrap().rule,
        Board::Bounded(Grid::torus(width, height)),
    )
}

fn after(mut universe: Universe, generations: u64) -> String {
    universe.step(&generations.into(), &mut Progress::none()).unwrap();
    rle(&universe.to_pattern().unwrap())
}

fn soup(blank: Pattern, density: f64) -> Universe {
    let mut universe = Universe::new(blank, Settings::default()).unwrap();
    universe.randomize(7, density).unwrap();
    universe
}

fn cut(count: usize, make: impl Fn(Share) -> Result<Band>) -> Result<Vec<Band>> {
    (0..count).map(|index| make(Share { index, count })).collect()
}

fn soup_in_bands(blank: &Pattern, density: f64, count: usize) -> Vec<Band> {
    let make = |share| {
        let mut band =
            Band::new(Torus::of(blank, Format::Rle)?, Cells::default(), share, Settings::default())?;
        band.randomize(7, density).map(|()| band)
    };
    cut(count, make).unwrap()
}

fn step(bands: &mut [Band], mut generations: u64) {
    while generations > 0 {
        let (now, count) = (generations.min(bands[0].depth() as u64), bands.len());
        let edges: Vec<_> = bands.iter().map(|band| band.edges().unwrap()).collect();
        for (index, band) in bands.iter_mut().enumerate() {
            let (above, below) = (&edges[(index + count - 1) % count], &edges[(index + 1) % count]);
            let halos = [&above[above.len() / 2..], &below[..below.len() / 2]].concat();
            band.step_inside(now, &mut Progress::none()).unwrap();
            band.step_edges(bytemuck::cast_slice(&halos)).unwrap();
        }
        generations -= now;
    }
}

fn joined(bands: &[Band]) -> String {
    let (mut rows, mut text) = (Vec::new(), Vec::new());
    bands[1..].iter().for_each(|band| band.write_rows(&mut rows).unwrap());
    let bounds = bands.iter().filter_map(|band| band.bounds().unwrap()).reduce(Area::union);
    bands[0].write(TRUE_RLE, bounds, &rows[..], &mut text, &mut Progress::none()).unwrap();
    assert_eq!(rle(&bands[0].gather(&rows[..]).unwrap().0).as_bytes(), text);
    String::from_utf8(text).unwrap()
}

#[test]
fn any_number_of_bands_steps_as_the_torus_does() {
    let cases = [
        ("B3/S23", 70, 5, 0.5),
        ("B3/S23", 80, 25, 0.3),
        ("B36/S23", 64, 131, 0.5),
        ("B2-a/S12", 129, 277, 0.1),
        ("B013/S01", 33, 4201, 0.5),
        ("B3/S23", 9, 40, 0.0),
    ];
    for (rule, width, height, density) in cases {
        let expected = after(soup(blank(rule, width, height), density), 75);
        for count in 1..=5 {
            let mut bands = soup_in_bands(&blank(rule, width, height), density, count);
            step(&mut bands, 75);
            assert_eq!(joined(&bands), expected, "{rule} on {width}x{height} in {count}");
        }
    }
}

fn read_in_bands(file: &str, count: usize) -> Result<Vec<Band>> {
    cut(count, |share| {
        let options = ReadOptions { band: Some(share), ..ReadOptions::default() };
        let mut pattern = format::read(file.as_bytes(), &options, Budget::UNLIMITED)?.pattern;
        let rows: BTreeSet<_> =
            pattern.cells.try_clone()?.into_bitmap(Budget::UNLIMITED)?.words().map(|word| word.1).collect();
        assert!(rows.len() <= 601_usize.div_ceil(count), "it holds {} rows", rows.len());
        Band::new(
            Torus::of(&pattern, Format::Rle)?,
            std::mem::take(&mut pattern.cells),
            share,
            Settings::default(),
        )
    })
}

#[test]
fn a_band_keeps_only_its_own_rows_of_a_large_file() {
    // A cell to a word, so that a short file passes the 4 MiB that is held whole.
    let rows: String = (0..500).map(|row| format!("{}o$", "o63b".repeat(1100 + row % 7))).collect();
    let placed = format!("x = 70785, y = 500, rule = B3/S23:T70800,601\n{rows}!");
    for file in [&placed, &format!("#CXRLE Pos=5,9000\n{placed}"), &placed.replace("y = 500", "y = 450")] {
        let whole = format::read(file.as_bytes(), &ReadOptions::default(), Budget::UNLIMITED).unwrap();
        assert_eq!(joined(&read_in_bands(file, 3).unwrap()), rle(&whole.pattern));
    }
    let lying = placed.replace("y = 500", "y = 300");
    assert!(read_in_bands(&lying, 3).err().unwrap().message.contains("not where its header says"));
}

/// A file that one callback seeks in, and another reads or writes.
struct Shared<'a>(&'a RefCell<Cursor<Vec<u8>>>);

impl Read for Shared<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

impl Write for Shared<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn seek_in(file: &RefCell<Cursor<Vec<u8>>>) -> impl FnMut(u64) -> Result<()> {
    |offset| {
        file.borrow_mut().set_position(offset);
        Ok(())
    }
}

fn checkpoint(bands: &[Band]) -> Vec<u8> {
    let file = RefCell::default();
    bands
        .iter()
        .rev()
        .for_each(|band| band.write_checkpoint(Some("seed 7"), seek_in(&file), Shared(&file)).unwrap());
    file.into_inner().into_inner()
}

fn resumed(bytes: &[u8], origin: &str, options: &ReadOptions, count: usize) -> Result<Vec<Band>> {
    let file = RefCell::new(Cursor::new(bytes.to_vec()));
    cut(count, |share| {
        Band::resume((options, Settings::default()), Some(origin), share, seek_in(&file), Shared(&file))
    })
}

#[test]
fn a_checkpoint_resumes_in_any_number_of_bands() {
    let mut start = blank("B36/S23", 100, 53);
    start.description.comments.push("a \"comment\"".into());
    let mut bands = soup_in_bands(&start, 0.5, 3);
    step(&mut bands, 20);
    let (saved, expected) = (checkpoint(&bands), after(soup(start, 0.5), 50));
    for count in [1, 2, 5] {
        let mut bands = resumed(&saved, "seed 7", &ReadOptions::default(), count).unwrap();
        assert_eq!(checkpoint(&bands), saved);
        step(&mut bands, 30);
        assert_eq!(joined(&bands), expected);
    }
}

#[test]
fn a_checkpoint_that_is_damaged_or_of_another_run_is_refused() {
    let saved = checkpoint(&soup_in_bands(&blank("B3/S23", 20, 6), 0.5, 2));
    let plain = ReadOptions::default();
    for at in 0..saved.len() {
        let mut changed = saved.clone();
        changed[at] ^= 1;
        assert!(resumed(&changed, "seed 7", &plain, 2).is_err(), "byte {at}");
        assert!(resumed(&saved[..at], "seed 7", &plain, 2).is_err(), "{at} bytes");
    }
    let refusal = |origin, options| resumed(&saved, origin, &options, 2).err().unwrap().message.clone();
    assert!(refusal("seed 8", plain.clone()).contains("from 'seed 7'"));
    let rule = Some(Rule::parse("B36/S23").unwrap());
    assert!(refusal("seed 7", ReadOptions { rule, ..plain.clone() }).contains("under B3/S23"));
    let board = Some(Board::CLASSIC);
    assert!(refusal("seed 7", ReadOptions { board, ..plain }).contains("on the 20x6 torus"));
}

#[test]
fn a_row_is_refused_in_another_place_or_another_checkpoint() {
    let mut bands = soup_in_bands(&blank("B3/S23", 20, 6), 0.5, 2);
    let saved = checkpoint(&bands);
    let last = saved.len() - 12;
    let mut swapped = saved.clone();
    swapped[last - 12..].rotate_left(12);
    step(&mut bands, 1);
    let mixed = [&saved[..last], &checkpoint(&bands)[last..]].concat();
    for (file, row) in [(swapped, "row 4"), (mixed, "row 5")] {
        let error = resumed(&file, "seed 7", &ReadOptions::default(), 2).err().unwrap();
        assert!(error.message.contains(row), "{}", error.message);
    }
}

#[test]
fn the_hash_is_of_the_torus_however_it_is_cut() {
    let hash = |rule, width, density, count, generations| {
        let mut bands = soup_in_bands(&blank(rule, width, 9), density, count);
        step(&mut bands, generations);
        bands.iter().fold(0, |hash, band| hash ^ band.hash().unwrap())
    };
    assert!((2..5).all(|count| hash("B3/S23", 70, 0.5, count, 3) == hash("B3/S23", 70, 0.5, 1, 3)));
    let others = [
        hash("B3/S23", 70, 0.0, 2, 0),
        hash("B36/S23", 70, 0.0, 2, 0),
        hash("B3/S23", 71, 0.0, 2, 0),
        hash("B3/S23", 70, 0.01, 2, 0),
        hash("B3/S23", 70, 0.0, 2, 1),
    ];
    assert_eq!(BTreeSet::from(others).len(), others.len());
}
