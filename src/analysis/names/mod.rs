//! The names of well-known objects and starting patterns, which `names.txt` lists. A report or a census
//! calls things by these. `lexicon` opens them, and many more.

use std::ffi::CStr;

const TABLE: &str = include_str!("names.txt");

/// The table with each line ended by a NUL, for C.
static TERMINATED: [u8; TABLE.len()] = {
    let mut bytes = [0; TABLE.len()];
    let mut at = 0;
    while at < bytes.len() {
        bytes[at] = if TABLE.as_bytes()[at] == b'\n' { 0 } else { TABLE.as_bytes()[at] };
        at += 1;
    }
    bytes
};

/// One of the names of `list`, for C.
pub fn terminated(name: &str) -> &'static CStr {
    let start = memchr::memmem::find(TABLE.as_bytes(), format!(" {name}\n").as_bytes());
    start.and_then(|at| CStr::from_bytes_until_nul(&TERMINATED[at + 1..]).ok()).unwrap_or_default()
}

/// Each code that spells cells, and its name. A name has several codes if it is known in several phases.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().filter(|line| !line.starts_with(['#', 'y'])).filter_map(|line| line.split_once(' '))
}

/// Each name once.
pub fn list() -> impl Iterator<Item = &'static str> {
    let mut last = "";
    all().map(|(_, name)| name).filter(move |name| std::mem::replace(&mut last, name) != *name)
}

pub fn of_object(apgcode: &str) -> Option<&'static str> {
    let line = format!("\n{apgcode} ");
    TABLE[memchr::memmem::find(TABLE.as_bytes(), line.as_bytes())? + line.len()..].lines().next()
}

/// For a pattern that is not periodic, by the canonical spelling of its cells.
pub fn of_start(spelling: &str) -> Option<&'static str> {
    of_object(&format!("start_{spelling}"))
}
