//! Rules that go by a name: the best known, which nothing replaces, and then LifeViewer's, which a rule file may.
//! Of the first, those with more states or range are from Mirek Wojtowicz's MCell.

use parlor_base::{Error, Kind, Result};
use parlor_text::quote;

use super::ParsedRule;
use crate::rule::Rule;

/// A name, a tab and a rule on each line.
const LIFEVIEWER: &str = include_str!("names.tsv");

/// These are other rules in LifeViewer than in `NAMED`. Golly knows neither, so a file means LifeViewer's.
const DISPUTED: [&str; 2] = ["Bugs", "Majority"];

/// Each name is in lower case, with only its letters and digits.
const NAMED: &[(&[&str], &str)] = &[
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
    (&["leaplife"], "B2n3/S23-q"),
    (&["justfriends"], "B2-a/S12"),
    (&["antilife"], "B0123478/S01234678"),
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
    (&["banners"], "2367/3457/5"),
    (&["belzhab"], "23/23/8"),
    (&["bloomerang"], "234/34678/24"),
    (&["bombers"], "345/24/25"),
    (&["brain6"], "6/246/3"),
    (&["briansbrain"], "/2/3"),
    (&["burst"], "0235678/3468/9"),
    (&["caterpillars"], "124567/378/4"),
    (&["cooties"], "23/2/8"),
    (&["ebbflow", "ebbandflow"], "012478/36/18"),
    (&["faders"], "2/2/25"),
    (&["fireworks"], "2/13/21"),
    (&["frogs"], "12/34/3"),
    (&["lava"], "12345/45678/8"),
    (&["lines"], "012345/458/3"),
    (&["nova"], "45678/2478/25"),
    (&["prairieonfire"], "345/34/6"),
    (&["rainzha"], "2/23/8"),
    (&["sedimental"], "45678/25678/4"),
    (&["spirals"], "2/234/5"),
    (&["starwars"], "345/2/4"),
    (&["sticks"], "3456/2/6"),
    (&["swirl"], "23/34/8"),
    (&["transers"], "345/26/5"),
    (&["xtasy"], "1456/2356/16"),
    (&["bosco", "boscosrule", "bugs"], "R5,C0,M1,S34..58,B34..45,NM"),
    (&["bugsmovie"], "R10,C0,M1,S123..212,B123..170,NM"),
    (&["globe"], "R8,C0,M0,S163..223,B74..252,NM"),
    (&["majority"], "R4,C0,M1,S41..81,B41..81,NM"),
    (&["majorly"], "R7,C0,M1,S113..225,B113..225,NM"),
    (&["modernart"], "R10,C255,M1,S2..3,B3..3,NM"),
    (&["waffle"], "R7,C0,M1,S100..200,B75..170,NM"),
];

/// A name without the punctuation within it. A sign at its end counts, as in `Conway--`.
pub fn plain(name: &str) -> String {
    let (words, signs) = name.split_at(name.trim_end_matches('-').len());
    words.chars().filter(|c| !" -_&'’".contains(*c)).chain(signs.chars()).collect()
}

/// The spelling of the rule with this name, which is in lower case.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    let name = plain(name);
    NAMED.iter().find(|(names, _)| names.contains(&name.as_str())).map(|(_, spelling)| *spelling)
}

/// A few of LifeViewer's names differ only in case or spacing, so the nearest is taken.
fn lifeviewer_spelling(name: &str) -> Option<&'static str> {
    let named = LIFEVIEWER.lines().filter_map(|line| line.split_once('\t'));
    let loose = |name: &str| plain(&name.to_lowercase());
    let found = named.clone().find(|&(known, _)| known == name);
    let found = found.or_else(|| named.clone().find(|(known, _)| known.eq_ignore_ascii_case(name)));
    let wanted = loose(name);
    found.or_else(|| named.clone().find(|(known, _)| loose(known) == wanted)).map(|(_, spelling)| spelling)
}

