//! Single objects: which cells make one, and what it is called.
//!
//! A `lineage` follows which cells have to do with each other: by their `sites` under a Life-like rule, and by their
//! `vicinity` under any other. A `survey` watches lineages to see which come back. To `classify` what does, it is cut
//! into `separate` objects, and each is given its `code`. On a bounded board, each is first `unroll`ed.

mod cell_set;
mod classify;
pub mod code;
mod isotropy;
mod lineage;
mod separate;
mod sites;
mod survey;
pub mod unroll;
mod vicinity;

pub use self::cell_set::CellSet;
pub use self::classify::{Classifier, NEEDS_BOARD, Objects, add};
pub use self::code::Label;
pub use self::isotropy::Isotropy;
pub use self::lineage::{Bond, Lineages};
pub use self::separate::separate;
pub use self::sites::Sites;
pub use self::survey::{Piece, Survey};
