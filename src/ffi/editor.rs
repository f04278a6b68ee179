//! Stamps and selections.
