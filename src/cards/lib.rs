//! The card games: rounds and hands as lists of integers, and an evening of Black Joe.
//!
//! - [`rounds`] and [`hand`] have the functions of the Card Games exercise. They take any integers, and compare
//!   means as exact fractions.
//! - [`parse_list`] reads a list as it is typed, and [`command`] a command's name.
//! - An [`Evening`] is read from a file of hands. It knows the bonus hands, the best hand and who won.

pub mod hand;
pub mod rounds;

mod command;
mod evening;
mod list;

pub use command::command;
pub use evening::Evening;
pub use list::parse_list;
