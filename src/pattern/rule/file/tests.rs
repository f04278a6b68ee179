use std::collections::HashMap;

use parlor_base::Random;

use super::*;
use crate::rule::Rule;

pub fn below(random: &mut Random, limit: usize) -> usize {
    random.word() as usize % limit
}

const MOORE: &[usize] = &[1, 2, 5, 8, 7, 6, 3, 0];
const HEXAGONAL: &[usize] = &[1, 5, 8, 7, 3, 0];
const VON_NEUMANN: &[usize] = &[1, 5, 7, 3];

/// Each neighbourhood with its symmetries.
const KINDS: [(&str, &[usize], &str); 4] = [
    ("Moore", MOORE, "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"),
    ("vonNeumann", VON_NEUMANN, "none rotate4 rotate4reflect reflect_horizontal permute"),
    ("hexagonal", HEXAGONAL, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
    ("oneDimensional", &[3, 5], "none reflect permute"),
];

const VARIABLES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// A random table, which can also be run straight from its definition.
pub struct RandomTable {
    states: usize,
    neighbourhood: &'static str,
    places: &'static [usize],
    symmetry: &'static str,
    variables: HashMap<String, Vec<u8>>,
    transitions: Vec<Vec<String>>,
}

impl RandomTable {
    /// One with each symmetry of each neighbourhood.
    pub fn of_each_kind(random: &mut Random) -> Vec<Self> {
        let kinds =
            KINDS.into_iter().flat_map(|kind| kind.2.split(' ').map(move |symmetry| (kind, symmetry)));
        kinds.map(|((name, places, _), symmetry)| Self::new(name, places, symmetry, random)).collect()
    }

    fn new(
        neighbourhood: &'static str,
        places: &'static [usize],
        symmetry: &'static str,
        random: &mut Random,
    ) -> Self {
        let states = 2 + below(random, 3);
        let mut pick = |limit| below(random, limit);
        let variables = VARIABLES.map(|name| {
            let first = pick(states);
            (
                name.to_string(),
                (first..first + 1 + pick(states + 1).min(states - 1))
                    .map(|state| (state % states) as u8)
                    .collect(),
            )
        });
        let mut transitions = Vec::new();
        for _ in 0..4 + pick(20) {
            let mut entries = Vec::new();
            for _ in 0..=places.len() {
                entries.push(if pick(4) == 0 { pick(states).to_string() } else { VARIABLES[pick(8)].into() });
            }
            entries.push(if pick(2) == 0 {
                pick(states).to_string()
            } else {
                entries[pick(entries.len())].clone()
            });
            transitions.push(entries);
        }
        // Empty space stays empty, as bgolly needs.
        transitions.insert(0, vec!["0".into(); places.len() + 2]);
        Self { states, neighbourhood, places, symmetry, variables: variables.into(), transitions }
    }

    pub fn text(&self) -> String {
        let Self { states, neighbourhood, symmetry, .. } = self;
        let mut text = format!(
            "@RULE Test\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
        );
        for name in VARIABLES {
            let values: Vec<_> = self.variables[name].iter().map(u8::to_string).collect();
            text += &format!("var {name}={{{}}}\n", values.join(","));
        }
        self.transitions.iter().fold(text, |text, entries| text + &entries.join(",") + "\n")
    }

    /// The neighbours in every order that the symmetry allows.
    fn orders(&self, ring: Vec<u8>) -> Vec<Vec<u8>> {
        let turns = self.symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
        let mut orders = vec![ring];
        let mut done = 0;
        while let Some(order) = orders.get(done).cloned() {
            let (mut turned, mut other) = (order.clone(), order.clone());
            match self.symmetry {
                "permute" | "reflect" => other.swap(0, 1),
                name if name.contains("reflect") => other[1..].reverse(),
                _ => {}
            }
            turned.rotate_left(if self.symmetry == "permute" { 1 } else { order.len() / turns });
            for new in [turned, other] {
                if !orders.contains(&new) {
                    orders.push(new);
                }
            }
            done += 1;
        }
        orders
    }

    /// What the first transition to match may give. There can be several answers, if it matches in several ways.
    fn answers(&self, block: [u8; 9]) -> Vec<u8> {
        let orders = self.orders(self.places.iter().map(|&place| block[place]).collect());
        let answer = |entries: &[String], order: &[u8]| {
            let mut values = HashMap::new();
            for (entry, &state) in entries.iter().zip([block[4]].iter().chain(order)) {
                let fits = match self.variables.get(entry) {
                    Some(allowed) => {
                        allowed.contains(&state) && *values.entry(entry).or_insert(state) == state
                    }
                    None => entry.parse() == Ok(state),
                };
                fits.then_some(())?;
            }
            let output = entries.last()?;
            values.get(output).copied().or(output.parse().ok())
        };
        let all = |entries: &Vec<String>| orders.iter().filter_map(|order| answer(entries, order)).collect();
        self.transitions.iter().map(all).find(|found: &Vec<u8>| !found.is_empty()).unwrap_or(vec![block[4]])
    }
}

#[test]
fn random_tables_give_what_their_definitions_do() {
    let mut random = Random::new(1);
    for table in (0..3).flat_map(|_| RandomTable::of_each_kind(&mut random)).collect::<Vec<_>>() {
        let [tree, matched] =
            [usize::MAX, 0].map(|steps| read_sections("Test", &table.text(), steps).unwrap().unwrap());
        assert!(tree.matcher.is_none() && matched.matcher.is_some());
        for _ in 0..if table.symmetry == "permute" { 40 } else { 300 } {
            let block = [(); 9].map(|()| below(&mut random, table.states) as u8);
            assert!(table.answers(block).contains(&tree.next(block)), "{block:?} in\n{}", table.text());
            // The second answer is from the cache.
            let answers = [matched.next(block), matched.next(block)];
            assert_eq!(answers, [tree.next(block); 2], "{block:?} in\n{}", table.text());
        }
    }
}

const HEAD: &str = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
/// Each cell copies the one above.
const TREE: &str = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n\
                    1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";

fn tree(text: impl AsRef<[u8]>) -> RuleTree {
    read("Test", text.as_ref()).unwrap()
}

#[test]
fn a_tree_asks_about_the_north_first() {
    assert_eq!(
        [[0, 1, 0, 0, 0, 0, 0, 0, 0], [1, 0, 1, 1, 1, 1, 1, 1, 1]].map(|block| tree(TREE).next(block)),
        [1, 0]
    );
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let text = format!("{HEAD}0,1,0,0,2,1\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [b"@RULE Test\nby Ren\xe9\n", text.as_bytes()].concat();
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " # note\n\n\t"),
        text.replace(',', ""),
        text.replace(',', " , ").replace(':', " : "),
        text.replace("bor", "bour").to_uppercase(),
        format!("\u{feff}{text}@ICONS\nXPM\n@TREE\nnonsense"),
    ];
    assert_eq!(tree(&text).next([0, 2, 0, 0, 0, 1, 0, 0, 0]), 1);
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin]) {
        assert_eq!(tree(&bytes), tree(&text), "{}", quote(&bytes));
    }
}

