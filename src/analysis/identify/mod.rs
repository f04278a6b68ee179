//! What a pattern does in the end. `examine` finds its `fate`, and `identity` puts that into words.

mod ash;
mod chaos;
mod dynamics;
mod examine;
mod fate;
mod growth;
mod hints;
mod identity;
mod leaps;
mod meeting;
mod repeat;
mod settled;
mod source;
mod survey;

use num_bigint::{BigInt, BigUint};
use parlor_base::{Progress, Result};
use parlor_engine::Universe;
use parlor_pattern::{Board, Cells, Snapshot};

pub use self::ash::{Ash, Attempt, Verdict};
pub use self::examine::examine;
pub use self::fate::{Doubt, Effort, Examined, Fate, Request};
pub use self::growth::{Growth, Law};
use self::identity::Identity;
pub use self::meeting::Course;
pub use self::settled::lifespan;
pub use self::survey::{Bond, Piece, Survey};
use super::report::Report;
use super::run::World;

/// Runs a copy of `universe`.
pub fn identify(universe: &Universe, request: Request, progress: &mut Progress) -> Result<Report> {
    let subject = Subject::of(universe)?;
    let examined = progress.part(0.0, 0.9, |progress| subject.examine(request, progress))?;
    progress.part(0.9, 0.9, |progress| subject.report(&examined, request, progress))
}

/// The pattern that is analysed.
pub struct Subject {
    pub world: World,
    pub start: Snapshot,
    /// Where the (0, 0) of `start` really is. A ship that has flown beyond 64 bits is brought back to it.
    pub origin: [BigInt; 2],
    generation: BigUint,
}

impl Subject {
    pub fn of(universe: &Universe) -> Result<Self> {
        let (world, generation) = (World::of(universe), universe.generation().clone());
        let (cells, budget) = (universe.cells()?, world.budget());
        let is_tree = matches!(cells, Cells::Tree(_) | Cells::StateTree(_));
        let bounds = if is_tree && world.board == Board::Plane { cells.bounds()? } else { None };
        let [x, y] = bounds.map(|bounds| [bounds.x, bounds.y]).unwrap_or_default();
        let cells = match cells {
            Cells::Tree(tree) => Cells::Flat(tree.flatten((&x, &y), budget)?),
            Cells::StateTree(tree) => Cells::FlatStates(tree.flatten((&x, &y), budget)?),
            flat => flat,
        };
        let start = Snapshot::new(cells, &world.rule, world.board, &generation, budget)?;
        Ok(Self { world, start, origin: [x, y], generation })
    }

    pub fn examine(&self, request: Request, progress: &mut Progress) -> Result<Examined> {
        let effort = if request.is_soup { Effort::of_a_soup(request) } else { Effort::new(request) };
        examine(&self.world, &self.start, effort, progress)
    }

    pub fn report(&self, examined: &Examined, request: Request, progress: &mut Progress) -> Result<Report> {
        let identity = Identity::of(&self.world, &self.start, examined, progress)?;
        let mut facts = identity.facts(&self.generation);
        if request.dynamics
            && let Some((cells, motion)) = &identity.periodic
        {
            facts.extend(dynamics::dynamics(&self.world, cells, *motion, progress)?);
        }
        Ok(Report {
            answered: !matches!(examined.fate, Fate::Undecided { .. }),
            period: identity.period.unwrap_or_default(),
            displacement: identity.displacement.unwrap_or_default(),
            ..Report::new(facts)
        })
    }
}
