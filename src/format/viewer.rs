//! LifeViewer's scripts, which stand in comments between `[[` and `]]`. Most only move its camera, but `PASTE` adds
//! cells. Those that it adds at the start become part of the pattern, and their commands leave the comments, so that
//! they are never added twice. A script that adds cells in any other way is refused.

use std::iter::Peekable;
use std::ops::Range;

use num_bigint::BigUint;
use parlor_base::memory::{self, TryPush};
use parlor_base::{Budget, Error, Kind, Note, Result};
use parlor_pattern::{Bytemap, Cells, Symmetry};
use parlor_text::quote;
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::input::Input;
use super::place::Anchor;
use super::rle::{Dialect, Runs};

/// In the order of `Symmetry::ALL`.
const TRANSFORMS: [&str; 8] = ["IDENTITY", "RCW", "FLIP", "RCCW", "FLIPX", "FLIPY", "SWAPXY", "SWAPXYFLIP"];

/// As (x, y, state).
type CellList = Vec<(i64, i64, u8)>;

/// A word of a script, with its comment's index and its place in that.
struct Word<'a> {
    text: &'a str,
    comment: usize,
    place: Range<usize>,
}

/// The words of the scripts, less any in quotes.
fn words(comments: &[String]) -> impl Iterator<Item = Word<'_>> {
    let all = comments.iter().enumerate().flat_map(|(comment, line)| {
        line.split_whitespace().map(move |text| {
            let start = text.as_ptr().addr() - line.as_ptr().addr();
            Word { text, comment, place: start..start + text.len() }
        })
    });
    let (mut in_script, mut in_quotes) = (false, false);
    all.filter(move |word| {
        let counts = in_script && !in_quotes && !word.text.starts_with('"');
        if in_script {
            in_quotes ^= word.text.matches('"').count() % 2 == 1;
        }
        in_script = word.text == "[[" || in_script && (in_quotes || word.text != "]]");
        counts
    })
}

fn refusal(command: &str, cause: &str) -> Error {
    let message =
        format!("LifeViewer's [[ {command} ]] {cause}; to open the pattern without it, name its format");
    Error::new(Kind::Unsupported, message).with_option("read_as")
}

/// Runs the scripts' pastes on `cells`. `is_rle` says whether they count from the corner that LifeViewer's do.
pub fn run(cells: Cells, anchor: Anchor, is_rle: bool, draft: &mut Draft) -> Result<(Cells, Anchor)> {
    let budget = draft.budget;
    let comments = std::mem::take(&mut draft.description.comments);
    let mut script =
        Script { words: words(&comments).peekable(), named: FxHashMap::default(), run: Vec::new(), budget };
    let is_placed = !is_rle || !matches!(anchor, Anchor::Free(_)) || draft.b0_signs.is_bounded;
    let joined = script.pasted(draft).and_then(|pasted| match pasted {
        Some(_) if is_placed || draft.generation != BigUint::ZERO || draft.sieve.is_some() => {
            Err(refusal("PASTE", "is run only on RLE with no position, generation or board"))
        }
        Some(pasted) => joined(&cells, pasted, budget).map(Some),
        None => Ok(None),
    });
    let run = script.into_run();
    draft.description.comments = comments;
    match joined {
        Ok(Some(joined)) => {
            let comments = &mut draft.description.comments;
            run.into_iter().rev().for_each(|(comment, place)| comments[comment].replace_range(place, ""));
            draft.note(Note::new(0, "added the cells of LifeViewer's [[ PASTE ]] to the pattern"));
            Ok((joined, Anchor::Free(None)))
        }
        Err(error) if error.kind != Kind::Unsupported || draft.options.read_as.is_none() => Err(error),
        Err(_) => {
            draft.note(Note::new(
                0,
                "left out the cells that LifeViewer's script would add, as with [[ PASTE ]]",
            ));
            Ok((cells, anchor))
        }
        Ok(None) => Ok((cells, anchor)),
    }
}

fn joined(cells: &Cells, mut all: CellList, budget: Budget) -> Result<Cells> {
    let count = u128::try_from(cells.population()?).unwrap_or(u64::MAX.into()) + all.len() as u128;
    budget.less(cells.bytes()).check(2 * count * size_of::<(i64, i64, u8)>() as u128, "the pattern")?;
    cells.try_clone()?.into_bytemap(budget)?.cells().try_for_each(|cell| all.try_push(cell))?;
    all.sort_unstable();
    all.dedup();
    if all.windows(2).any(|pair| (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1)) {
        return Err(refusal("PASTE", "puts a cell on one of another state"));
    }
    let joined = Bytemap::from_cells(all)?;
    Ok(if joined.highest_state() > 1 { Cells::FlatStates(joined) } else { Cells::Flat(joined.live_cells()?) })
}

