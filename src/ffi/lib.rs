//! The C API: one file for each handle. Doc comments on public items become the header's.
//!
//! Handles are taken as `Option<&T>`, `Option<&mut T>` and `Option<Box<T>>`, and outputs as `Out<T>`. All are
//! nullable pointers to C, so `unsafe` is needed only for arrays, strings and callbacks.
#![allow(non_camel_case_types)]
#![allow(unsafe_code)] // The C boundary.

pub mod version;

pub mod status;

pub mod callback;
pub mod error;

pub mod options;
pub mod universe;
pub mod universe_facts;
pub mod write;

pub mod cells;
pub mod markings;
pub mod names;
pub mod operations;

pub mod building;
pub mod find;

pub mod gzip;

pub mod analysis;
pub mod picture;
pub mod report;
pub mod tally;

pub mod band;
pub mod band_output;

pub mod history;
pub mod view;

pub mod editor;

pub mod search;

pub mod yalda;

pub mod contest;

pub mod cards;
pub mod evening;

mod argument;
mod guard;
mod out;
