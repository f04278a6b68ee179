//! Cutting a board into bands of rows.

use std::ops::Range;

use parlor_base::{Error, Result};

/// One of `count` bands, from 0 at the top. Their heights differ by at most a row.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub fn new(index: usize, count: usize) -> Result<Self> {
        if index >= count {
            return Err(Error::argument(format!(
                "there is no band {index} among {count}; they count from 0"
            )));
        }
        Ok(Self { index, count })
    }

    /// Its rows on a board of `height`, counted from the top.
    pub fn rows(self, height: i64) -> Range<i64> {
        let start = |index: usize| (height as u128 * index as u128 / self.count as u128) as i64;
        start(self.index)..start(self.index + 1)
    }
}
