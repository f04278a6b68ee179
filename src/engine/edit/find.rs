//! Finding a small pattern in a large one.
//!
//! Each live cell might be the small pattern's first. They are tried 64 at a time: a word of candidates is masked
//! by the word at each place that must be alive or dead, until none is left.

use num_bigint::BigUint;
use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Progress, Result, memory};
use parlor_pattern::{Area, Bitmap, Board, Bytemap, Cells, Pattern, Symmetry};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::universe::{EngineChoice, Settings, Universe};

const LONGEST_SIDE: i64 = 1 << 10;
const LONGEST_PERIOD: u64 = 1 << 10;

#[derive(Clone, Copy)]
pub struct Search {
    pub any_orientation: bool,
    pub any_phase: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub area: Area,
    /// What was done to the pattern sought: so many generations, and then this one of `Symmetry::ALL`.
    pub phase: u64,
    pub symmetry: usize,
}

/// Live cells as (y, x, state), in reading order and counted from the first.
type Shape = Vec<(i64, i64, u8)>;

fn shape_of(cells: &Bytemap, symmetry: Symmetry) -> Result<Shape> {
    let turned = cells.cells().map(|(x, y, state)| (symmetry.apply((x, y)), state));
    let mut shape = memory::collected(turned.map(|((x, y), state)| (y, x, state)))?;
    shape.sort_unstable();
    let first = shape.first().copied().unwrap_or_default();
    shape.iter_mut().for_each(|cell| (cell.0, cell.1) = (cell.0 - first.0, cell.1 - first.1));
    Ok(shape)
}

/// The cells that are searched.
struct Field {
    /// By (y, x), where x is a multiple of 64. They include what is seen across a board's joined edges.
    words: FxHashMap<(i64, i64), u64>,
    /// Those on the board, in reading order.
    own: Vec<((i64, i64), u64)>,
}

impl Field {
    fn new(universe: &Universe, reach: i64) -> Result<Self> {
        let budget = universe.settings().budget;
        let live: Bitmap = match universe.cells()? {
            cells if cells.has_states() => cells.into_bytemap(budget)?.live_cells()?,
            cells => cells.into_bitmap(budget)?,
        };
        budget.check(live.aligned().count() as u128 * 80, "the search")?;
        let mut field = Self { words: FxHashMap::default(), own: memory::collected(live.aligned())? };
        field.words.try_reserve(field.own.len())?;
        field.own.iter().for_each(|&(place, word)| *field.words.entry(place).or_default() |= word);
        if let (Some(grid), Some(bounds)) = (universe.board().extent(), live.bounds()) {
            let (board, near) = (grid.area(), bounds.grown(reach));
            for y in near.y..near.bottom() {
                let on_board = if (board.y..board.bottom()).contains(&y) {
                    board.x..board.right()
                } else {
                    near.x..near.x
                };
                for x in (near.x..on_board.start).chain(on_board.end..near.right()) {
                    if universe.board().resolve(x, y).is_some_and(|(x, y)| field.word_at(x, y) & 1 == 1) {
                        field.words.try_reserve(1)?;
                        *field.words.entry((y, x & !63)).or_default() |= 1 << (x & 63);
                    }
                }
            }
        }
        Ok(field)
    }

    fn word_at(&self, x: i64, y: i64) -> u64 {
        let word = |x: i64| u128::from(self.words.get(&(y, x)).copied().unwrap_or(0));
        ((word(x & !63) | word((x & !63) + 64) << 64) >> (x & 63)) as u64
    }

    /// The places of the first cell, wherever the shape's cells are alive and all that touch them are dead.
    fn places(&self, shape: &Shape, progress: &mut Progress) -> Result<Vec<(i64, i64)>> {
        let around =
            shape.iter().flat_map(|&(y, x, _)| (0..9).map(move |at| (y - 1 + at / 3, x - 1 + at % 3)));
        let mut tests = memory::collected(around)?;
        tests.sort_unstable();
        tests.dedup();
        let is_alive =
            |place: (i64, i64)| shape.binary_search_by_key(&place, |cell| (cell.0, cell.1)).is_ok();
        let mut tests = memory::collected(tests.into_iter().map(|place| (place, is_alive(place))))?;
        // Most of a plane is dead, so the live cells rule out more.
        tests.sort_unstable_by_key(|&(place, is_alive)| (!is_alive, place == (0, 0), place));
        let mut places = Vec::new();
        for words in self.own.chunks(1 << 12) {
            progress.poll(0.0)?;
            for &((y, x), mut candidates) in words {
                let mut tests = tests.iter();
                while let (1.., Some(&((dy, dx), is_alive))) = (candidates, tests.next()) {
                    candidates &=
                        if is_alive { self.word_at(x + dx, y + dy) } else { !self.word_at(x + dx, y + dy) };
                }
                while candidates != 0 {
                    places.try_push((x + i64::from(candidates.trailing_zeros()), y))?;
                    candidates &= candidates - 1;
                }
            }
        }
        Ok(places)
    }
}

