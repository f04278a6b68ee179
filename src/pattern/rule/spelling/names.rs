//! Rules that go by a name. Those with more states or range are from Mirek Wojtowicz's MCell.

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

/// A name without its punctuation.
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| !" -_&'’".contains(*c)).collect()
}

/// The spelling of the rule with this name, which is in lower case.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    let name = plain(name);
    NAMED.iter().find(|(names, _)| names.contains(&name.as_str())).map(|(_, spelling)| *spelling)
}
