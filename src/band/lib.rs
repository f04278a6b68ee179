//! A band of the rows of a torus, which steps in turn with the bands above and below it.
//!
//! A change travels one row a generation. So with a halo of `depth` rows from each neighbour, a band can go `depth`
//! generations alone. It does that in two parts, so that the first can run while the halos are on their way:
//!
//! ```text
//!     halo above    ┐
//!     top edge      │ The edges, with their halos and as many rows within, are stepped as a small
//!     ............  ┘ torus. Errors from its seams get no further than the rows that are thrown away.
//!     inside          The band is stepped as a torus of its own, which is wrong only in its edges.
//!     ............  ┐
//!     bottom edge   │
//!     halo below    ┘
//! ```
//!
//! This crate sends nothing: its caller carries the edges from [`Band`] to [`Band`]. `whole` puts the rows together
//! again, and `checkpoint` saves them in a file that any number of bands can read.

mod checkpoint;
#[cfg(test)]
mod tests;
mod whole;

use std::ops::Range;

use num_bigint::BigUint;
use parlor_base::{Error, Kind, Pool, Progress, Result, memory};
use parlor_engine::{Dense, Engine, EngineChoice, Run, Settings};
use parlor_format::Format;
use parlor_pattern::rule::{LifeLike, Rule};
use parlor_pattern::{Area, Bitmap, Board, Cells, Description, Grid, Pattern, Share, Soup, Topology};

/// A deeper halo needs fewer messages, but six times its rows are stepped twice. Where it can, this keeps those to a
/// tenth of the band.
fn halo_depth(band_height: usize) -> usize {
    (band_height / 64).clamp(8, 32).min(band_height)
}

/// What all the bands of a torus have in common.
#[derive(Clone)]
pub struct Torus {
    pub rule: LifeLike,
    pub grid: Grid,
    /// The generation that the run started from, and the one that it is at.
    pub first_generation: u64,
    pub generation: u64,
    pub description: Description,
    pub default_format: Format,
}

impl Torus {
    pub fn of(pattern: &Pattern, default_format: Format) -> Result<Self> {
        let grid = pattern.board.grid().filter(|grid| grid.topology == Topology::Torus);
        let (Some(rule), Some(grid), Ok(generation)) =
            (pattern.rule.life_like(), grid, u64::try_from(&pattern.generation))
        else {
            let message =
                "only a torus, under a rule of two states on the nearest neighbours, is cut into bands";
            return Err(Error::new(Kind::Unsupported, message));
        };
        let description = pattern.description.clone();
        Ok(Self { rule, grid, first_generation: generation, generation, description, default_format })
    }

    fn with(&self, cells: Cells) -> Pattern {
        let pattern = Pattern::new(cells, Rule::LifeLike(self.rule), Board::Bounded(self.grid));
        Pattern { generation: self.generation.into(), description: self.description.clone(), ..pattern }
    }

    /// The words in a row.
    fn stride(&self) -> usize {
        (self.grid.width as usize).div_ceil(64)
    }
}

pub struct Band {
    pub torus: Torus,
    share: Share,
    depth: usize,
    cells: Dense,
    edges: Dense,
    /// The rows of `edges`, on their way in or out.
    edge_rows: Vec<u64>,
    /// The step under way: its generations, and how many of them the inside has yet to go.
    step: Option<(u64, u64)>,
    /// What its checkpoint said that the run started from, if it had one.
    origin: String,
    settings: Settings,
    pool: Pool,
}

impl Band {
    /// With those of `cells` that lie in its rows.
    pub fn new(torus: Torus, cells: Cells, share: Share, settings: Settings) -> Result<Self> {
        let Grid { width, height, .. } = torus.grid;
        let depth = halo_depth(height as usize / share.count);
        if depth == 0 {
            let message = format!("a torus of {height} rows cannot be cut into {} bands", share.count);
            return Err(Error::new(Kind::Unsupported, message));
        }
        let (rows, top) = (share.rows(height), torus.grid.area().y);
        let grid = Grid::torus(width, rows.end - rows.start);
        let (rows, mut own) = (top + rows.start..top + rows.end, Bitmap::default());
        for (x, y, word) in cells.into_bitmap(settings.budget)?.words().filter(|word| rows.contains(&word.1))
        {
            own.push_word(x, y - rows.start + grid.area().y, word)?;
        }
        // Alone, a band may repeat where the torus does not.
        let alone = Settings { engine: EngineChoice::Dense, ..settings };
        let cells = Dense::new(Cells::Flat(own), torus.rule, grid, alone)?;
        let edge_height = 2 * depth + (grid.height as usize).min(4 * depth);
        let edges = Dense::new(Cells::default(), torus.rule, Grid::torus(width, edge_height as i64), alone)?;
        let edge_rows = memory::zeroed(edge_height * torus.stride())?;
        let (origin, pool) = Default::default();
        Ok(Self { torus, share, depth, cells, edges, edge_rows, step: None, origin, settings, pool })
    }

