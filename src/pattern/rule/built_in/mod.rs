//! The automata that need no rule file. Their states are numbered and coloured as in Golly.

mod hutton;
mod von_neumann;

use parlor_base::Result;

use super::RuleTree;
use super::colours::{DEAD, WHITE};
use super::tree::Builder;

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
