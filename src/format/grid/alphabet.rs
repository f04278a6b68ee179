//! Which symbol of a grid is alive, and which is dead.

use std::cmp::Reverse;

use parlor_base::{Error, Note, Result};
use parlor_text::quote;

use super::row::{GridRow, Mark, is_irregular, is_stroke, usual_length};
use crate::draft::Draft;

/// The first of these that a grid has is its dead symbol.
pub const DEAD: [char; 9] = ['.', '-', '_', '0', '·', '□', '░', '⬜', '○'];

/// A grid that has no dead symbol, and whose live one is not among these, is a guess.
const LIVE: [char; 13] = ['1', '*', 'O', 'o', '#', 'X', 'x', '@', '+', '█', '■', '●', '⬛'];

/// The length from which rows that agree are a matrix, whatever spaces lie between their symbols.
const LONG_ROW: u32 = 10;

/// The fewest cells of a dead matrix whose spaces are irregular.
const MIN_DEAD_MATRIX: u64 = 50;

/// More blanks than this at the end of a line are dead cells, and no slip.
const MAX_SLACK: usize = 20;

/// More symbols than this are no grid's, and are not counted.
const MAX_TALLIES: usize = 64;

#[derive(Default)]
pub struct Alphabet {
    pub live: Vec<char>,
    pub dead: Vec<char>,
    /// Whether a space is a dead cell, as in a drawing, or only lies between cells.
    pub is_drawing: bool,
    /// What was guessed.
    pub note: Option<Note>,
}

impl Alphabet {
    #[inline]
    pub fn has(&self, symbol: char) -> bool {
        self.live.contains(&symbol) || self.dead.contains(&symbol)
    }

    /// Whether its symbols are ones that people draw cells with.
    pub fn is_usual(&self) -> bool {
        self.live.iter().all(|symbol| LIVE.contains(symbol) || *symbol == '0')
    }

    /// As in "'.' and 'O'".
    pub fn spelled(&self) -> String {
        let symbols = self.dead.iter().chain(&self.live).map(|&symbol| quoted(symbol));
        self.is_drawing
            .then(|| "spaces".to_string())
            .into_iter()
            .chain(symbols)
            .collect::<Vec<_>>()
            .join(" and ")
    }

    pub fn of(rows: &[GridRow], draft: &Draft, is_plaintext: bool) -> Result<Self> {
        let is_cells = |row: &GridRow| !row.is_blank() && !row.is_text();
        let is_body = |row: &GridRow| is_cells(row) && !row.is_number();
        let span = rows.iter().position(is_body).zip(rows.iter().rposition(is_body));
        let span = span.map_or(0..rows.len(), |(first, last)| first..last + 1);
        // A number or a size may stand above or below the cells, in digits that are not theirs.
        let body = Census::of(rows[span.clone()].iter().filter(|row| is_cells(row)));
        let (length, agreement) = usual_length(body.rows.clone());
        let is_regular = !is_irregular(body.rows.clone());
        let is_binary = is_regular && body.has('0') && body.tallies.len() == 1;
        let belongs = |row: &GridRow| {
            row.kinds().iter().all(|&(kind, _)| body.has(kind) || is_binary && kind == '1')
                || row.length == length && agreement == 1.0 && (is_regular || body.tallies.len() > 1)
        };
        let counted = rows
            .iter()
            .enumerate()
            .filter(|(index, row)| is_cells(row) && (span.contains(index) || belongs(row)));
        let census = Census::of(counted.map(|(_, row)| row));
        Ok(match draft.options.live {
            Some(live) => census.with_live(live)?,
            None if is_plaintext && census.has('.') => census.plaintext(),
            None => census.drawing().unwrap_or_else(|| census.matrix()),
        })
    }
}

fn quoted(symbol: char) -> String {
    quote(symbol.to_string())
}

#[derive(Clone, Copy)]
struct Tally {
    symbol: char,
    count: u64,
    /// How many of those are on lines with another symbol.
    mixed: u64,
}

struct Census<I> {
    rows: I,
    /// Commonest first.
    tallies: Vec<Tally>,
}

