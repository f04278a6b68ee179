//! The C API: one file for each handle. Doc comments on public items become the header's, and the groups of modules
//! below are its sections.
//!
//! Handles are taken as `Option<&T>`, `Option<&mut T>` and `Option<Box<T>>`, and outputs as `Out<T>`. All are
//! nullable pointers to C, so `unsafe` is needed only for arrays, strings and callbacks.
#![allow(non_camel_case_types)]
#![allow(unsafe_code)] // The C boundary.
#![allow(clippy::missing_safety_doc)] // The header opens with the contract that all its functions share.

// Versions, statuses, errors and callbacks
pub mod version;

pub mod status;

pub mod error;

pub mod callback;

// parlor_options: how patterns are read, run and drawn
pub mod options;

// parlor_universe: making one, running it and saving it
pub mod universe;
pub mod universe_facts;
pub mod write;

pub mod gzip;
pub mod names;
pub mod picture;

// parlor_universe: its cells, and patterns as values
pub mod cells;
pub mod markings;
pub mod operations;

pub mod building;
pub mod find;

// parlor_report: what a pattern does, and what it leaves
pub mod analysis;
pub mod report;
pub mod report_keys;

// parlor_tally: the census of many soups
pub mod tally;

// parlor_search: finding new patterns
pub mod search;

// parlor_band: one torus on several machines
pub mod band;
pub mod band_output;

// parlor_history: stepping back, undo and redo
pub mod history;

// parlor_view: a window that pans and zooms
pub mod view;

// parlor_editor: stamps and selections
pub mod editor;

// parlor_yalda_text and parlor_yalda_log: a verse and its shuffles
pub mod yalda;

// parlor_yalda_contest and parlor_yalda_results: a contest
pub mod contest;

// The card functions
pub mod cards;

// parlor_evening: an evening's hands
pub mod evening;

mod argument;
mod guard;
mod out;