impl Universe {
    /// Every place where `sought` lies with a dead border, in reading order.
    pub fn find(&self, sought: &Universe, search: Search, progress: &mut Progress) -> Result<Vec<Match>> {
        let phases = self.phases_of(sought, search.any_phase, progress)?;
        let reach = phases
            .iter()
            .filter_map(Bytemap::bounds)
            .map(|area| area.width.max(area.height))
            .max()
            .unwrap_or(0);
        let (field, mut seen, mut matches) = (Field::new(self, reach)?, FxHashSet::default(), Vec::new());
        let symmetries = &Symmetry::ALL[..if search.any_orientation { 8 } else { 1 }];
        for (phase, cells) in phases.iter().enumerate() {
            for (symmetry, &turn) in symmetries.iter().enumerate() {
                let shape = shape_of(cells, turn)?;
                seen.try_reserve(1)?;
                if !seen.insert(
                    Cells::FlatStates(cells.try_clone()?)
                        .transformed(turn, self.budget())?
                        .shape_hash(self.budget())?,
                ) {
                    continue;
                }
                let cell_area = |&(y, x, _): &(i64, i64, u8)| Area { x, y, width: 1, height: 1 };
                let Some(area) = shape.iter().map(cell_area).reduce(Area::union) else { continue };
                let done = phase as f64 / phases.len() as f64;
                for (x, y) in progress.part(done, done, |progress| field.places(&shape, progress))? {
                    let has_state = |&(dy, dx, state): &(i64, i64, u8)| {
                        self.board()
                            .resolve(x + dx, y + dy)
                            .is_some_and(|(x, y)| self.state(x, y) == Ok(state))
                    };
                    if self.rule().states().max(sought.rule().states()) == 2 || shape.iter().all(has_state) {
                        self.budget()
                            .check((matches.len() * size_of::<Match>()) as u128, "the list of places")?;
                        matches.try_push(Match {
                            area: Area { x: x + area.x, y: y + area.y, ..area },
                            phase: phase as u64,
                            symmetry,
                        })?;
                    }
                }
            }
        }
        matches.sort_unstable_by_key(|found| (found.area.y, found.area.x, found.phase, found.symmetry));
        Ok(matches)
    }

    /// The cells of `sought`, and, if it is an oscillator or a ship under this rule, of its other phases.
    fn phases_of(&self, sought: &Universe, all: bool, progress: &mut Progress) -> Result<Vec<Bytemap>> {
        let bounds =
            sought.bounds()?.ok_or_else(|| Error::argument("the pattern to find has no live cells"))?;
        if (&bounds.width).max(&bounds.height) > &LONGEST_SIDE.into() {
            let message = format!(
                "the pattern to find is {}x{}, and the limit is {LONGEST_SIDE} cells a side",
                bounds.width, bounds.height
            );
            return Err(Error::new(Kind::Limit, message));
        }
        let first =
            sought.cells()?.shifted(&-bounds.x, &-bounds.y, self.budget())?.into_bytemap(self.budget())?;
        let (start, mut phases) = (shape_of(&first, Symmetry::ALL[0])?, vec![first.try_clone()?]);
        if !all || self.rule().has_b0() || self.check_state(first.highest_state()).is_err() {
            return Ok(phases);
        }
        let pattern = Pattern::new(Cells::FlatStates(first), self.rule().clone(), Board::Plane);
        let mut run = Universe::in_pool(
            pattern,
            Settings { engine: EngineChoice::Tiles, ..self.settings() },
            self.pool().clone(),
        )?;
        let mut held = 0;
        while phases.len() as u64 <= LONGEST_PERIOD && held < self.budget().bytes() / 4 {
            progress
                .part(0.0, 0.0, |progress| run.step(&BigUint::from(1u8), progress).and(progress.poll(0.0)))?;
            let cells = run.cells()?.into_bytemap(self.budget())?;
            if cells.population() == start.len() as u64 && shape_of(&cells, Symmetry::ALL[0])? == start {
                return Ok(phases);
            } else if cells.bounds().is_none_or(|area| area.width.max(area.height) > LONGEST_SIDE) {
                break;
            }
            held += cells.bytes();
            phases.try_push(cells)?;
        }
        phases.truncate(1);
        Ok(phases)
    }
}
