//! The `counts` of the objects that patterns leave. What keeps `growing` is counted by the objects that are `lasting`.

mod counts;
mod growing;
mod lasting;

pub use self::counts::ObjectCounts;
pub use self::growing::{count_soup, unsettled};
