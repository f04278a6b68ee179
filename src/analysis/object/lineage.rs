//! Stepping a pattern so as to learn which of its cells have to do with each other.
//!
//! Each starting cell founds a lineage. Lineages join into families when cells are neighbours, or share in a birth.
//! No rule here has B0, so every later cell belongs to one. A cell is whatever is not in state 0.

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Progress, Result, memory};
use parlor_pattern::Snapshot;

use super::sites::Sites;
use super::vicinity::Vicinity;
use crate::world::{Cell, Trial, World};

/// A lineage is known by the index of any starting cell in it.
pub type Tag = u32;

/// Ordered as cells are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tagged {
    pub y: i64,
    pub x: i64,
    pub tag: Tag,
    pub state: u8,
}

/// What this file and a survey hold for each live cell, generously.
const BYTES_A_CELL: u128 = 192;

/// A union-find forest.
pub struct Families(Vec<Tag>);

impl Families {
    /// The one tag that stands for all those joined to `tag`: the least.
    #[inline]
    pub fn head(&mut self, mut tag: Tag) -> Tag {
        while self.0[tag as usize] != tag {
            self.0[tag as usize] = self.0[self.0[tag as usize] as usize];
            tag = self.0[tag as usize];
        }
        tag
    }

    /// Returns whether they were apart.
    #[inline]
    pub fn join(&mut self, one: Tag, other: Tag) -> bool {
        let (one, other) = (self.head(one), self.head(other));
        self.0[one.max(other) as usize] = one.min(other);
        one != other
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self(memory::copied(&self.0)?))
    }
}

/// What makes cells one family.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bond {
    /// Sharing any neighbour. Families then provably do not act on each other.
    Contact,
    /// Being neighbours or parents. This tells apart the ships of a dense stream.
    Descent,
}

enum Stepper {
    Sites(Sites),
    /// An engine steps the cells, and whatever was in a new cell's vicinity is its parent.
    Engine(Box<Trial>, Vicinity),
}

pub struct Lineages {
    stepper: Stepper,
    budget: Budget,
    /// In reading order.
    pub cells: Vec<Tagged>,
    pub families: Families,
}

impl Lineages {
    pub fn new(world: &World, cells: &Snapshot) -> Result<Self> {
        check_room(world.budget(), cells.population())?;
        Self::in_families(world, cells, Families(memory::collected(0..cells.population() as Tag)?))
    }

    /// With the families that the same cells were found to have.
    pub fn in_families(world: &World, cells: &Snapshot, mut families: Families) -> Result<Self> {
        let stepper = match Sites::of(world) {
            Some(sites) => Stepper::Sites(sites),
            None => Stepper::Engine(Box::new(world.close_trial(cells)?), Vicinity::of(world)),
        };
        let tagged = |(tag, (x, y, state))| Tagged { y, x, tag: families.head(tag), state };
        let cells = memory::collected((0..).zip(cells.cells()).map(tagged))?;
        Ok(Self { stepper, budget: world.budget(), cells, families })
    }

    /// The cells without their tags.
    pub fn states(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells.iter().map(|cell| (cell.x, cell.y, cell.state))
    }

    /// The move along the `free` axes that turns `earlier` into these cells.
    pub fn shift_from(&self, earlier: &Snapshot, free: [bool; 2]) -> Option<(i64, i64)> {
        let places = self.cells.iter().map(|cell| (cell.x, cell.y));
        let has_same_states = || earlier.cells().zip(&self.cells).all(|(then, now)| then.2 == now.state);
        parlor_pattern::shift_between(free, earlier.places(), places).filter(|_| has_same_states())
    }

    /// Advances a generation. Each cell then has its family's head for a tag.
    pub fn step(&mut self, bond: Bond) -> Result<()> {
        check_room(self.budget, self.cells.len() as u64)?;
        let Self { cells, families, .. } = self;
        match &mut self.stepper {
            Stepper::Sites(sites) => sites.step(cells, families, |families, site| {
                if bond == Bond::Contact {
                    site.join_all(families);
                }
                Ok(())
            }),
            Stepper::Engine(trial, vicinity) => {
                let distance = if bond == Bond::Contact { 2 * vicinity.range } else { vicinity.range };
                vicinity.join_near(cells, distance, families);
                let mut next = next_generation(trial)?;
                for cell in &mut next {
                    let mut parent = None;
                    vicinity.for_each_near(cells, (cell.x, cell.y), vicinity.range, |tag| {
                        families.join(*parent.get_or_insert(tag), tag);
                    });
                    cell.tag = parent.expect("nothing is born in empty space");
                }
                next.iter_mut().for_each(|cell| cell.tag = families.head(cell.tag));
                *cells = next;
                Ok(())
            }
        }
    }

    /// `step`, for a caller that wants only the cells.
    pub fn advance(&mut self) -> Result<()> {
        let Stepper::Engine(trial, _) = &mut self.stepper else { return self.step(Bond::Descent) };
        check_room(self.budget, self.cells.len() as u64)?;
        self.cells = next_generation(trial)?;
        Ok(())
    }
}

/// With no tags yet.
fn next_generation(trial: &mut Trial) -> Result<Vec<Tagged>> {
    trial.advance(1, &mut Progress::none())?;
    memory::collected(trial.snapshot()?.cells().map(|(x, y, state)| Tagged { y, x, tag: 0, state }))
}

/// Makes something of the cells of each tag.
pub fn gather<T>(world: &World, mut cells: Vec<Tagged>, make: impl Fn(Tag, Snapshot) -> T) -> Result<Vec<T>> {
    cells.sort_unstable_by_key(|cell| (cell.tag, cell.y, cell.x));
    let mut made = Vec::new();
    for family in cells.chunk_by(|one, other| one.tag == other.tag) {
        let cells = world.snapshot(family.iter().map(|cell| (cell.x, cell.y, cell.state)))?;
        made.try_push(make(family[0].tag, cells))?;
    }
    Ok(made)
}

fn check_room(budget: Budget, population: u64) -> Result<()> {
    let too_many_tags = population > Tag::MAX.into();
    let bytes = if too_many_tags { u128::MAX } else { u128::from(population) * BYTES_A_CELL };
    budget.check(bytes, "telling the pattern's objects apart")
}
