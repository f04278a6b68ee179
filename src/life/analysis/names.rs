//! The names of well-known objects and starting patterns, which `names.txt` lists.

const TABLE: &str = include_str!("names.txt");

/// Each code and its name.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

pub fn of_object(apgcode: &str) -> Option<&'static str> {
    all().find(|&(code, _)| code == apgcode).map(|(_, name)| name)
}

/// For a pattern that is not periodic, by the canonical spelling of its cells.
pub fn of_start(spelling: &str) -> Option<&'static str> {
    of_object(&format!("start_{spelling}"))
}
