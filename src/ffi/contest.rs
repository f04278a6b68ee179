//! Yalda contests: a roster's puzzles, and its answers.
