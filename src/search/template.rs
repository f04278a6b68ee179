//! Grids of live, dead, unknown and named cells, one for each generation, in Logic Life Search's notation.

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Result};
use parlor_text::quote;
use rustc_hash::FxHashMap;

use crate::question::MAX_CELLS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Known(bool),
    Unknown,
    /// All cells of one name agree, but for those that are negated.
    Named {
        name: usize,
        is_negated: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub wanted: Wanted,
    /// Whether it need not follow from the generation before.
    pub is_exempt: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    pub width: usize,
    pub names: usize,
    /// Each in reading order.
    pub generations: Vec<Vec<Entry>>,
}

/// The cells of a line with their columns. Where they are all symbols, they need nothing between them.
fn split(line: &str) -> Vec<(u64, &str)> {
    let is_separator = |character: char| character.is_whitespace() || ",;\"".contains(character);
    let mut words = Vec::new();
    let mut column = 1;
    for word in line.split(is_separator) {
        words.extend((!word.is_empty()).then_some((column, word)));
        column += word.chars().count() as u64 + 1;
    }
    match words[..] {
        [(column, word)] if word.chars().all(|symbol| "01*.?".contains(symbol)) => {
            (0..word.len()).map(|at| (column + at as u64, &word[at..=at])).collect()
        }
        _ => words,
    }
}

fn entry<'a>(word: &'a str, names: &mut FxHashMap<&'a str, usize>) -> Result<Entry> {
    let stem = word.trim_end_matches(['\'', '\u{2019}']);
    let name = stem.trim_start_matches('-');
    let is_negated = (stem.len() - name.len()) % 2 == 1;
    let wanted = match name {
        "0" | "." => Wanted::Known(is_negated),
        "1" => Wanted::Known(!is_negated),
        "*" | "?" => Wanted::Unknown,
        _ if !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') => {
            let fresh = names.len();
            Wanted::Named { name: *names.entry(name).or_insert(fresh), is_negated }
        }
        _ => {
            let advice = "write 0, 1, * or a name, with spaces between cells and # before a comment";
            return Err(Error::input(format!("{} is no cell; {advice}", quote(word))));
        }
    };
    Ok(Entry { wanted, is_exempt: stem.len() < word.len() })
}

impl Template {
    pub fn height(&self) -> usize {
        self.generations[0].len() / self.width
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut template = Self::default();
        let mut names = FxHashMap::default();
        // The line on which each generation starts.
        let mut starts = Vec::new();
        let mut is_after_gap = true;
        let mut count = 0;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let cells = line.split('#').next().unwrap_or_default();
            count += cells.len() as i64;
            if count > 4 * MAX_CELLS {
                return Err(Error::new(Kind::Limit, "the grid is too large to search").at(number, 0));
            }
            let words = split(cells);
            if words.is_empty() {
                is_after_gap |= cells.len() == line.len();
                continue;
            }
            if is_after_gap {
                template.generations.try_push(Vec::new())?;
                starts.try_push(number)?;
                is_after_gap = false;
            }
            for &(column, word) in &words {
                let entry = entry(word, &mut names).map_err(|error| error.at(number, column))?;
                template.generations[starts.len() - 1].try_push(entry)?;
            }
            if template.width != 0 && words.len() != template.width {
                let cause = format!(
                    "this row has {} cells, and line {} has {}",
                    words.len(),
                    starts[0],
                    template.width
                );
                return Err(
                    Error::input(cause + "; make them alike, and put # before any title").at(number, 0)
                );
            }
            template.width = words.len();
        }
        template.names = names.len();
        template.check_generations(&starts)?;
        Ok(template)
    }

    fn check_generations(&self, starts: &[u64]) -> Result<()> {
        if self.generations.len() < 2 {
            return Err(Error::input("a grid needs two generations or more; put an empty line between them"));
        }
        match self.generations.iter().position(|cells| cells.len() != self.generations[0].len()) {
            None if self.height() == 1 && self.generations.len() > 2 => Err(Error::input(
                "every row stands alone, and so is a generation; put empty lines only between generations",
            )
            .at(starts[1] - 1, 0)),
            None => Ok(()),
            Some(odd) => {
                let rows = self.generations[odd].len() / self.width;
                let cause =
                    format!("generation {odd} has {rows} rows, and generation 0 has {}", self.height());
                Err(Error::input(cause + "; put empty lines only between generations").at(starts[odd], 0))
            }
        }
    }
}
