//! Boards as text: `80x25`, `plane`, and Golly's suffixes such as `K80*,25`.

use std::fmt;

use parlor_base::{Error, Kind, Result};
use parlor_text::quote;

use super::{Board, Edges, Grid, Topology, Tube};

/// One side of a suffix, such as `80*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: i64,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let (twisted, rest) = rest.strip_prefix('*').map_or((false, rest), |rest| (true, rest));
        let shift = match rest {
            "" => 0,
            _ if rest.starts_with(['+', '-']) => rest.parse().ok()?,
            _ => return None,
        };
        let length = if digits.is_empty() { return None } else { digits.parse().unwrap_or(i64::MAX) };
        Some(Self { length, twisted, shift })
    }
}

impl Board {
    /// Reads `WxH`, `plane`, or what follows the colon in one of Golly's rules.
    pub fn parse(text: &str) -> Result<Self> {
        let refuse = |kind, cause: &str| Error::new(kind, format!("the board {} {cause}", quote(text)));
        let lower = text.trim().trim_start_matches(':').to_ascii_lowercase();
        if lower == "plane" {
            return Ok(Self::Plane);
        }
        let (letter, sides) = match lower.strip_prefix(['t', 'p', 'k', 'c', 's']) {
            Some(sizes) => (lower.as_bytes()[0], Some(sizes.split_once(',').unwrap_or((sizes, "")))),
            None => (b't', lower.split_once(['x', '×']).filter(|(_, height)| !height.is_empty())),
        };
        let sides = sides.and_then(|(width, height)| {
            let width = Side::parse(width)?;
            let square = Side { twisted: false, shift: 0, ..width };
            Some((width, if height.is_empty() { square } else { Side::parse(height)? }))
        });
        let Some((width, height)) = sides else {
            let cause = "is not understood; write WxH, plane, or a topology such as P80,25 or K80*,25";
            return Err(refuse(Kind::Input, cause));
        };
        match (width.length, height.length) {
            (0, 0) if lower.as_bytes()[0] == letter => return Ok(Self::Plane),
            (width, height) if width.max(height) > Grid::MAX_SIDE => {
                return Err(refuse(Kind::Limit, "has a side longer than 2^60; use the plane")
                    .with_setting("board", "plane"));
            }
            (0, size) | (size, 0) => {
                let is_plain = |side: Side| !side.twisted && side.shift == 0;
                if lower.as_bytes()[0] != letter
                    || !b"tp".contains(&letter)
                    || !is_plain(width)
                    || !is_plain(height)
                {
                    let cause =
                        "has a side of 0; give both sides a size, or write an endless tube as T0,20 or P0,20";
                    return Err(refuse(Kind::Unsupported, cause));
                }
                let edges = if width.length == 0 { Edges::TopAndBottom } else { Edges::LeftAndRight };
                return Ok(Self::Tube(Tube { edges, size, is_joined: letter == b't' }));
            }
            _ => {}
        }
        let topology = topology(letter, width, height).map_err(|cause| refuse(Kind::Input, cause))?;
        Ok(Self::Bounded(Grid { width: width.length, height: height.length, topology }))
    }

    /// What follows the colon in Golly's spelling of a rule on this board, unless it is the plane.
    pub fn suffix(&self) -> Option<String> {
        let Self::Tube(Tube { edges, size, is_joined }) = *self else {
            return self.grid().map(|grid| grid.suffix());
        };
        let letter = if is_joined { 'T' } else { 'P' };
        Some(if edges == Edges::TopAndBottom {
            format!("{letter}0,{size}")
        } else {
            format!("{letter}{size},0")
        })
    }
}

