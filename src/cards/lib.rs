//! The card games: rounds and hands as lists of integers, and an evening of Black Joe.

pub mod hand;
pub mod rounds;

mod command;
mod evening;
mod list;

pub use command::command;
pub use evening::Evening;
pub use list::parse_list;
