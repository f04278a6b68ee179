//! One line of a grid file, and what can be told of it before the grid's symbols are known.

use std::iter;

use crate::input::Line;
use crate::values::EMPTY;

/// The characters of `text`, with their offsets. A byte that is not UTF-8 is a character of its own.
#[inline]
pub fn characters(text: &[u8]) -> impl Iterator<Item = (usize, char)> + Clone {
    let mut at = 0;
    iter::from_fn(move || {
        let (start, &byte) = (at, text.get(at)?);
        let wide = || text[at..text.len().min(at + 4)].utf8_chunks().next()?.valid().chars().next();
        let wide = if byte.is_ascii() { None } else { wide() };
        at += wide.map_or(1, char::len_utf8);
        Some((start, wide.unwrap_or(byte.into())))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Symbol,
    Space,
    Tab,
    /// A comma or the like, which ends a field.
    Comma,
    /// A table's empty value.
    Empty,
    /// A spreadsheet's quote, or a character with no width.
    Nothing,
}

impl Mark {
    /// In a `barred` grid, whose rows end in `|`, any other `|` ends a field.
    #[inline]
    pub fn of(character: char, barred: bool) -> Self {
        match character {
            ' ' | '\u{a0}' | '\u{3000}' => Self::Space,
            '\t' => Self::Tab,
            EMPTY => Self::Empty,
            ',' | ';' => Self::Comma,
            '"' | '\u{b}' | '\u{c}' | '\u{1a}' | '\u{200b}' | '\u{fe0f}' | '\u{feff}' => Self::Nothing,
            _ if barred && BARS.contains(&character) => Self::Comma,
            _ => Self::Symbol,
        }
    }
}

pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// One more than a row with a frame and a stray character has.
const MANY_KINDS: usize = 5;

#[derive(Clone, Copy)]
pub struct GridRow<'a> {
    pub line: Line<'a>,
    /// The line without its borders and brackets.
    pub text: &'a [u8],
    /// Whether the grid's rows end in bars.
    pub barred: bool,
    /// Whether this one lay inside a frame.
    pub framed: bool,
    /// The number of symbols.
    pub length: u32,
    /// The first few different symbols, and how often each comes.
    kinds: [(char, u32); MANY_KINDS],
    kind_count: u8,
    /// Whether there are three different letters in a row.
    has_word: bool,
    /// Whether its cells are values or fields, so that no space is one.
    pub has_commas: bool,
    /// The spaces before the first symbol.
    pub indent: u32,
    /// Whether any neighbouring symbols have no space, one space, and more between them.
    pub gaps: [bool; 3],
}

impl<'a> GridRow<'a> {
    pub fn new(line: Line<'a>, text: &'a [u8], barred: bool) -> Self {
        let kinds = [(' ', 0); MANY_KINDS];
        let mut row = Self {
            line,
            text,
            barred,
            framed: false,
            length: 0,
            kinds,
            kind_count: 0,
            has_word: false,
            has_commas: false,
            indent: 0,
            gaps: [false; 3],
        };
        let (mut spaces, mut recent) = (0, [' '; 2]);
        for (_, character) in characters(text) {
            match Mark::of(character, barred) {
                Mark::Symbol => {
                    match row.length {
                        0 => row.indent = spaces,
                        _ => row.gaps[spaces.min(2) as usize] = true,
                    }
                    spaces = 0;
                    row.length += 1;
                    row.count(character);
                    row.has_word |= row.kind_count > 2 && is_word([recent[0], recent[1], character]);
                }
                Mark::Space => spaces += 1,
                Mark::Comma => row.has_commas = true,
                Mark::Tab | Mark::Empty | Mark::Nothing => {}
            }
            recent = [recent[1], character];
        }
        row
    }

    pub fn framed(self, framed: bool) -> Self {
        Self { framed, ..self }
    }

    #[inline]
    fn count(&mut self, symbol: char) {
        let known = usize::from(self.kind_count);
        let mut is_new = true;
        // With no branch on which of the first two it is, which in a soup cannot be predicted.
        for (kind, count) in &mut self.kinds[..known] {
            *count += u32::from(*kind == symbol);
            is_new &= *kind != symbol;
        }
        if is_new && known < MANY_KINDS {
            self.kinds[known] = (symbol, 1);
            self.kind_count += 1;
        }
    }

    pub fn kinds(&self) -> &[(char, u32)] {
        &self.kinds[..self.kind_count.into()]
    }

    pub fn has(&self, symbol: char) -> bool {
        self.kinds().iter().any(|&(kind, _)| kind == symbol)
    }

    pub fn is_blank(&self) -> bool {
        self.length == 0
    }

    /// Whether any of its symbols have a space between them.
    pub fn has_gaps(&self) -> bool {
        self.gaps[1] || self.gaps[2]
    }

    /// The number of blanks at its end.
    pub fn padding(&self) -> usize {
        self.text.len() - self.text.trim_ascii_end().len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = (usize, char)> + Clone {
        characters(self.text).filter(|&(_, character)| Mark::of(character, self.barred) == Mark::Symbol)
    }

    /// Whether it is words or a comment, and so says nothing of the grid's symbols.
    pub fn is_text(&self) -> bool {
        let is_comment = match self.text.trim_ascii() {
            [b'!', ..] | [b'/', b'/', ..] => true,
            // Otherwise `#` may be a cell.
            [b'#', .., last] => self.kind_count > 2 || self.length == 2 && last.is_ascii_alphanumeric(),
            _ => false,
        };
        is_comment || self.has_word || usize::from(self.kind_count) == MANY_KINDS
    }

    /// Whether it is a number or a size, such as `2`, `-1`, `80 25` or `80x25`.
    pub fn is_number(&self) -> bool {
        // A table's symbols have run together, so its source is asked.
        let is_source = self.line.text.as_ptr_range().contains(&self.text.as_ptr());
        let text = if self.has_commas && !is_source { self.line.text } else { self.text };
        let words = text.split(|byte| b" \t,;xX".contains(byte)).filter(|word| !word.is_empty());
        let is_number = |word: &[u8]| {
            word == b"-1" || word.iter().all(u8::is_ascii_digit) && (word.len() == 1 || word[0] != b'0')
        };
        let is_cells = |word: &[u8]| word.iter().all(|digit| b"01".contains(digit));
        match words.take(4).collect::<Vec<_>>()[..] {
            // What is indented may be a row of a drawing.
            ref words if self.indent > 0 && words.iter().all(|word| is_cells(word)) => false,
            [word] => is_number(word) && word.len() <= 4,
            ref words @ [_, _, ..] => {
                words.len() <= 3
                    && words.iter().all(|word| is_number(word) && word.len() <= 4)
                    && words.iter().any(|word| word.len() > 1 || !is_cells(word))
            }
            [] => false,
        }
    }

    /// Whether it could be the top or bottom of a frame, or an underline.
    pub fn is_rule(&self) -> bool {
        self.length > 2 && self.kinds().iter().all(|&(kind, _)| "+*#".contains(kind) || is_stroke(kind))
    }
}

fn is_word(letters: [char; 3]) -> bool {
    let [a, b, c] = letters;
    a != b && b != c && a != c && letters.iter().all(|letter| letter.is_alphabetic())
}

/// Whether lines are drawn with this character.
pub fn is_stroke(character: char) -> bool {
    matches!(character, '-' | '_' | '=' | '~' | '‾' | '─'..='╿')
}

/// The commonest length among `rows`, and the share of them that have it.
pub fn usual_length<'a>(rows: impl Iterator<Item = &'a GridRow<'a>> + Clone) -> (u32, f64) {
    // Boyer and Moore's vote finds the majority, where there is one.
    let (length, _) = rows.clone().fold((0, 0u64), |(length, lead), row| match lead {
        _ if row.length == length => (length, lead + 1),
        0 => (row.length, 1),
        _ => (length, lead - 1),
    });
    let agreeing = rows.clone().filter(|row| row.length == length).count();
    (length, agreeing as f64 / rows.count().max(1) as f64)
}

/// Whether the spaces in these rows are neither absent nor one between each two symbols, and so are cells.
pub fn is_irregular<'a>(rows: impl Iterator<Item = &'a GridRow<'a>> + Clone) -> bool {
    let indent = rows.clone().next().map_or(0, |row| row.indent);
    let packed = rows.clone().all(|row| row.indent == 0 && !row.has_gaps());
    let spaced = indent <= 1
        && rows.clone().any(|row| row.gaps[1])
        && rows.clone().all(|row| row.indent == indent && !row.gaps[0] && !row.gaps[2]);
    let fields = 2 * rows.clone().filter(|row| row.has_commas).count() > rows.count();
    !(packed || spaced || fields)
}
