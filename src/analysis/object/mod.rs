//! Single objects of a two-state rule: which cells make one, and what it is called.

pub mod code;
pub mod lineage;
mod separate;
pub mod symmetry;
pub mod unroll;

pub use self::separate::separate;