fn topology(letter: u8, width: Side, height: Side) -> std::result::Result<Topology, &'static str> {
    if letter != b'k' && (width.twisted || height.twisted) {
        return Err("has a twist (*), which only a Klein bottle (K) takes");
    }
    match letter {
        b't' => match (width.shift % width.length, height.shift % height.length) {
            (0, 0) => Ok(Topology::Torus),
            (shift, 0) => Ok(Topology::Shifted(Edges::TopAndBottom, shift)),
            (0, shift) => Ok(Topology::Shifted(Edges::LeftAndRight, shift)),
            _ => Err("shifts both pairs of edges; shift only one"),
        },
        b'k' => {
            // Golly twists the left and right edges unless told, and shifts an even side by 1 at most.
            let (twisted, side, other) = match width.twisted {
                true => (Edges::TopAndBottom, width, height),
                false => (Edges::LeftAndRight, height, width),
            };
            if other.twisted || other.shift != 0 {
                return Err("may twist and shift only one side, as in K80*+1,25");
            }
            Ok(Topology::Klein { twisted, shifted: side.shift % side.length != 0 && side.length % 2 == 0 })
        }
        _ if width.shift != 0 || height.shift != 0 => Err("has a shift, which only T and K boards take"),
        b'p' => Ok(Topology::Dead),
        b'c' => Ok(Topology::Cross),
        _ if width.length != height.length => Err("is a sphere, which has one size, as in S80"),
        _ => Ok(Topology::Sphere),
    }
}

impl Grid {
    /// What follows the colon in Golly's spelling of a rule on this board.
    pub fn suffix(&self) -> String {
        let Self { width, height, topology } = *self;
        let marked = |letter: char, edges: Edges, mark: &str| match edges {
            Edges::TopAndBottom => format!("{letter}{width}{mark},{height}"),
            Edges::LeftAndRight => format!("{letter}{width},{height}{mark}"),
        };
        match topology {
            Topology::Dead => format!("P{width},{height}"),
            Topology::Torus => format!("T{width},{height}"),
            Topology::Shifted(edges, shift) => marked('T', edges, &format!("{shift:+}")),
            Topology::Klein { twisted, shifted } => marked('K', twisted, if shifted { "*+1" } else { "*" }),
            Topology::Cross => format!("C{width},{height}"),
            Topology::Sphere => format!("S{width}"),
        }
    }
}

/// As `--info` shows it: "plane", "80x25 torus", "80x25 Klein bottle (K80*,25)".
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = match (self, self.suffix()) {
            (Self::Bounded(grid), _) => grid,
            (Self::Tube(tube), Some(suffix)) => {
                return write!(f, "endless {} ({suffix})", if tube.is_joined { "tube" } else { "strip" });
            }
            _ => return f.write_str("plane"),
        };
        write!(f, "{}x{} ", grid.width, grid.height)?;
        match grid.topology {
            Topology::Dead => f.write_str("with dead edges"),
            Topology::Torus => f.write_str("torus"),
            Topology::Shifted(..) => write!(f, "shifted torus ({})", grid.suffix()),
            Topology::Klein { .. } => write!(f, "Klein bottle ({})", grid.suffix()),
            Topology::Cross => f.write_str("cross-surface"),
            Topology::Sphere => f.write_str("sphere"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_become_gollys_own() {
        for (text, suffix) in [
            ("80x25", "T80,25"),
            ("t30", "T30,30"),
            ("T30+7,20", "T30+7,20"),
            ("T30,20-43", "T30,20-3"),
            ("P80,25", "P80,25"),
            ("K40,20", "K40,20*"),
            ("K40*+3,20", "K40*+1,20"),
            ("K41*+1,20", "K41*,20"),
            ("C40,20", "C40,20"),
            ("S30", "S30"),
            ("t0,7", "T0,7"),
            ("P9,0", "P9,0"),
        ] {
            assert_eq!(Board::parse(text).unwrap().suffix().unwrap(), suffix);
        }
        assert_eq!(Board::parse("T0,0"), Ok(Board::Plane));
    }

    #[test]
    fn impossible_boards_are_refused() {
        for text in ["", "80", "80x", "0x0", "-1x5", "T5+1,5+1", "K4*,4*", "P4*,4", "S3,4", "Q3,3", "C4+1,4"]
        {
            assert!(Board::parse(text).is_err(), "{text}");
        }
        assert!(
            ["K0,20", "T0,20+1", "0x20"]
                .iter()
                .all(|text| Board::parse(text).unwrap_err().message.contains("tube"))
        );
    }
}
