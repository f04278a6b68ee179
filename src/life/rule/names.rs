//! Rules that go by a name, and the families of those that Parlor does not run.

/// Each name is in lower case, with only its letters and digits.
const NAMED: [(&[&str], &str); 28] = [
    (&["life", "conway", "conwaylife", "conwayslife", "gameoflife", "conwaysgameoflife"], "B3/S23"),
    (&["2x2"], "B36/S125"),
    (&["34life"], "B34/S34"),
    (&["amoeba"], "B357/S1358"),
    (&["anneal"], "B4678/S35678"),
    (&["assimilation"], "B345/S4567"),
    (&["coagulations"], "B378/S235678"),
    (&["coral"], "B3/S45678"),
    (&["daynight", "dayandnight"], "B3678/S34678"),
    (&["diamoeba"], "B35678/S5678"),
    (&["dotlife"], "B3/S023"),
    (&["drylife"], "B37/S23"),
    (&["eightlife"], "B3/S238"),
    (&["fredkin"], "B1357/S02468"),
    (&["gnarl"], "B1/S1"),
    (&["highlife"], "B36/S23"),
    (&["honeylife"], "B38/S238"),
    (&["lifewithoutdeath", "flakes"], "B3/S012345678"),
    (&["livefreeordie"], "B2/S0"),
    (&["longlife"], "B345/S5"),
    (&["maze"], "B3/S12345"),
    (&["mazectric"], "B3/S1234"),
    (&["morley", "move"], "B368/S245"),
    (&["pedestrianlife"], "B38/S23"),
    (&["replicator"], "B1357/S1357"),
    (&["seeds"], "B2/S"),
    (&["serviettes", "persianrug"], "B234/S"),
    (&["tlife"], "B3/S2-i34q"),
];

fn plain(name: &str) -> String {
    name.chars().filter(|c| !" -_&'’".contains(*c)).collect()
}

/// The B/S spelling of the rule with this name, which is in lower case.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    let name = plain(name);
    NAMED.iter().find(|(names, _)| names.contains(&name.as_str())).map(|(_, spelling)| *spelling)
}

/// What kind of rule the lower-case `text` is, if it is one that Parlor does not run.
pub fn family_of(text: &str) -> Option<&'static str> {
    let numbered = |letter| text.strip_prefix(letter).is_some_and(|rest: &str| rest.starts_with(DIGITS));
    let name = plain(text);
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    Some(if numbered('r') && text.contains(',') || text.split(',').count() == 5 {
        "a Larger than Life rule"
    } else if numbered('w') && text[1..].chars().all(|c| c.is_ascii_digit()) {
        "one of Wolfram's one-dimensional rules"
    } else if text.starts_with("map") && text.len() > 8 {
        "a non-isotropic MAP rule"
    } else if is_generations(text) || has(&["briansbrain", "starwars"]) {
        "a Generations rule"
    } else if has(&["margolus"]) || text.starts_with("ms,d") {
        "a Margolus rule"
    } else if has(&["turmite", "langtonsant"]) {
        "a turmite's rule table"
    } else if has(&["wireworld", "loop", "jvn", "nobili", "hutton", "codd", "banks", "devore"]) {
        "a rule table with states of its own"
    } else {
        return None;
    })
}

const DIGITS: [char; 10] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'];

/// As in `345/2/4`, `B2/S345/C4` and `g4b2s345`.
fn is_generations(text: &str) -> bool {
    let states = |part: &str| part.trim_start_matches(['c', 'g']).starts_with(DIGITS);
    text.splitn(3, '/').nth(2).is_some_and(states) || text.starts_with('g') && states(text)
}
