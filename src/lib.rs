//! Parlor's only public face is its C API, `include/parlor.h`. No Rust item is public.
#![deny(unsafe_code)]

mod budget;
mod cards;
mod error;
#[allow(unsafe_code)] // The C boundary.
mod ffi;
mod life;
mod memory;
mod parallel;
mod progress;
mod random;
mod script;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod yalda;
