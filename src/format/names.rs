//! The formats' names and extensions, and what each can hold.

use std::ffi::CStr;

use parlor_base::{Error, Kind, Result};
use parlor_pattern::Board;
use parlor_pattern::rule::Rule;
use parlor_text::quote;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `Plaintext`, but on a bounded board a bare grid.
    Cells,
    Plaintext,
    Matrix,
    Rle,
    Life106,
    Macrocell,
    MCell,
    /// These two hold the rule's file even if that did not come with the pattern.
    RleWithRule,
    MacrocellWithRule,
}

impl Format {
    pub const ALL: [Self; 9] = [
        Self::Cells,
        Self::Plaintext,
        Self::Matrix,
        Self::Rle,
        Self::RleWithRule,
        Self::Life106,
        Self::Macrocell,
        Self::MCell,
        Self::MacrocellWithRule,
    ];

    pub fn name(self) -> &'static str {
        self.c_name(false).to_str().unwrap_or_default()
    }

    pub fn c_name(self, gzip: bool) -> &'static CStr {
        let names = match self {
            Self::Cells => [c"cells", c"cells.gz"],
            Self::Matrix => [c"matrix", c"matrix.gz"],
            Self::Rle => [c"rle", c"rle.gz"],
            Self::Plaintext => [c"plaintext", c"plaintext.gz"],
            Self::RleWithRule => [c"rle+rule", c"rle+rule.gz"],
            Self::Life106 => [c"life106", c"life106.gz"],
            Self::Macrocell => [c"mc", c"mc.gz"],
            Self::MacrocellWithRule => [c"mc+rule", c"mc+rule.gz"],
            Self::MCell => [c"mcl", c"mcl.gz"],
        };
        names[usize::from(gzip)]
    }

    /// The format of a name such as `rle` or `rle.gz`, and whether it is gzipped.
    pub fn parse(name: &str) -> Result<(Self, bool)> {
        let (plain, gzip) = without_gz(name);
        let format = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(plain));
        format.map(|format| (format, gzip)).ok_or_else(|| {
            let name = quote(name);
            Error::argument(format!(
                "{name} is not a text format; use cells, plaintext, matrix, rle, life106, mc, mcl, rle+rule or mc+rule"
            ))
        })
    }

    /// The format that a file's name stands for, and whether it ends in `.gz`.
    pub fn of_path(path: &str) -> Option<(Self, bool)> {
        let (path, gzip) = without_gz(path);
        let format = match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "txt" => Self::Matrix,
            "lif" | "life" => Self::Life106,
            extension => Self::parse(extension).ok()?.0,
        };
        Some((format, gzip))
    }

    /// What to write when no format is named, for a pattern whose `default_format` is this: a bare grid only where
    /// one came, and reads back as the same run.
    pub fn suited(self, rule: &Rule, board: Board) -> Self {
        if self == Self::Cells && is_classic(rule, board) { Self::Cells } else { Self::Rle }
    }

    /// What to write when `asked` is named, for a pattern whose `default_format` is this. Plaintext keeps its `!`
    /// lines on any board.
    pub fn when_asked(self, asked: Self) -> Self {
        if (self, asked) == (Self::Plaintext, Self::Cells) { self } else { asked }
    }

    /// What to write to `path`, and whether it is gzipped. `.txt` is no request to drop the rule or the board.
    pub fn for_path(path: &str, default_format: Self, rule: &Rule, board: Board) -> (Self, bool) {
        let (name, gzip) = without_gz(path);
        let is_text = name.to_ascii_lowercase().ends_with(".txt");
        let named = Self::of_path(path).filter(|_| !is_text || is_classic(rule, board));
        (named.map_or(default_format.suited(rule, board), |(format, _)| format), gzip)
    }

    /// Whether it holds nothing but cells on this board.
    pub fn is_bare_on(self, board: Board) -> bool {
        self == Self::Matrix || self == Self::Cells && board.grid().is_some()
    }

    /// Whether it holds more than two states.
    pub(crate) fn holds_states(self) -> bool {
        !matches!(self, Self::Cells | Self::Plaintext | Self::Matrix | Self::Life106)
    }

    pub(crate) fn check_holds(self, rule: &Rule) -> Result<()> {
        if self.holds_states() || rule.states() == 2 {
            return Ok(());
        }
        let (name, states) = (quote(rule.to_string()), rule.states());
        let message = format!(
            "the {} format holds two states, and the rule {name} has {states}; save it as mc, mcl or RLE",
            self.name()
        );
        Err(Error::new(Kind::Unsupported, message).with_setting("format", "rle"))
    }
}

/// Whether this is the run that a bare grid stands for.
fn is_classic(rule: &Rule, board: Board) -> bool {
    *rule == Rule::LIFE && board == Board::CLASSIC
}

/// A name without its `.gz`, and whether it had one.
fn without_gz(name: &str) -> (&str, bool) {
    match name.rsplit_once('.') {
        Some((rest, extension)) if extension.eq_ignore_ascii_case("gz") => (rest, true),
        _ => (name, false),
    }
}

/// A way to read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadAs {
    Rle,
    Macrocell,
    /// Life 1.05 or 1.06.
    Life1,
    MCell,
    Dblife,
    Apgcode,
    Netpbm,
    /// A grid that opens with a `!` line.
    Plaintext,
    Grid,
    /// A grid with two characters to a cell.
    WideGrid,
    /// Coordinates, in this order or in the one that their values show.
    List(Option<Order>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    RowColumn,
    XY,
}

impl ReadAs {
    pub fn parse(name: &str) -> Result<Self> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "rle" => Self::Rle,
            "mc" | "macrocell" => Self::Macrocell,
            "life105" | "life106" => Self::Life1,
            "mcell" | "mcl" => Self::MCell,
            "dblife" => Self::Dblife,
            "apgcode" => Self::Apgcode,
            "pbm" => Self::Netpbm,
            "wide-grid" => Self::WideGrid,
            "cells" | "plaintext" => Self::Plaintext,
            "grid" | "matrix" => Self::Grid,
            "row-col" => Self::List(Some(Order::RowColumn)),
            "x-y" => Self::List(Some(Order::XY)),
            _ => {
                return Err(Error::argument(format!(
                    "{} is not a format to read; use grid, wide-grid, row-col, x-y, cells, rle, mc, life105, \
                     life106, mcell, dblife, pbm or apgcode",
                    quote(name)
                )));
            }
        })
    }
}
