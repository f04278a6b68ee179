//! Compressing what a caller writes.
