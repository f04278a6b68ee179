//! The numbers by which C knows the kinds and the facts of a report.

use parlor_analysis::{Behaviour, Key};

/// What a pattern ends up doing. Later versions may add more.
pub type parlor_kind = i32;
/// For a report that is not about what a pattern does, and for NULL.
pub const PARLOR_KIND_NONE: parlor_kind = 0;
pub const PARLOR_KIND_UNDECIDED: parlor_kind = 1;
pub const PARLOR_KIND_EMPTY: parlor_kind = 2;
pub const PARLOR_KIND_STILL_LIFE: parlor_kind = 3;
pub const PARLOR_KIND_OSCILLATOR: parlor_kind = 4;
pub const PARLOR_KIND_SPACESHIP: parlor_kind = 5;
pub const PARLOR_KIND_ASH: parlor_kind = 6;
pub const PARLOR_KIND_GUN: parlor_kind = 7;
pub const PARLOR_KIND_PUFFER: parlor_kind = 8;
pub const PARLOR_KIND_LINEAR_GROWTH: parlor_kind = 9;
pub const PARLOR_KIND_BREEDER: parlor_kind = 10;

/// A fact of a report. The manual says what each means.
pub type parlor_key = i32;
/// What parlor_universe_identify finds.
pub const PARLOR_KEY_KIND: parlor_key = 0;
pub const PARLOR_KEY_NAME: parlor_key = 1;
pub const PARLOR_KEY_APGCODE: parlor_key = 2;
pub const PARLOR_KEY_PERIOD: parlor_key = 3;
pub const PARLOR_KEY_DISPLACEMENT: parlor_key = 4;
pub const PARLOR_KEY_SPEED: parlor_key = 5;
pub const PARLOR_KEY_EMITS: parlor_key = 6;
pub const PARLOR_KEY_SETTLES_AT: parlor_key = 7;
pub const PARLOR_KEY_POPULATION: parlor_key = 8;
pub const PARLOR_KEY_EXAMINED_TO: parlor_key = 9;
pub const PARLOR_KEY_EVIDENCE: parlor_key = 10;
/// What PARLOR_ANALYSE_DYNAMICS adds.
pub const PARLOR_KEY_HEAT: parlor_key = 11;
pub const PARLOR_KEY_VOLATILITY: parlor_key = 12;
pub const PARLOR_KEY_MOD: parlor_key = 13;
pub const PARLOR_KEY_LEAST_RULE: parlor_key = 14;
pub const PARLOR_KEY_GREATEST_RULE: parlor_key = 15;
pub const PARLOR_KEY_LEAST_ISOTROPIC_RULE: parlor_key = 16;
pub const PARLOR_KEY_GREATEST_ISOTROPIC_RULE: parlor_key = 17;
/// The generation that the occurrences of a census show.
pub const PARLOR_KEY_OBJECTS_AT: parlor_key = 18;
/// With the population, what parlor_universe_info gives.
pub const PARLOR_KEY_GENERATION: parlor_key = 19;
pub const PARLOR_KEY_BOUNDS: parlor_key = 20;
pub const PARLOR_KEY_RULE: parlor_key = 21;
pub const PARLOR_KEY_BOARD: parlor_key = 22;
/// With the rule and the board, what a search of soups has counted, and what it is.
pub const PARLOR_KEY_SOUPS: parlor_key = 23;
pub const PARLOR_KEY_FIRST_SEED: parlor_key = 24;
pub const PARLOR_KEY_DENSITY: parlor_key = 25;
pub const PARLOR_KEY_SYMMETRY: parlor_key = 26;
pub const PARLOR_KEY_LIMIT: parlor_key = 27;
pub const PARLOR_KEY_MAX_POPULATION: parlor_key = 28;

// The library's own values are cast to these, so none may be put in among them.
const _: () = assert!(Behaviour::Breeder as parlor_kind == PARLOR_KIND_BREEDER);
const _: () = assert!(Key::MaxPopulation as parlor_key == PARLOR_KEY_MAX_POPULATION);
