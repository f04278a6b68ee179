//! The `parlor_tally` handle: the census of a search of soups.