    /// Fills it with its part of the soup that would fill the torus.
    pub fn randomize(&mut self, seed: u64, density: f64) -> Result<()> {
        let words_above = (self.rows().start as u64).wrapping_mul(self.torus.stride() as u64);
        self.cells.randomize(Soup::new(seed, density)?.past(words_above))
    }

    /// Counted from the top of the torus.
    fn rows(&self) -> Range<i64> {
        self.share.rows(self.torus.grid.height)
    }

    fn height(&self) -> usize {
        (self.rows().end - self.rows().start) as usize
    }

    /// The rows in a halo, which is the most generations in a step. All bands of a torus have the same.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn halo_bytes(&self) -> usize {
        8 * self.depth * self.torus.stride()
    }

    fn check_at_rest(&self) -> Result<()> {
        self.step.map_or(Ok(()), |_| Err(Error::argument("the band is within a step; step its edges first")))
    }

    pub fn population(&self) -> Result<u64> {
        self.check_at_rest()?;
        Ok(self.cells.population()?.try_into().unwrap_or(u64::MAX))
    }

    /// The rectangle around its live cells, on the torus.
    pub fn bounds(&self) -> Result<Option<Area>> {
        self.check_at_rest()?;
        let down = self.torus.grid.area().y + self.rows().start + self.height() as i64 / 2;
        let bounds = self.cells.bounds()?.and_then(|bounds| bounds.to_area());
        Ok(bounds.map(|area| Area { y: area.y + down, ..area }))
    }

    /// Its top edge and then its bottom edge, which are its neighbours' halos.
    pub fn edges(&self) -> Result<Vec<u64>> {
        self.check_at_rest()?;
        let mut edges = memory::zeroed(2 * self.depth * self.torus.stride())?;
        let (top, bottom) = edges.split_at_mut(self.depth * self.torus.stride());
        self.cells.read_rows(0, top);
        self.cells.read_rows(self.height() - self.depth, bottom);
        Ok(edges)
    }

    /// Starts a step. Even if this fails, `step_edges` can finish it.
    pub fn step_inside(&mut self, generations: u64, progress: &mut Progress) -> Result<()> {
        self.check_at_rest()?;
        if generations > self.depth as u64 {
            return Err(Error::argument(format!(
                "this band steps at most {} generations at once",
                self.depth
            )));
        }
        if self.torus.generation.checked_add(generations).is_none() {
            return Err(Error::new(Kind::Overflow, "a band's generation must stay below 2^64"));
        }
        let (stride, height) = (self.torus.stride(), self.height());
        let (halo, length) = (self.depth * stride, self.edge_rows.len());
        let within = &mut self.edge_rows[halo..length - halo];
        let (upper, lower) = within.split_at_mut(within.len() / stride / 2 * stride);
        self.cells.read_rows(0, upper);
        self.cells.read_rows(height - lower.len() / stride, lower);
        let (_, left) = self.step.insert((generations, generations));
        advance(&mut self.cells, left, &self.pool, progress)
    }

    /// Finishes a step. `halos` is the bottom edge of the band above, and then the top edge of the one below.
    pub fn step_edges(&mut self, halos: &[u8]) -> Result<()> {
        let (halo, height, depth) = (self.halo_bytes(), self.height(), self.depth);
        let Some((generations, left)) = &mut self.step else {
            return Err(Error::argument("no step is under way; step the band's inside first"));
        };
        if halos.len() != 2 * halo {
            return Err(Error::argument(format!("the two halos must be {} bytes", 2 * halo)));
        }
        advance(&mut self.cells, left, &self.pool, &mut Progress::none())?;

        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.edge_rows);
        let below = bytes.len() - halo;
        bytes[..halo].copy_from_slice(&halos[..halo]);
        bytes[below..].copy_from_slice(&halos[halo..]);
        self.edges.write_rows(0, &self.edge_rows)?;
        advance(&mut self.edges, &mut generations.clone(), &self.pool, &mut Progress::none())?;

        // The place of the halo above is free again.
        let edge_height = self.edge_rows.len() / self.torus.stride();
        let edge = &mut self.edge_rows[..halo / 8];
        for (from, to) in [(depth, 0), (edge_height - 2 * depth, height - depth)] {
            self.edges.read_rows(from, edge);
            self.cells.write_rows(to, edge)?;
        }
        self.torus.generation += *generations;
        self.step = None;
        Ok(())
    }

    /// Calls `each` with every row in turn, and its number from the top of the torus.
    fn for_each_row(&self, mut each: impl FnMut(i64, &[u8]) -> Result<()>) -> Result<()> {
        self.check_at_rest()?;
        let mut words: Vec<u64> = memory::zeroed(self.torus.stride())?;
        self.rows().enumerate().try_for_each(|(own, number)| {
            self.cells.read_rows(own, &mut words);
            each(number, bytemuck::cast_slice(&words))
        })
    }
}

/// Takes from `left` the generations that were done, even on failure.
fn advance(cells: &mut Dense, left: &mut u64, pool: &Pool, progress: &mut Progress) -> Result<()> {
    let generations = BigUint::from(*left);
    let mut run = Run::new(&generations, false, pool, progress);
    let outcome = cells.step(&mut run);
    *left = run.left_or_max();
    outcome
}
