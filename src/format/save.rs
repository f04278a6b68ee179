//! Saving a pattern: what each format is given of it, and what would not come back.

use std::io::Write;

use num_bigint::BigUint;
use parlor_base::{Budget, Kind, Progress, Result};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Board, Bounds, Pattern};

use super::output::Output;
use super::{B0Cells, Format, b0, draft, grid, life1, macrocell, mcell, rle, rule_text};

/// How a pattern is to be saved.
#[derive(Clone, Copy)]
pub struct Saving {
    pub format: Format,
    pub gzip: bool,
    pub b0: Option<B0Cells>,
}

impl Saving {
    /// Writes `pattern` as Golly would hold it, and to a format of two states, its live cells. `budget` is for
    /// all that it holds, the pattern included.
    pub fn save(
        self,
        mut pattern: Pattern,
        sink: impl Write,
        budget: Budget,
        progress: &mut Progress,
    ) -> Result<()> {
        if !self.format.holds_states() {
            pattern.cells = pattern.rule.live_cells(pattern.cells, budget)?;
            pattern.rule = pattern.rule.base();
        }
        if self.is_gollys_way() {
            let is_odd = self.is_odd(&pattern.generation);
            match b0::make_gollys(&mut pattern, is_odd, budget) {
                // The true cells, which the file will say they are, are better than none.
                Err(error) if error.kind == Kind::Memory && self.b0.is_none() => {}
                made => made?,
            }
        }
        write(&pattern, self.format, self.gzip, sink, budget.less(pattern.cells.bytes()), progress)
    }

    /// Life 1.06 is a list of the live cells, so it is never inverted.
    fn is_gollys_way(self) -> bool {
        self.format.holds_states() && self.b0.is_none_or(|b0| b0.writes_inverted)
    }

    /// Whether the generation will be odd once the file is read.
    fn is_odd(self, generation: &BigUint) -> bool {
        generation.bit(0) && !matches!(self.format, Format::MCell | Format::Life106)
    }

    /// What would run otherwise once the file is read back, by Parlor or by Golly, or "" if nothing would.
    pub fn loss(
        self,
        rule: &Rule,
        board: Board,
        generation: &BigUint,
        bounds: Option<&Bounds>,
    ) -> Result<String> {
        let kept = if self.format.holds_states() { rule.clone() } else { rule.base() };
        self.format.check_holds(&kept)?;
        let name = self.format.name();
        let markings = (kept != *rule).then(|| {
            format!("the {name} format holds only the live cells, so the markings of {rule} are not saved")
        });
        let for_golly =
            self.golly_objection(&kept, board, generation, bounds).map(|why| format!("Golly {why}"));
        let losses: Vec<_> =
            [markings, self.own_loss(&kept, board), for_golly].into_iter().flatten().collect();
        Ok(losses.join("; also, "))
    }

    fn own_loss(self, rule: &Rule, board: Board) -> Option<String> {
        let board_read_back = match (self.format, board) {
            (Format::Rle | Format::RleWithRule | Format::Macrocell | Format::MacrocellWithRule, _) => {
                return None;
            }
            (Format::Life106, _) if *rule != Rule::LIFE => return None,
            (Format::MCell, _) => {
                return Some("the mcl format holds no position or generation; rle and mc keep all".into());
            }
            (Format::Life106 | Format::Plaintext, _) | (Format::Cells, Board::Tube(_) | Board::Plane) => {
                Board::Plane
            }
            (Format::Cells | Format::Matrix, _) => Board::CLASSIC,
        };
        let lost = match (*rule != Rule::LIFE, board != board_read_back) {
            (true, true) => format!("the rule ({rule}) and the board ({board}) are"),
            (true, false) => format!("the rule ({rule}) is"),
            (false, true) => format!("the board ({board}) is"),
            (false, false) => return None,
        };
        Some(format!(
            "the {} format holds only cells, so {lost} not saved; rle and mc keep all",
            self.format.name()
        ))
    }

    /// It goes on from "Golly ".
    fn golly_objection(
        self,
        rule: &Rule,
        board: Board,
        generation: &BigUint,
        bounds: Option<&Bounds>,
    ) -> Option<&'static str> {
        let is_far = |Bounds { x, y, width, height }: &Bounds| {
            [x, y, width, height, &(x + width - 1), &(y + height - 1)]
                .into_iter()
                .any(|at| i32::try_from(at).is_err())
        };
        let is_rle = matches!(self.format, Format::Rle | Format::RleWithRule);
        match self.format {
            // The last is for Parlor alone.
            Format::Cells | Format::Plaintext | Format::Matrix | Format::MacrocellWithRule => None,
            Format::Life106 if *rule == Rule::LIFE && !bounds.is_some_and(is_far) => None,
            Format::Macrocell if matches!(rule, Rule::LargerThanLife(_)) => {
                Some("opens no macrocell file under Larger than Life; for Golly, save as .rle")
            }
            Format::Macrocell if rule.is_inverted_at(true) && !rule.is_inverted_at(false) => Some(
                "opens no macrocell file under a rule whose empty space flashes; for Golly, save as .rle",
            ),
            format if format != Format::Macrocell && bounds.is_some_and(is_far) => {
                Some("wraps the cells that lie beyond 32 bits in this format; for Golly, save as .mc")
            }
            format if rule_text::to_write(rule, format).is_some() && (self.gzip || !is_rle) => Some(
                "takes a pattern's own @RULE only from RLE that is not compressed; for Golly, save as .rle",
            ),
            _ if !self.is_gollys_way() && b0::golly_inverts(rule, board, self.is_odd(generation)) => {
                // Whoever asked for the true cells knows.
                self.b0.is_none().then_some("will invert these true cells under B0; for Golly, save as .rle")
            }
            _ => rule.golly_objection(board),
        }
    }
}

/// Writes the cells as they stand, and nothing if the file could not be read back. `budget` is for any copy that it
/// must make.
pub fn write(
    pattern: &Pattern,
    format: Format,
    gzip: bool,
    mut sink: impl Write,
    budget: Budget,
    progress: &mut Progress,
) -> Result<()> {
    format.check_holds(&pattern.rule)?;
    if format.holds_states() {
        draft::check_generation(&pattern.generation)?;
    }
    let mut output = Output::new(&mut sink, gzip, pattern.cells.bytes(), progress)?;
    match format {
        Format::Cells | Format::Plaintext | Format::Matrix => {
            grid::write(pattern, format, &mut output, budget)
        }
        Format::Rle | Format::RleWithRule => rle::write(pattern, format, &mut output, budget),
        Format::Life106 => life1::write(pattern, &mut output, budget),
        Format::MCell => mcell::write(pattern, &mut output, budget),
        Format::Macrocell | Format::MacrocellWithRule => {
            macrocell::write(pattern, format, &mut output, budget)
        }
    }?;
    output.finish()
}

/// Writes RLE of cells that are never all held. They lie in `bounds`, and `words` gives them in reading order as
/// (x, y, word). `pattern` gives all else.
pub fn stream_rle(
    pattern: &Pattern,
    bounds: Area,
    words: impl Iterator<Item = Result<(i64, i64, u64)>>,
    gzip: bool,
    mut sink: impl Write,
    progress: &mut Progress,
) -> Result<()> {
    let mut output = Output::new(&mut sink, gzip, 0, progress)?;
    rle::write_bits(pattern, &bounds.into(), (bounds.x, bounds.y), words, &mut output)?;
    output.finish()
}