#[test]
fn colours_come_by_state_or_as_a_gradient() {
    assert_eq!(tree(HEAD).colours, [[48; 3], [255, 0, 0], [255, 255, 0]]);
    let text =
        format!("{}@COLORS\n0 0 255  255 0 0 blue to red\n0 1 2 3 dark\n9 1 1 1\n", HEAD.replace('3', "4"));
    assert_eq!(tree(text).colours, [[1, 2, 3], [0, 0, 255], [128, 0, 128], [255, 0, 0]]);
}

#[test]
fn a_fault_is_told_with_its_file_and_line() {
    for (text, line, cause) in [
        (format!("{HEAD}0,1,0,0,3,1"), 6, "no state 3"),
        (format!("{HEAD}\n0,1,0,0,x,1"), 7, "'x' is not"),
        (format!("{HEAD}0,1,0,0,1"), 6, "6 entries"),
        (format!("{HEAD}01001"), 6, "6 entries"),
        (format!("{HEAD}var a={{}}"), 6, "no states"),
        (format!("{HEAD}var a={{0,1}}\n0,0,0,0,1,a"), 7, "no one value"),
        (HEAD.replace("rotate4", "rotate8"), 5, "rotate4reflect"),
        (HEAD.replace("vonNeumann", "Margolus"), 4, "'Margolus'"),
        (HEAD.replace('3', "257"), 3, "2 to 256"),
        (HEAD.replace("n_states:3\n", ""), 2, "n_states is not set"),
        (TREE.replace("1 1 1", "1 1 2"), 7, "no state 2"),
        (TREE.replace("3 3 3", "3 3 1"), 11, "level 2"),
        (TREE.replace("3 3 3", "3 3"), 11, "not a node"),
        (TREE.replace("5 6 7\n", ""), 2, "8 nodes"),
        (TREE.replace("5 6 7", "1 0 1"), 2, "no root"),
    ] {
        let error = read("Test", text.as_bytes()).unwrap_err();
        assert!(error.message.starts_with(&format!("in 'Test.rule', line {line}: ")), "{error}");
        assert!(error.message.contains(cause) && error.kind == Kind::Input && error.line == 0, "{error}");
    }
}

