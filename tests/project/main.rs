//! The project as a whole: its rules, its manual and its packaging.

mod assignment_rules;
mod collisions;
mod install;
mod manual;
mod outside;
mod python;
#[path = "../support/mod.rs"]
mod support;