struct Script<'a, W: Iterator<Item = Word<'a>>> {
    words: Peekable<W>,
    /// What `RLE name cells` has defined, or why a paste of it cannot be run.
    named: FxHashMap<&'a str, Result<CellList>>,
    /// The words of the commands that have been run, as the `comment` and `place` of each.
    run: Vec<(usize, Range<usize>)>,
    budget: Budget,
}

impl<'a, W: Iterator<Item = Word<'a>>> Script<'a, W> {
    fn into_run(self) -> Vec<(usize, Range<usize>)> {
        self.run
    }

    /// The next word, as part of a command that is run, if it is `wanted`.
    fn take_if(&mut self, wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let Word { text, comment, place } = self.words.next_if(|word| wanted(word.text))?;
        self.run.push((comment, place));
        Some(text)
    }

    /// All the cells that are pasted, if there is any paste.
    fn pasted(&mut self, draft: &mut Draft) -> Result<Option<CellList>> {
        let mut pasted: Option<CellList> = None;
        // The command that has made later pastes ones that cannot be run.
        let (mut timing, mut mode) = (None, None);
        loop {
            match self.take_if(|word| word == "PASTE" || word == "RLE") {
                Some("PASTE") => {
                    if let Some(command) = timing.or(mode) {
                        return Err(refusal(command, "has cells pasted later, or otherwise than by OR"));
                    }
                    let cells = self.placed(draft)?;
                    let all = pasted.get_or_insert_default();
                    all.try_reserve(cells.len())?;
                    all.extend(cells);
                }
                Some(_) => {
                    let name = self.take_if(|_| true).unwrap_or_default();
                    let cells = self.placed(draft);
                    self.named.insert(name, cells);
                }
                None => {
                    let Some(command) = self.words.next() else { return Ok(pasted) };
                    let value = self.words.peek().map_or("", |word| word.text);
                    match command.text {
                        "COLOR" | "COLOUR" => _ = self.words.next(),
                        "PASTEMODE" => mode = (!["OR", "7"].contains(&value)).then_some("PASTEMODE"),
                        "PASTET" => {
                            let is_now = value == "0" && self.words.next().is_some() && !self.is_at_number();
                            timing = (!is_now).then_some("PASTET");
                        }
                        "XT" | "YT" if pasted.is_some() => {
                            return Err(refusal("PASTE", "has cells pasted later"));
                        }
                        "RANDOMIZE" | "RANDOMISE" => return Err(refusal(command.text, "adds random cells")),
                        _ => {}
                    }
                }
            }
        }
    }

    fn is_at_number(&mut self) -> bool {
        self.words.peek().is_some_and(|word| word.text.parse::<f64>().is_ok())
    }

    /// Takes a name or runs, and then any place and transform.
    fn placed(&mut self, draft: &mut Draft) -> Result<CellList> {
        let first = self.take_if(|_| true).unwrap_or_default();
        let mut cells = match self.named.get(first) {
            Some(cells) => memory::copied(cells.as_ref().map_err(Clone::clone)?)?,
            None => self.runs(first, draft)?,
        };
        let mut coordinate = || {
            let word = if self.is_at_number() { self.take_if(|_| true) } else { None };
            word.map_or(Ok(0), str::parse::<i32>).map_err(|_| refusal("PASTE", "has a place that is no cell"))
        };
        let (dx, dy) = (coordinate()?, coordinate()?);
        let transform = self.take_if(|word| TRANSFORMS.contains(&word));
        let symmetry =
            Symmetry::ALL[TRANSFORMS.iter().position(|&name| Some(name) == transform).unwrap_or(0)];
        for (x, y, _) in &mut cells {
            let turned = symmetry.apply((*x, *y));
            *x = turned.0 + i64::from(dx);
            *y = turned.1 + i64::from(dy);
        }
        self.budget.check(2 * size_of_val(&cells[..]) as u128, "the pasted cells")?;
        self.budget = self.budget.less(2 * size_of_val(&cells[..]));
        Ok(cells)
    }

    /// The runs that start with `first`, which may be broken into several words.
    fn runs(&mut self, first: &str, draft: &mut Draft) -> Result<CellList> {
        let is_runs = |word: &str| {
            word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".$!".contains(&byte))
                && word.contains(['b', 'o', '$', '!'])
        };
        let mut text = String::from(first);
        while !text.ends_with('!')
            && let Some(more) = self.take_if(is_runs)
        {
            text += more;
        }
        let unreadable =
            || refusal("PASTE", &format!("has {}, which is not plain cells or their name", quote(first)));
        let (mut input, mut runs) =
            (Input::open(text.as_bytes(), false, self.budget, None)?, Runs::new(Dialect::Rle));
        runs.read(&mut input, draft)
            .map_err(|error| if error.kind == Kind::Memory { error } else { unreadable() })?;
        let cells = runs.finish()?;
        let count = u128::try_from(cells.population()?).unwrap_or(u64::MAX.into());
        self.budget.check(count * size_of::<(i64, i64, u8)>() as u128, "the pasted cells")?;
        memory::collected(cells.into_bytemap(self.budget)?.cells())
    }
}