/// A Moore table of 256 states, in which each of `VARIABLES` is any state.
fn wide(symmetry: &str, transitions: &str) -> Result<RuleTree> {
    let all: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variables = VARIABLES.map(|name| format!("var {name}={{{}}}\n", all.join(","))).concat();
    let text =
        format!("@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:{symmetry}\n{variables}{transitions}");
    read("Test", text.as_bytes())
}

#[test]
fn permute_does_not_list_the_orders() {
    let transitions: String =
        (0..100).map(|first| format!("0,{first},101,102,103,104,105,106,107,{first}\n")).collect();
    let tree = wide("permute", &transitions).unwrap();
    assert_eq!(tree.next([107, 103, 42, 101, 0, 106, 102, 105, 104]), 42);
    assert_eq!(tree.next([107, 103, 42, 101, 0, 106, 102, 105, 105]), 0);
}

#[test]
fn bound_variables_are_not_written_out() {
    let pairs = wide("none", "a,a,b,b,c,c,d,d,e,e").unwrap();
    assert_eq!([pairs.next([9, 7, 1, 3, 7, 1, 3, 2, 2]), pairs.next([9, 7, 1, 3, 7, 1, 3, 2, 4])], [9, 7]);
    let twins = wide("permute", "0,a,a,b,b,c,c,d,e,a").unwrap();
    assert_eq!(
        [twins.next([9, 200, 5, 9, 0, 5, 1, 2, 200]), twins.next([9, 200, 5, 9, 0, 5, 1, 2, 3])],
        [200, 0]
    );
}

#[test]
fn a_table_that_keeps_meeting_new_neighbourhoods_gets_its_tree_if_memory_allows() {
    let text = format!("{}0,1,0,0,2,1", HEAD.replace('3', "99"));
    for (bytes, gets_tree) in [(1 << 30, true), (1 << 10, false)] {
        let rule = read_sections("Test", &text, 0).unwrap().unwrap();
        rule.matcher.as_ref().unwrap().allow(parlor_base::Budget::new(bytes));
        for count in 0..1 << 18 {
            let [north, west, east] = [0, 6, 12].map(|shift| (count >> shift & 63) as u8);
            assert_eq!(rule.next([0, north, 0, west, 7, east, 0, 0, 0]), 7);
        }
        assert_eq!(rule.fastest().matcher.is_none(), gets_tree);
        assert_eq!(rule.fastest().next([0, 2, 0, 0, 0, 1, 0, 0, 0]), 1);
    }
}

