//! The library as a C program meets it: its behaviour, its misuse, and the promise to keep its ABI.

mod abi;
mod callers;
mod declarations;
mod misuse;
mod ranges;
#[path = "../support/mod.rs"]
mod support;
