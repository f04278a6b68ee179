//! Batches: many small soups on the plane, each run until it has settled, under a Life-like or Generations rule.
//!
//! Nearly every soup stays small, settles soon, and leaves shapes that have been seen before. Each runs on `strips`
//! of its own, and all of them `step` together: the rows that are changing are laid end to end, so that vectors stay
//! full however little is left of any one soup. Its `soup_run` lifts off the ships that escape. Once it seems calm it
//! is cut into `pieces`, whose `shapes` are looked up, and if no two can ever meet, it has settled.
//!
//! A batch gives no answer but the one that any other engine would lead to. A soup that grows too large, lasts too
//! long or leaves something that it does not know is handed back.

mod islands;
mod layout;
mod patch;
mod pieces;
mod shapes;
mod soup_run;
mod step;
mod strips;

use parlor_base::{Result, memory};
use parlor_kernel::{Kernel, Simd};
use parlor_pattern::Snapshot;
use parlor_pattern::rule::Rule;

use self::shapes::{Describe, Shapes};
use self::soup_run::{STRIDE, SoupRun, Status};
use self::step::{BatchStep, Tape};
use self::strips::{HALO, SoupField};

/// Enough to make the loops of a step long, and few enough for the fastest cache.
const SOUPS: usize = 8;
/// The dead cells that keep live ones from acting on each other.
const GAP: i64 = 2;

/// A soup is handed back unless it settles within these.
#[derive(Clone, Copy)]
pub struct BatchLimits {
    pub generations: u64,
    /// The most cells in any generation that is a multiple of `STRIDE`, however late.
    pub population: u64,
}

impl BatchLimits {
    pub const STRIDE: u64 = STRIDE;
}

/// Is given a soup's number and, unless it is handed back, the note on each piece that it leaves.
type Ended<'a, T> = &'a mut dyn FnMut(u64, Option<&mut dyn Iterator<Item = &T>>) -> Result<()>;

/// `T` is the caller's note on a shape, such as which objects it is made of.
pub struct Batch<T> {
    kernel: Kernel,
    states: usize,
    limits: BatchLimits,
    tape: Tape,
    fields: Vec<SoupField>,
    /// For each field that has a soup.
    runs: Vec<Option<SoupRun<T>>>,
    shapes: Shapes<T>,
    bytes: usize,
}

impl<T> Batch<T> {
    /// `None` under a rule of another family or with B0, or where `bytes` of memory are too few.
    pub fn new(rule: &Rule, limits: BatchLimits, simd: Simd, bytes: usize) -> Result<Option<Self>> {
        let births_and_survivals = match rule {
            _ if rule.has_b0() => return Ok(None),
            Rule::LifeLike(rule) => *rule,
            Rule::Generations(generations) => generations.rule,
            _ => return Ok(None),
        };
        let states = rule.states();
        let planes = strips::planes(states);
        let fixed = Tape::bytes(SOUPS, planes) + SOUPS * SoupField::bytes(planes);
        let Some(shapes) = Shapes::within(bytes.saturating_sub(fixed), states) else { return Ok(None) };
        Ok(Some(Self {
            kernel: Kernel::new(births_and_survivals, simd),
            states,
            limits,
            tape: Tape::new(SOUPS, planes)?,
            fields: (0..SOUPS).map(|_| SoupField::new(planes)).collect::<Result<_>>()?,
            runs: memory::collected((0..SOUPS).map(|_| None))?,
            bytes: fixed + shapes.bytes(),
            shapes,
        }))
    }

    /// The most memory that it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_empty(&self) -> bool {
        self.runs.iter().all(Option::is_none)
    }

    pub fn has_room(&self) -> bool {
        self.runs.iter().any(Option::is_none)
    }

    /// There must be room. Returns false for a soup that is too large to start.
    pub fn add(&mut self, number: u64, soup: &Snapshot) -> bool {
        let free = self.runs.iter().position(Option::is_none).expect("the batch has room");
        if soup.population() <= self.limits.population {
            self.runs[free] = self.fields[free].load(soup).map(|bounds| SoupRun::new(number, bounds));
        }
        self.runs[free].is_some()
    }

    /// Drops the soups that are running.
    pub fn clear(&mut self) {
        for (cells, run) in self.fields.iter_mut().zip(&mut self.runs) {
            if run.take().is_some() {
                cells.clear();
            }
        }
    }

    /// Advances every soup by a few generations. `describe` is asked about each shape that is new.
    pub fn advance(&mut self, describe: Describe<T>, ended: Ended<T>) -> Result<()> {
        for left in (0..STRIDE / HALO as u64).rev() {
            step(&self.kernel, self.states, &mut self.fields, &mut self.tape, left == 0);
            for (cells, run) in self.fields.iter_mut().zip(&mut self.runs) {
                run.iter_mut().for_each(|run| run.after_step(cells));
            }
        }
        for (cells, place) in self.fields.iter_mut().zip(&mut self.runs) {
            let Some(run) = place else { continue };
            match run.status(cells, &mut self.shapes, self.limits, describe)? {
                Status::Running => continue,
                Status::Settled(pieces) => {
                    cells.sleep();
                    ended(run.number, Some(&mut pieces.iter().map(|piece| &piece.shape.note)))?;
                }
                Status::Unusual => {
                    cells.clear();
                    ended(run.number, None)?;
                }
            }
            *place = None;
        }
        Ok(())
    }
}

/// Apart from the generic code, so that the kernels are compiled here, and once.
fn step(kernel: &Kernel, states: usize, soups: &mut [SoupField], tape: &mut Tape, is_counting: bool) {
    kernel.run(BatchStep { soups, tape, states, is_counting });
}