#[test]
fn the_slips_that_golly_passes_over_change_nothing() {
    for slip in [
        "0,1,0,0,2,1,2",
        "0,1,0,0,2,1 a birth",
        "0100212",
        "010021 a birth",
        "0,1,0,0,2,1;",
        "var t = {1]\n0,1,0,0,2,t",
        "symmetries:none\nn_states:3 in all\n0,1,0,0,2,1\nsymmetries:rotate4",
    ] {
        assert_eq!(tree(format!("{HEAD}{slip}")), tree(format!("{HEAD}0,1,0,0,2,1")), "{slip}");
    }
}

#[test]
fn an_old_table_or_tree_is_its_section_alone() {
    for (whole, extension) in [(format!("{HEAD}010021\n"), "table"), (TREE.into(), "tree")] {
        let old = whole.splitn(3, '\n').nth(2).unwrap();
        assert_eq!((tree(old), tree(old).file), (tree(&whole), Some(whole.clone())));
        let error = read("Test", format!("# old\n{old}?").as_bytes()).unwrap_err();
        let place = format!("in 'Test.{extension}', line {}: ", old.lines().count() + 2);
        assert!(error.message.starts_with(&place), "{error}");
    }
}

#[test]
fn a_damaged_file_gives_an_error_or_a_whole_tree() {
    let mut random = Random::new(2);
    let mut texts: Vec<_> =
        RandomTable::of_each_kind(&mut random)[7..].iter().map(RandomTable::text).collect();
    texts.extend(vec![format!("{TREE}@COLORS\n1 2 3 4\n1 2 3 4 5 6\n"); 6]);
    let (pieces, mut whole) = (b"0123456789,,\n\n {}=:#@ab-\xc3\xff", 0);
    for _ in 0..3000 {
        let mut bytes = texts[below(&mut random, texts.len())].clone().into_bytes();
        for _ in 0..=below(&mut random, 3) {
            let (at, piece) = (below(&mut random, bytes.len()), pieces[below(&mut random, pieces.len())]);
            let end = bytes.len().min(at + below(&mut random, 3));
            bytes.splice(at..end, vec![piece; below(&mut random, 3)]);
        }
        match read("Test", &bytes) {
            Err(error) => assert!(error.message.starts_with("in 'Test."), "{error}"),
            Ok(tree) => {
                whole += 1;
                let block = [(); 9].map(|()| below(&mut random, tree.states) as u8);
                assert!(usize::from(tree.next(block)) < tree.states && tree.colours.len() == tree.states);
            }
        }
    }
    assert!((100..2900).contains(&whole), "{whole}");
}

#[test]
fn only_a_plain_unknown_name_is_looked_for() {
    let mut asked = Vec::new();
    let mut find = |name: &str| {
        asked.push(name.to_string());
        Ok((name != "Missing").then(|| TREE.into()))
    };
    for text in ["B3/S23", "Life", "LifeHistory", "WireWorld", "StarWars", "W22"] {
        assert!(Rule::parse_with(text, &mut find).is_ok(), "{text}");
    }
    for text in ["../Test", "/etc/Test", "a\\b", "..", "a\0b", "a\nb", "a\u{202e}b", "", &"x".repeat(251)] {
        assert!(Rule::parse_with(text, &mut find).unwrap_err().remedy.is_none(), "{text}");
    }
    for text in ["Banks-I:T9,9", "B3x", "FlowHistory"] {
        let parsed = Rule::parse_with(text, &mut find).unwrap();
        assert_eq!(parsed.rule.spelled_on(parsed.board.unwrap_or(crate::board::Board::Plane)), text);
    }
    let missing = Rule::parse_with("Missing", &mut find).unwrap_err();
    assert_eq!((missing.kind, missing.remedy.as_ref().unwrap().option), (Kind::Unsupported, "rules"));
    assert_eq!(asked, ["Banks-I", "B3x", "FlowHistory", "Missing"]);
}
