//! Tests of whole files, through `read` and `write`.

mod carried;
mod community;
mod exchange;
mod grids;
mod lists;
mod round_trips;
mod same_run;
mod streams;
mod tables;

use parlor_base::Progress;

use super::*;

const BUDGET: Budget = Budget::new(64 << 20);

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn load(text: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Loaded> {
    read(text.as_ref(), options, BUDGET)
}

fn on(board: &str) -> ReadOptions {
    ReadOptions { board: Some(Board::parse(board).unwrap()), ..ReadOptions::default() }
}

fn told(format: &str) -> ReadOptions {
    ReadOptions { read_as: Some(ReadAs::parse(format).unwrap()), ..ReadOptions::default() }
}

/// As a program shows it.
fn shown_with_flag(note: &Note) -> String {
    let flag = note.remedy.iter().map(|remedy| {
        format!(" with --{} {}", remedy.option.replace('_', "-"), remedy.value.as_deref().unwrap_or_default())
    });
    flag.fold(note.message.clone(), |message, flag| message + &flag)
}

/// What came of a file.
#[derive(Debug, PartialEq)]
struct Seen {
    /// Counted from the top-left cell of a bounded board.
    cells: Vec<(i64, i64)>,
    board: String,
    /// A line each.
    notes: String,
}

#[track_caller]
fn seen_with(text: impl AsRef<[u8]>, options: &ReadOptions) -> Seen {
    let shown = String::from_utf8_lossy(text.as_ref()).into_owned();
    let Loaded { pattern, notes, .. } =
        load(text, options).unwrap_or_else(|error| panic!("{error:?} in\n{shown}"));
    let (left, top) = pattern.board.grid().map_or((0, 0), |grid| (grid.area().x, grid.area().y));
    Seen {
        cells: pattern.cells.into_bitmap(BUDGET).unwrap().cells().map(|(x, y)| (x - left, y - top)).collect(),
        board: pattern.board.to_string(),
        notes: notes.iter().map(|note| format!("{}: {}\n", note.line, shown_with_flag(note))).collect(),
    }
}

#[track_caller]
fn seen(text: impl AsRef<[u8]>) -> Seen {
    seen_with(text, &ReadOptions::default())
}

/// The cells of a file that must give no note.
#[track_caller]
fn clean(text: &str) -> Vec<(i64, i64)> {
    let Seen { cells, notes, .. } = seen(text);
    assert_eq!(notes, "", "in\n{text}");
    cells
}

/// The cells of a file that must give a note with `words` in it.
#[track_caller]
fn noted(text: &str, words: &str) -> Vec<(i64, i64)> {
    let Seen { cells, notes, .. } = seen(text);
    assert!(notes.contains(words), "{notes:?} in\n{text}");
    cells
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> Error {
    match load(&text, &ReadOptions::default()) {
        Ok(_) => panic!("read {:?} from\n{}", seen(&text), String::from_utf8_lossy(text.as_ref())),
        Err(error) => error,
    }
}

#[track_caller]
fn assert_refused_at(text: &str, place: (u64, u64), words: &str) {
    let error = refusal(text);
    assert!((error.line, error.column) == place && error.message.contains(words), "{error:?} in\n{text}");
}

fn moved(cells: &[(i64, i64)], dx: i64, dy: i64) -> Vec<(i64, i64)> {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn written(pattern: &Pattern, format: Format, gzip: bool) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(pattern, format, gzip, &mut bytes, BUDGET, &mut Progress::none()).map(|()| bytes)
}
