//! The project as a whole: its rules, its manual and its packaging.

mod assignment_rules;
mod install;
mod manual;
#[path = "../support/mod.rs"]
mod support;