/// `text` as one of LifeViewer's names, and the rule that it stands for with whatever followed the name.
fn respelled(text: &str) -> Option<(&str, String)> {
    // One name has a colon of its own.
    let names = [text, text.rsplit_once(':').map_or(text, |(name, _)| name)];
    let endings = ["", "History", "Super", "Investigator"];
    names.into_iter().flat_map(|name| endings.map(|ending| (name, ending))).find_map(|(whole, ending)| {
        let (name, end) = whole.split_at_checked(whole.len().checked_sub(ending.len())?)?;
        let spelling = lifeviewer_spelling(name.trim()).filter(|_| end.eq_ignore_ascii_case(ending))?;
        Some((name.trim(), format!("{spelling}{}", &text[name.len()..])))
    })
}

impl Rule {
    /// As `parse_with`, and failing that by LifeViewer's names. `is_in_file` says that a pattern file gave `text`.
    pub fn parse_named(
        text: &str,
        is_in_file: bool,
        find: &mut dyn FnMut(&str) -> Result<Option<Vec<u8>>>,
    ) -> Result<ParsedRule> {
        let text = text.trim();
        let mut has_file = false;
        let own = Self::parse_with(text, &mut |name| find(name).inspect(|file| has_file = file.is_some()));
        let opens_with =
            |name: &&str| text.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name));
        let gives_way = match &own {
            Ok(_) => is_in_file && DISPUTED.iter().any(opens_with),
            Err(error) => matches!(error.kind, Kind::Input | Kind::Unsupported),
        };
        let Some((name, spelling)) = (gives_way && !has_file).then(|| respelled(text)).flatten() else {
            return own;
        };
        Self::parse(&spelling).map_err(|error| {
            match Self::parse(spelling.split(':').next().unwrap_or_default()) {
                Ok(_) => error,
                Err(_) => {
                    let (name, spelling) = (quote(name), quote(&spelling));
                    let message = format!(
                        "the rule {name} is {spelling} in LifeViewer, which Parlor does not run; \
                     if it has a .rule file, give its folder"
                    );
                    Error::new(Kind::Unsupported, message).with_option("rules")
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(text: &str, is_in_file: bool) -> Result<ParsedRule> {
        Rule::parse_named(text, is_in_file, &mut |_| Ok(None))
    }

    #[test]
    fn each_of_lifeviewers_names_gives_its_rule_or_says_what_that_is() {
        for (name, spelling) in LIFEVIEWER.lines().filter_map(|line| line.split_once('\t')) {
            match (named(name, true), Rule::parse(spelling)) {
                // These two are spelled otherwise here, and count the same cells.
                (Ok(_), Ok(_)) if ["Globe", "Majorly"].contains(&name) => {}
                (Ok(found), Ok(meant)) => assert_eq!(found, meant, "{name}"),
                (Err(error), Err(_)) => assert!(error.message.contains("in LifeViewer"), "{error}"),
                (found, meant) => panic!("{name} gives {found:?}, and not {meant:?}"),
            }
        }
    }

    #[test]
    fn a_name_is_read_with_what_follows_it_and_by_who_could_have_meant_it() {
        for (text, is_in_file, meant) in [
            ("Conway--", false, "B3/S2-ei3"),
            ("conway++:T9,9", false, "B3/S234c:T9,9"),
            ("StarTrekHistory", true, "B3/S0248History"),
            ("Bugs", true, "B3567/S15678"),
            ("Bugs", false, "R5,C0,M1,S34..58,B34..45,NM"),
            ("majority:P20,20", true, "B45678/S5678:P20,20"),
        ] {
            assert_eq!(named(text, is_in_file).unwrap(), Rule::parse(meant).unwrap(), "{text}");
        }
        assert!(named("Life-", false).is_err());
        let table = b"n_states:3\nneighborhood:Moore\nsymmetries:none";
        let own = Rule::parse_named("Snowflakes", true, &mut |_| Ok(Some(table.into())));
        assert_eq!(own.unwrap().rule.states(), 3);
    }
}
