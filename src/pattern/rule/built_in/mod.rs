//! The automata that need no rule file. Their states are numbered and coloured as in Golly.

mod hutton;
mod von_neumann;

use parlor_base::Result;

use super::colours::{DEAD, WHITE};
use super::tree::Builder;
use super::{LifeLike, Neighbourhood, Rule, RuleTree};

/// The automaton with this name, which is in lower case with only its letters and digits.
pub fn named(name: &str) -> Option<Result<RuleTree>> {
    Some(match name {
        "wireworld" => wireworld(),
        "jvn29" => von_neumann::jvn29(),
        "nobili32" | "jvn32" => von_neumann::nobili32(),
        "hutton32" | "modjvn32" => hutton::hutton32(),
        _ => return None,
    })
}

/// Brian Silverman's electrons, which run along wires.
fn wireworld() -> Result<RuleTree> {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    let tree = Builder::new(4, RuleTree::MOORE).summarised(
        "WireWorld",
        |heads: u8, _, state| heads + u8::from(state == HEAD),
        |heads, state| match (state, heads) {
            (HEAD, _) => TAIL,
            (WIRE, 1 | 2) => HEAD,
            (TAIL | WIRE, _) => WIRE,
            _ => 0,
        },
    )?;
    Ok(RuleTree { colours: vec![DEAD, [0, 128, 255], WHITE, [255, 128, 0]], ..tree })
}

impl Rule {
    /// `base` with LifeHistory's seven states. Odd ones are alive, 2 was once alive, and 3 to 5 are marked.
    /// 6 is a wall: nothing is born in it, and live cells die beside it.
    pub fn history(base: LifeLike) -> Result<Self> {
        const WALL: u8 = 6;
        let name = if base == LifeLike::LIFE { "LifeHistory".into() } else { format!("{base}History") };
        let neighbours = match base {
            LifeLike::Totalistic(counts) => counts.neighbourhood.mask(),
            LifeLike::Isotropic(_) => Neighbourhood::Moore.mask(),
        };
        let tree = Builder::new(7, RuleTree::MOORE).summarised(
            &name,
            |(block, by_wall): (usize, bool), place, state| {
                (
                    block | usize::from(state % 2) << place,
                    by_wall || state == WALL && neighbours >> place & 1 == 1,
                )
            },
            |&(block, by_wall), state| {
                let lives = if state % 2 == 0 {
                    base.next(block)
                } else {
                    !by_wall && base.next(block | LifeLike::CENTRE)
                };
                match (state, lives) {
                    (0 | 2, true) => 1,
                    (4, true) => 3,
                    (1, false) => 2,
                    (3 | 5, false) => 4,
                    _ => state,
                }
            },
        )?;
        let colours =
            vec![DEAD, [0, 255, 0], [0, 0, 128], [216, 255, 216], [255, 0, 0], [255, 255, 0], [96, 96, 96]];
        Ok(RuleTree { colours, ..tree }.into())
    }
}
