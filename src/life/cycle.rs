//! Finding where a sequence of generations repeats.
