//! What becomes of a pattern, and how that is found out.
//!
//! `examine` steps a pattern and keeps its population at each generation. At generations that grow by half each time,
//! it takes `hints` from those. If they seem calm, it tries to prove that all is `ash`, or that the whole will
//! `repeat`. If they keep to a law of `growth`, it checks that far ahead and looks for the `source`. If they only rise,
//! it `leaps` ahead to look for a breeder, unless it sees `chaos`. It gives up when its `effort` is spent.

mod ash;
mod chaos;
mod effort;
mod examine;
mod growth;
mod hints;
mod leaps;
pub mod repeat;
pub mod settled;
mod source;

use parlor_pattern::{Motion, Snapshot};

pub use self::ash::Ash;
pub use self::effort::{Effort, Request};
pub use self::examine::examine;
pub use self::growth::{Growth, Law};
pub use self::leaps::{PERCENT, Trend};
pub use self::source::Source;
use crate::report::Behaviour;

pub enum Fate {
    Settles(Ash),
    /// A pattern that cannot be cut into objects comes back whole. `cells` are of `generation`.
    Repeats {
        cells: Snapshot,
        motion: Motion,
        generation: u64,
    },
    /// The law held up to `checked_to`. A breeder has no `source`, nor has growth whose source was not told.
    Grows {
        law: Law,
        source: Option<Box<Source>>,
        checked_to: u64,
    },
    /// A breeder with no law that could be found.
    Breeds(Trend),
    Undecided {
        examined_to: u64,
        doubt: Doubt,
    },
}

impl Fate {
    /// Whatever settles or repeats counts as ash here.
    pub fn behaviour(&self) -> Behaviour {
        match self {
            Self::Settles(_) | Self::Repeats { .. } => Behaviour::Ash,
            Self::Grows { source: Some(source), .. } if source.gun_period.is_some() => Behaviour::Gun,
            Self::Grows { source: Some(_), .. } => Behaviour::Puffer,
            Self::Grows { law: Law { growth: Growth::Linear, .. }, .. } => Behaviour::LinearGrowth,
            Self::Grows { .. } | Self::Breeds(_) => Behaviour::Breeder,
            Self::Undecided { .. } => Behaviour::Undecided,
        }
    }
}

/// What was known on giving up.
pub enum Doubt {
    NoPattern,
    MayMeet(u64),
    /// Linear growth, from no source that could be told.
    Source(Law),
    /// The population has this period, and the cells were not seen to repeat.
    Unrepeated(u64),
    /// The population passed the caller's cap, which is this.
    TooLarge(u64),
    /// It explodes into chaos.
    Chaos,
}

pub struct Examined {
    pub fate: Fate,
    /// At each generation from 0, on an endless board.
    pub populations: Vec<u64>,
    /// A few of the latest generations that were looked at, oldest first, to save running it all again.
    pub checkpoints: Vec<(u64, Snapshot)>,
}
