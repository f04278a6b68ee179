//! The commands' names, and those that the exercise's tracks give the same functions.

use std::ffi::CStr;

use parlor_base::{Error, Result};
use parlor_text::quote;

/// Each command, and its name in the Python track.
const COMMANDS: [(&CStr, &str); 8] = [
    (c"rounds", "get-rounds"),
    (c"concat-rounds", "concatenate-rounds"),
    (c"contains-round", "list-contains-round"),
    (c"card-average", "card-average"),
    (c"approx-average", "approx-average-is-average"),
    (c"average-even-odd", "average-even-is-average-odd"),
    (c"maybe-double-last", "maybe-double-last"),
    (c"track", "track"),
];

/// The least share of pairs of letters that a slip has in common with the command to suggest.
const NEAR: f64 = 0.4;

/// `_` may stand for `-`, and Clojure's `?` may follow.
pub fn command(typed: &[u8]) -> Result<&'static CStr> {
    let name = String::from_utf8_lossy(typed).trim_end_matches('?').replace('_', "-");
    let names =
        || COMMANDS.iter().flat_map(|&(own, other)| [(own, own.to_str().unwrap_or(other)), (own, other)]);
    if let Some((command, _)) = names().find(|&(_, known)| known == name) {
        return Ok(command);
    }
    let name = String::from_iter(name.chars().take(64).flat_map(char::to_lowercase));
    let likeness =
        |known| strsim::sorensen_dice(&name, known).max(strsim::normalized_damerau_levenshtein(&name, known));
    let nearest =
        names().map(|(command, known)| (likeness(known), command)).max_by(|a, b| a.0.total_cmp(&b.0));
    let advice = match nearest.filter(|&(likeness, _)| likeness > NEAR) {
        Some((_, command)) => format!("did you mean {}?", command.to_string_lossy()),
        None => format!("use one of {}", COMMANDS.map(|(command, _)| command.to_string_lossy()).join(", ")),
    };
    Err(Error::input(format!("unknown command {}; {advice}", quote(typed))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_the_nearest_command_and_anything_else_the_list() {
        for (typed, advice) in [
            ("average", "did you mean card-average?"),
            ("trakc", "did you mean track?"),
            ("get_round", "did you mean rounds?"),
            ("concat", "did you mean concat-rounds?"),
            ("even-odd", "did you mean average-even-odd?"),
            ("shuffle", "use one of rounds, concat-rounds,"),
        ] {
            assert!(command(typed.as_bytes()).unwrap_err().message.contains(advice), "{typed}");
        }
    }
}
