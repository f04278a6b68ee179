//! How far a pattern moves in its period.

use num_integer::gcd;
use parlor_base::{Error, Result};
use parlor_pattern::Symmetry;
use parlor_text::quote;

use crate::group::{FLIP_X, TRANSPOSE};

pub const MAX_PERIOD: i64 = 1000;

/// An oscillator's does not move. y grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Velocity {
    pub dx: i64,
    pub dy: i64,
    pub period: i64,
}

impl Velocity {
    /// "c/3" and "2c/5" go up, and "c/4 diagonal" up and left. "(2,1)c/6" goes as it says.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(&text.to_ascii_lowercase().replace(' ', "")).ok_or_else(|| {
            Error::argument(format!(
                "{} is no velocity; give one such as c/3, 2c/5, 'c/4 diagonal' or '(2,1)c/6', \
                 with a period of at most {MAX_PERIOD}",
                quote(text)
            ))
        })
    }

    fn read(text: &str) -> Option<Self> {
        let number = |text: &str| text.parse().ok().filter(|n| (-MAX_PERIOD..=MAX_PERIOD).contains(n));
        let (distance, rest) = text.split_once('c').or_else(|| text.split_at_checked(text.find('/')?))?;
        let (period, direction) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let period = if period.is_empty() { 1 } else { number(period.strip_prefix('/')?)? };
        let (dx, dy) = match distance.strip_prefix('(') {
            Some(pair) if direction.is_empty() => {
                let (dx, dy) = pair.strip_suffix(')')?.split_once(',')?;
                (number(dx)?, number(dy)?)
            }
            _ => {
                let cells = if distance.is_empty() { 1 } else { number(distance).filter(|&n| n > 0)? };
                match direction {
                    "" | "o" | "orthogonal" => (0, -cells),
                    "d" | "diagonal" => (-cells, -cells),
                    _ => return None,
                }
            }
        };
        (period > 0 && (dx, dy) != (0, 0)).then_some(Self { dx, dy, period })
    }

    pub fn is_still(self) -> bool {
        (self.dx, self.dy) == (0, 0)
    }

    /// Turned to go up, and no further to the left than that.
    pub fn upright(self) -> Self {
        let (dx, dy) = (self.dx.abs(), self.dy.abs());
        Self { dx: -dx.min(dy), dy: -dx.max(dy), ..self }
    }

    pub fn is_kept_by(self, symmetry: Symmetry) -> bool {
        symmetry.apply((self.dx, self.dy)) == (self.dx, self.dy)
    }

    /// The same speed with the period divided by a prime. A pattern that has none of these has the exact
    /// period.
    pub fn fractions(self) -> impl Iterator<Item = Self> {
        let common = gcd(self.period, gcd(self.dx, self.dy));
        let primes = (2..=common).filter(move |&n| common % n == 0 && (2..n).all(|factor| n % factor != 0));
        primes.map(move |n| Self { dx: self.dx / n, dy: self.dy / n, period: self.period / n })
    }

    /// The reflection, and then the shift, that make half a period of a glide.
    pub fn glide(self) -> Option<(Symmetry, (i64, i64))> {
        match self {
            _ if self.period % 2 != 0 => None,
            Self { dx: 0, dy, .. } if dy % 2 == 0 => Some((FLIP_X, (0, dy / 2))),
            Self { dx, dy, .. } if dx == dy => Some((TRANSPOSE, (dx / 2, dx - dx / 2))),
            _ => None,
        }
    }
}
