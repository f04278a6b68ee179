//! The names of well-known objects and starting patterns, which `names.txt` lists.

use std::ffi::CStr;

use parlor_base::{Error, Result};
use parlor_format::apgcode;
use parlor_pattern::Bitmap;
use parlor_text::quote;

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

/// The name as it is listed, and the cells in Life, of what `name` calls in any case, spacing and punctuation.
pub fn find(name: &str) -> Result<(&'static str, Bitmap)> {
    let wanted = letters(name);
    let Some((code, listed)) = all().find(|(_, listed)| letters(listed) == wanted) else {
        let unknown =
            |advice: &str| Error::argument(format!("no object is called {}; {advice}", quote(name)));
        return Err(match nearest(name) {
            Some(near) => unknown(&format!("try {}", quote(near))).with_setting("name", near),
            None => unknown("check the list of names"),
        });
    };
    Ok((listed, apgcode::decode(code.trim_start_matches("start_"))?))
}

/// The listed name that `name` is a slip for, or else the shortest that it is a part of.
pub fn nearest(name: &str) -> Option<&'static str> {
    const LONGEST: usize = 100;
    let wanted = Some(letters(name)).filter(|wanted| (3..=LONGEST).contains(&wanted.len()))?;
    let slips = list().map(|listed| (strsim::osa_distance(&letters(listed), &wanted), listed));
    let slip = slips.min_by_key(|slip| slip.0).filter(|slip| slip.0 <= (wanted.len() / 4).max(1));
    let words = || name.split(|letter: char| !letter.is_alphanumeric()).map(letters);
    let holding = list().filter(|listed| words().all(|word| letters(listed).contains(&word)));
    slip.map(|slip| slip.1).or_else(|| holding.min_by_key(|listed| listed.len()))
}

fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_finds_its_own_cells_in_any_case_and_spacing() {
        for name in list() {
            assert_eq!(find(&name.to_uppercase().replace([' ', '-'], "_")).unwrap().0, name);
            assert_eq!(list().filter(|other| *other == name).count(), 1, "{name}");
        }
        assert_eq!(find(" gosper  GliderGun").unwrap().1.population(), 36);
    }

    #[test]
    fn a_near_miss_suggests_the_name() {
        assert_eq!(find("pulsra").unwrap_err().message, "no object is called 'pulsra'; try 'pulsar'");
        assert_eq!(nearest("gosper gun"), Some("Gosper glider gun"));
        assert_eq!(["", "---", "results.rle"].map(nearest), [None; 3]);
    }
}
