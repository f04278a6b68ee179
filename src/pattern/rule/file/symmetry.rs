//! A table's neighbourhoods, and the symmetries that each may have.

use parlor_base::{Error, Result};
use parlor_text::quote;

/// Each with its neighbours' places in the block, in the order that a transition lists them: clockwise.
const NEIGHBOURHOODS: [(&str, &[usize]); 4] = [
    ("vonNeumann", &[1, 5, 7, 3]),
    ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0]),
    ("hexagonal", &[1, 5, 8, 7, 3, 0]),
    ("oneDimensional", &[3, 5]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableSymmetry {
    /// So many rotations, each with its mirror image or without.
    Turns(usize, bool),
    /// The neighbours may come in any order.
    Permute,
}

/// Each with the sizes of the neighbourhoods that may have it.
const SYMMETRIES: [(&str, TableSymmetry, &[usize]); 12] = [
    ("none", TableSymmetry::Turns(1, false), &[2, 4, 6, 8]),
    ("rotate2", TableSymmetry::Turns(2, false), &[6]),
    ("rotate3", TableSymmetry::Turns(3, false), &[6]),
    ("rotate4", TableSymmetry::Turns(4, false), &[4, 8]),
    ("rotate6", TableSymmetry::Turns(6, false), &[6]),
    ("rotate8", TableSymmetry::Turns(8, false), &[8]),
    ("rotate4reflect", TableSymmetry::Turns(4, true), &[4, 8]),
    ("rotate6reflect", TableSymmetry::Turns(6, true), &[6]),
    ("rotate8reflect", TableSymmetry::Turns(8, true), &[8]),
    ("reflect_horizontal", TableSymmetry::Turns(1, true), &[4, 8]),
    ("reflect", TableSymmetry::Turns(2, false), &[2]),
    ("permute", TableSymmetry::Permute, &[2, 4, 6, 8]),
];

fn choose<T>(what: &str, name: &str, choices: impl Iterator<Item = (&'static str, T)> + Clone) -> Result<T> {
    let chosen = choices.clone().find(|(known, _)| known.eq_ignore_ascii_case(name));
    chosen.map(|(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.map(|(known, _)| known).collect();
        Error::input(format!("{} is not {what}; use one of {}", quote(name), names.join(", ")))
    })
}

pub fn neighbourhood(name: &str) -> Result<&'static [usize]> {
    choose("a neighborhood", name, NEIGHBOURHOODS.into_iter())
}

impl TableSymmetry {
    pub fn named(name: &str, neighbours: usize) -> Result<Self> {
        let allowed = SYMMETRIES.into_iter().filter(|(.., sizes)| sizes.contains(&neighbours));
        choose("a symmetry of this neighborhood", name, allowed.map(|(name, symmetry, _)| (name, symmetry)))
    }

    /// For each image of a transition, which of its neighbours goes in each place. Permutations are not listed.
    pub fn images(self, neighbours: usize) -> Vec<Vec<usize>> {
        let (turns, mirrored) =
            if let Self::Turns(turns, mirrored) = self { (turns, mirrored) } else { (1, false) };
        let image = |index: usize| {
            let start = index % turns * neighbours / turns;
            let step = if index < turns { 1 } else { neighbours - 1 };
            (0..neighbours).map(|place| (start + place * step) % neighbours).collect()
        };
        (0..turns << usize::from(mirrored)).map(image).collect()
    }
}
