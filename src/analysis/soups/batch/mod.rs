//! Running the usual soups of a search, several at once.
//!
//! Nearly every soup stays small, settles soon, and leaves objects that have been seen before. Each runs on `strips`
//! of its own, and all of them `step` together. Its `watch` then cuts it into `pieces`, whose `shapes` are looked up.
//! This only saves time: a soup gets the census that it would get alone, or is handed back to be run alone.

mod patch;
mod pieces;
mod shapes;
mod step;
mod strips;
mod watch;

use parlor_base::{Progress, Result, memory};
use parlor_kernel::{Kernel, Simd};
use parlor_pattern::{Bitmap, Board};

use self::shapes::Shapes;
use self::step::{Step, Tape};
use self::strips::{HALO, Strips};
use self::watch::{STRIDE, Status, Watch};
use super::LONG_LIFE;
use crate::census::Objects;
use crate::identify::Effort;
use crate::run::World;

/// Enough to make the loops of a step long, and few enough for the fastest cache.
const SOUPS: usize = 8;
/// The most that the fields, the tape and the shapes hold.
pub const BYTES: usize = 12 << 20;

/// Is given a soup's number, and its objects unless it must be run alone.
pub type Ended<'a> = &'a mut dyn FnMut(u64, Option<Objects>) -> Result<()>;

pub struct Batch {
    kernel: Kernel,
    tape: Tape,
    fields: Vec<Strips>,
    /// For each field that has a soup.
    watches: Vec<Option<Watch>>,
    shapes: Shapes,
    /// A soup that has settled by this generation is not long-lived, and any limit leaves time to prove it alone.
    last: u64,
}

impl Batch {
    /// `None` off the plane, where memory is short, or under a cap on the population, which a batch does not watch.
    pub fn new(world: &World, effort: Effort, simd: Simd) -> Result<Option<Self>> {
        let is_fit = world.board == Board::Plane
            && world.budget().bytes() >= 2 * BYTES
            && effort.population == u64::MAX;
        let Some(rule) = world.rule.life_like().filter(|_| is_fit) else { return Ok(None) };
        Ok(Some(Self {
            kernel: Kernel::new(rule, simd),
            tape: Tape::new(SOUPS)?,
            fields: (0..SOUPS).map(|_| Strips::new()).collect::<Result<_>>()?,
            watches: memory::collected((0..SOUPS).map(|_| None))?,
            shapes: Shapes::new(world)?,
            last: (effort.generations / 2).saturating_sub(128).min(LONG_LIFE - 1),
        }))
    }

    pub fn is_empty(&self) -> bool {
        self.watches.iter().all(Option::is_none)
    }

    pub fn has_room(&self) -> bool {
        self.watches.iter().any(Option::is_none)
    }

    /// There must be room.
    pub fn add(&mut self, number: u64, soup: &Bitmap) {
        let free = self.watches.iter().position(Option::is_none).expect("the batch has room");
        self.watches[free] = Some(Watch::new(number, self.fields[free].load(soup)));
    }

    /// Drops the soups that are running.
    pub fn clear(&mut self) {
        for (cells, watch) in self.fields.iter_mut().zip(&mut self.watches) {
            if watch.take().is_some() {
                cells.rows.fill(0);
                cells.sleep();
            }
        }
    }

    /// Advances every soup by a few generations.
    pub fn advance(&mut self, progress: &mut Progress, ended: Ended) -> Result<()> {
        for left in (0..STRIDE / HALO as u64).rev() {
            self.kernel.run(Step { soups: &mut self.fields, tape: &mut self.tape, is_counting: left == 0 });
            for (cells, watch) in self.fields.iter_mut().zip(&mut self.watches) {
                watch.iter_mut().for_each(|watch| watch.after_step(cells));
            }
        }
        for (cells, place) in self.fields.iter_mut().zip(&mut self.watches) {
            let Some(watch) = place else { continue };
            let objects = match watch.status(cells, &mut self.shapes, self.last, progress)? {
                Status::Running => continue,
                Status::Settled(objects) => Some(objects),
                Status::Unusual => {
                    cells.rows.fill(0);
                    None
                }
            };
            cells.sleep();
            let number = watch.number;
            *place = None;
            ended(number, objects)?;
        }
        Ok(())
    }
}