impl<'a, I: Iterator<Item = &'a GridRow<'a>> + Clone> Census<I> {
    fn of(rows: I) -> Self {
        let mut tallies: Vec<Tally> = Vec::new();
        for row in rows.clone() {
            for &(symbol, count) in row.kinds() {
                if tallies.len() < MAX_TALLIES && tallies.iter().all(|tally| tally.symbol != symbol) {
                    tallies.push(Tally { symbol, count: 0, mixed: 0 });
                }
                if let Some(tally) = tallies.iter_mut().find(|tally| tally.symbol == symbol) {
                    tally.count += u64::from(count);
                    tally.mixed += if row.kinds().len() > 1 { count.into() } else { 0 };
                }
            }
        }
        // Beside two other symbols, a stroke that keeps to lines of its own is a border.
        let crowded = tallies.len() > 2;
        tallies.sort_by_key(|tally| {
            (crowded && tally.mixed == 0 && is_stroke(tally.symbol), Reverse(tally.count))
        });
        Self { rows, tallies }
    }

    fn has(&self, symbol: char) -> bool {
        self.tallies.iter().any(|tally| tally.symbol == symbol)
    }

    fn only(&self, symbol: char) -> impl Iterator<Item = &'a GridRow<'a>> + Clone {
        self.rows.clone().filter(move |row| matches!(row.kinds(), [(kind, _)] if *kind == symbol))
    }

    /// The other symbols on the lines that have `symbol`, commonest first.
    fn beside(&self, symbol: char) -> impl Iterator<Item = char> {
        let others = self.tallies.iter().map(|tally| tally.symbol).filter(move |&other| other != symbol);
        others.filter(move |&other| self.rows.clone().any(|row| row.has(symbol) && row.has(other)))
    }

    /// Whether `symbol` stands among irregular spaces, with at most a few strays beside it.
    fn is_drawn(&self, Tally { symbol, count, mixed }: Tally) -> bool {
        let rows = self.rows.clone().filter(|row| row.has(symbol));
        let (length, agreement) = usual_length(rows.clone());
        let is_full = agreement > 0.5 && length >= LONG_ROW;
        if mixed == 0 {
            // The rows of a dead matrix are alike, and do not mix symbols side by side with spaces.
            let pairs = rows.clone().zip(rows.clone().skip(1));
            let changes = pairs.filter(|(a, b)| a.text.trim_ascii_end() != b.text.trim_ascii_end()).count();
            let is_dead = is_full
                && count >= MIN_DEAD_MATRIX
                && 4 * changes <= rows.clone().count()
                && DEAD.contains(&symbol)
                && !rows.clone().all(|row| row.gaps[0] && row.has_gaps());
            let is_padded = self.tallies.len() == 1 && rows.clone().all(|row| row.padding() > MAX_SLACK);
            return (is_irregular(rows) || is_padded) && !is_dead;
        }
        let strays = rows.clone().map(|row| u64::from(row.length)).sum::<u64>() - count;
        let indent = rows.clone().next().map(|row| row.indent);
        let is_scattered = rows.clone().any(|row| row.gaps[2] || Some(row.indent) != indent);
        // Beside a 1, a 0 is dead; the other dead symbols always are.
        let is_dead =
            if symbol == '0' { self.beside('0').any(|other| other == '1') } else { DEAD.contains(&symbol) };
        is_scattered && is_irregular(rows) && 4 * strays <= count && !is_full && agreement < 1.0 && !is_dead
    }

    fn drawing(&self) -> Option<Alphabet> {
        let mut candidates =
            self.tallies.iter().filter(|tally| self.tallies.len() == 1 || !is_stroke(tally.symbol));
        let live = candidates.next().filter(|&&tally| self.is_drawn(tally))?.symbol;
        // Rows of a dead symbol with the same layout make it a matrix after all.
        let length = usual_length(self.only(live)).0;
        let mut dead_rows = DEAD.iter().filter(|&&dead| dead != live).flat_map(|&dead| self.only(dead));
        (!dead_rows.any(|row| row.length == length && (row.has_gaps() || !is_stroke(row.kinds()[0].0))))
            .then(|| Alphabet { live: vec![live], is_drawing: true, ..Alphabet::default() })
    }

    /// Plaintext of every age: `O` is alive, and so were `*` and `o`.
    fn plaintext(&self) -> Alphabet {
        let live: Vec<_> =
            self.tallies.iter().map(|tally| tally.symbol).filter(|symbol| "Oo*".contains(*symbol)).collect();
        if live.is_empty() {
            self.matrix()
        } else {
            Alphabet { live, dead: vec!['.'], ..Alphabet::default() }
        }
    }

    fn matrix(&self) -> Alphabet {
        let Some(first) = self.tallies.first().map(|tally| tally.symbol) else { return Alphabet::default() };
        // A symbol that never shares a line with the first must look like rows of the same grid.
        let apart = self.tallies.get(1).map(|tally| tally.symbol).filter(|&second| {
            let is_usual_pair = |dead, live| DEAD.contains(&dead) && (LIVE.contains(&live) || live == '0');
            let is_as_long = usual_length(self.only(first)).0 == usual_length(self.only(second)).0;
            is_usual_pair(first, second) || is_usual_pair(second, first) || is_as_long && !is_stroke(second)
        });
        match self.beside(first).next().or(apart) {
            Some(second) => self.pair(first, second),
            None if DEAD.contains(&first) => Alphabet { dead: vec![first], ..Alphabet::default() },
            None => self.lone(first),
        }
    }

    fn lone(&self, live: char) -> Alphabet {
        let is_spaced = !live.is_ascii_digit() && self.only(live).any(|row| row.gaps[1] && !row.has_commas);
        let note = is_spaced.then(|| {
            Note::new(0, "took the spaces as gaps between cells; take them as dead cells")
                .with_setting("live", live)
        });
        Alphabet { live: vec![live], note, ..Alphabet::default() }
    }

    fn with_live(&self, live: char) -> Result<Alphabet> {
        if Mark::of(live, false) != Mark::Symbol {
            let message =
                format!("{} separates cells, so it cannot be alive; name another symbol", quoted(live));
            return Err(Error::argument(message).with_option("live"));
        }
        let mut dead: Vec<_> = self.beside(live).collect();
        let tally = self.tallies.iter().find(|tally| tally.symbol == live);
        if tally.is_none() && self.tallies.iter().any(|tally| !DEAD.contains(&tally.symbol)) {
            let found = self
                .tallies
                .iter()
                .take(2)
                .map(|tally| quoted(tally.symbol))
                .collect::<Vec<_>>()
                .join(" and ");
            return Err(Error::input(format!(
                "the grid has no {}, but has {found}; name one of those",
                quoted(live)
            ))
            .with_option("live"));
        }
        let is_spaced = self.tallies.len() == 1 && self.lone(live).note.is_some() && live != '0';
        let is_drawing = is_spaced || tally.is_some_and(|&tally| self.is_drawn(tally));
        let commonest = self.tallies.iter().map(|tally| tally.symbol).find(|&symbol| symbol != live);
        dead.extend(commonest.filter(|symbol| !is_drawing && !dead.contains(symbol)));
        let mut alphabet = Alphabet { live: Vec::new(), dead, is_drawing, note: None };
        if alphabet.dead.len() + usize::from(is_drawing) > 1 {
            let text = format!("took {} as dead, as another symbol was named", alphabet.spelled());
            alphabet.note = Some(Note::new(0, text).with_option("live"));
        }
        alphabet.live.push(live);
        Ok(alphabet)
    }

    fn pair(&self, commoner: char, rarer: char) -> Alphabet {
        let count =
            |symbol| self.tallies.iter().find(|tally| tally.symbol == symbol).map_or(0, |tally| tally.count);
        // Either square may be a chat's background.
        let are_squares = matches!((commoner, rarer), ('⬛', '⬜') | ('⬜', '⬛'));
        let usual = DEAD.into_iter().find(|&dead| dead == commoner || dead == rarer);
        let keeps_usual = usual == Some(rarer) && !(are_squares && count(commoner) > 2 * count(rarer));
        let (dead, live) = if keeps_usual { (rarer, commoner) } else { (commoner, rarer) };
        let note = (usual.is_none() || are_squares).then(|| {
            let reason =
                if keeps_usual { String::new() } else { format!(", since {} is commoner", quoted(dead)) };
            Note::new(0, format!("took {} as alive{reason}; swap them", quoted(live)))
                .with_setting("live", dead)
        });
        Alphabet { live: vec![live], dead: vec![dead], is_drawing: false, note }
    }
}
