//! The built-in automata, and every family against `bgolly`. Those that are ignored need Debian's `golly`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, process};

use parlor_base::{Budget, Random};

use super::file::tests::{RandomTable, below};
use super::*;
use crate::{Board, Bytemap, Cells, Pattern};

const GOLLYS_RULES: &str = "/usr/share/golly/Rules";

fn rule(text: &str) -> Rule {
    Rule::parse(text).unwrap().rule
}

/// A square of cells, with dead ones all around.
#[derive(Clone)]
struct Square {
    side: usize,
    cells: Vec<u8>,
}

impl Square {
    /// Each patch favours a few states, so that tables' narrow transitions are met too.
    fn random(side: usize, states: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let cell = |index: usize| {
            let mut patch = Random::new(seed + (index / side / 8 * side + index % side / 8) as u64);
            let favourites =
                [0, below(&mut patch, states), below(&mut patch, states), below(&mut patch, states)];
            let is_even = below(&mut patch, 2) == 0;
            (if is_even { below(&mut random, states) } else { favourites[below(&mut random, 4)] }) as u8
        };
        Self { side, cells: (0..side * side).map(cell).collect() }
    }

    fn get(&self, x: isize, y: isize) -> u8 {
        let inside = |at: isize| (0..self.side as isize).contains(&at);
        if inside(x) && inside(y) { self.cells[y as usize * self.side + x as usize] } else { 0 }
    }

    fn next(&self, rule: &Rule) -> Self {
        let cell = |index: usize| {
            let (x, y) = ((index % self.side) as isize, (index / self.side) as isize);
            let block = std::array::from_fn(|at| self.get(x + at as isize % 3 - 1, y + at as isize / 3 - 1));
            match rule {
                Rule::LifeLike(rule) => Generations { rule: *rule, states: 2 }.next(block),
                Rule::Generations(rule) => rule.next(block),
                Rule::Tree(tree) => tree.next(block),
                Rule::Marked(rule) => rule.next(block),
                Rule::LargerThanLife(rule) => {
                    let reach = rule.reach() as isize;
                    let around = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
                    let counts = around.map(|(dx, dy)| rule.state_weight(self.get(x + dx, y + dy)));
                    let terms = counts.zip(rule.weights()).map(|(count, weight)| i32::from(count) * weight);
                    rule.next(block[4], terms.map(i64::from).sum())
                }
            }
        };
        Self { side: self.side, cells: (0..self.cells.len()).map(cell).collect() }
    }

    /// Every cell, dead or not, in RLE.
    fn runs(&self, states: usize) -> String {
        let mut text = String::new();
        for (index, &state) in self.cells.iter().enumerate() {
            match state {
                _ if states == 2 => text.push(if state == 0 { 'b' } else { 'o' }),
                0 => text.push('.'),
                _ => text.extend(
                    (state > 24)
                        .then(|| b'o' + (state - 1) / 24)
                        .into_iter()
                        .chain([b'A' + (state - 1) % 24])
                        .map(char::from),
                ),
            }
            text.extend(((index + 1) % self.side == 0).then_some("$\n"));
        }
        text
    }
}

/// A folder for `bgolly`'s files.
struct Scratch(PathBuf);

impl Scratch {
    fn new(test: &str) -> Self {
        let folder = env::temp_dir().join(format!("parlor-{test}-{}", process::id()));
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    /// What `bgolly` saves after so many generations on a board with dead edges.
    fn run(&self, name: &str, rule: &Rule, folder: &Path, field: &Square, generations: u32) -> String {
        let algorithm = match rule {
            Rule::LifeLike(_) => "QuickLife",
            Rule::Generations(_) => "Generations",
            Rule::LargerThanLife(_) => "Larger than Life",
            Rule::Marked(_) => "Super",
            Rule::Tree(_) if folder.join(format!("{name}.rule")).exists() => "RuleLoader",
            Rule::Tree(_) => "JvN",
        };
        let (input, output, side) = (self.0.join("in.rle"), self.0.join("out.rle"), field.side);
        let header = format!("x = {side}, y = {side}, rule = {name}:P{side},{side}");
        fs::write(&input, format!("{header}\n{}!\n", field.runs(rule.states()))).unwrap();
        let mut command = Command::new("bgolly");
        command
            .args(["-q", "-q", "-a", algorithm, "-m", &generations.to_string(), "-s"])
            .arg(folder.join(""));
        let ran = command.arg("-o").args([&output, &input]).output().unwrap();
        assert!(ran.status.success(), "{name}: {ran:?}");
        fs::read_to_string(output).unwrap()
    }

    /// `bgolly` runs the rule as Parlor spells it, and also saves Parlor's result, so the texts can be compared.
    fn check(&self, rule: &Rule, folder: &Path, side: usize) {
        let (name, field) = (rule.spelled_on(Board::Plane), Square::random(side, rule.states(), 1));
        let ours = self.run(&name, rule, folder, &field.next(rule), 0);
        assert!(ours == self.run(&name, rule, folder, &field, 1), "{name}");
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

/// What `row`, with nothing around it, is after each generation.
fn history_of(rule: &Rule, row: &[u8], generations: usize) -> Vec<Vec<u8>> {
    let mut field = Square { side: row.len(), cells: [row, &vec![0; row.len() * (row.len() - 1)]].concat() };
    let mut step = || {
        field = field.next(rule);
        field.cells[..row.len()].to_vec()
    };
    (0..generations).map(|_| step()).collect()
}

#[test]
fn an_electron_runs_along_a_wire() {
    assert_eq!(history_of(&rule("wireworld"), &[2, 1, 3, 3], 2), [[3, 2, 1, 3], [3, 3, 2, 1]]);
}

#[test]
fn von_neumanns_pulses_build_what_they_spell() {
    for name in ["JvN29", "Nobili32"] {
        assert_eq!(history_of(&rule(name), &[9, 9, 9, 9, 13, 0], 5)[4], [9; 6], "10000 is an arrow");
        assert_eq!(
            history_of(&rule(name), &[13, 13, 13, 13, 0], 4)[3],
            [9, 9, 9, 9, 25],
            "1111 is confluent"
        );
    }
}

#[test]
fn huttons_line_builds_and_retracts() {
    let built = history_of(&rule("Hutton32"), &[9, 13, 9, 13, 13, 9, 13, 0], 8);
    assert_eq!(built[7], [9, 9, 9, 9, 9, 9, 0, 17], "101101 writes a special arrow");
}

#[test]
fn a_wall_stays_and_kills_what_lives_beside_it() {
    let Rule::Marked(history) = rule("LifeHistory") else { panic!() };
    let next = |middle, corner| history.next([1, 3, 5, 0, middle, 2, 4, 0, corner]);
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|middle| next(middle, 0)), [1, 1, 1, 3, 3, 5, 6]);
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|middle| next(middle, 6)), [1, 2, 1, 4, 3, 4, 6]);
}

fn row_of(states: &[u8]) -> Cells {
    Cells::FlatStates(
        Bytemap::from_cells((0..).zip(states).map(|(x, &state)| (x, 0, state)).collect()).unwrap(),
    )
}

fn states_in(cells: Cells, length: usize) -> Vec<u8> {
    let mut states = vec![0; length];
    cells
        .into_bytemap(Budget::default())
        .unwrap()
        .cells()
        .for_each(|(x, _, state)| states[x as usize] = state);
    states
}

#[test]
fn markings_go_over_to_a_form_that_has_their_like() {
    let converted = |from: &str, to: &str| {
        let cells = row_of(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14]);
        states_in(rule(from).converted(cells, &rule(to), Budget::default()).unwrap(), 12)
    };
    assert_eq!(converted("LifeSuper", "LifeHistory"), [1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 1, 0]);
    assert_eq!(converted("LifeSuper", "LifeInvestigator"), [1, 0, 1, 0, 1, 3, 1, 0, 1, 0, 1, 0]);
    assert_eq!(converted("LifeSuper", "HighLife"), [1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0]);
    assert_eq!(converted("LifeInvestigator", "LifeSuper"), [1, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(rule("HighLife").with_markings(Some(Markings::Super)).unwrap(), rule("B36/S23Super"));
    assert!(rule("Bosco").with_markings(Some(Markings::History)).is_err());
}

#[test]
fn a_pattern_goes_under_its_base_rule_unless_it_has_walls() {
    let unmarked = |states: &[u8]| {
        let plain = Pattern::new(row_of(states), rule("LifeSuper"), Board::Plane)
            .unmarked(Budget::default())
            .unwrap();
        (plain.rule.to_string(), states_in(plain.cells, 3))
    };
    assert_eq!(unmarked(&[13, 2, 5]), ("B3/S23".into(), vec![1, 0, 1]));
    assert_eq!(unmarked(&[13, 2, 6]), ("LifeSuper".into(), vec![1, 0, 6]));
}

#[test]
fn every_state_has_a_colour() {
    assert_eq!(rule("Star Wars").colours(), [[48; 3], [255, 0, 0], [255, 128, 0], [255, 255, 0]]);
    for name in
        ["Life", "Bosco", "ModernArt", "2/3/256", "WireWorld", "JvN29", "LifeSuper", "LifeInvestigator"]
    {
        assert_eq!(rule(name).colours().len(), rule(name).states(), "{name}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn bgolly_runs_each_spelling_as_parlor_does() {
    let scratch = Scratch::new("spellings");
    let texts = "B2-3/S LeapLife W22 W30 W110 B2o3m/S2m34pH MAPEjRWeA MAPEjRWeJq83vASNFZ4mrze8A StarWars \
                 B2-a/S1e3/C5 B2/S34H/C256 B1/S12V/C3 B2o/S2m34/C4H MAPEjRWeA/7 MAPEjRWeJq83vASNFZ4mrze8A/3 \
                 R2,C2,S6-11,B7-9 R3,C4,M1,S3..7,B4..6,NN R5,C0,M1,S34..58,B34..45,NM";
    let circles = (1..=25)
        .map(|range| format!("R{range},C2,S{0}-{1},B{0}-{1},NC", range * range, range * range * 3 / 2));
    let map = format!("MAP{}", &"EjRWeJq83vA+/x9".repeat(6)[..86]);
    for text in texts.split(' ').map(String::from).chain(circles).chain([format!("{map}/3"), map]) {
        scratch.check(&rule(&text), &scratch.0, 96);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn von_neumanns_automata_are_bgollys() {
    let scratch = Scratch::new("automata");
    for name in ["JvN29", "Nobili32", "Hutton32"] {
        scratch.check(&rule(name), &scratch.0, 1000);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn random_tables_run_as_in_bgolly() {
    let scratch = Scratch::new("tables");
    for table in RandomTable::of_each_kind(&mut Random::new(3)) {
        fs::write(scratch.0.join("Test.rule"), table.text()).unwrap();
        scratch.check(&file::read("Test", table.text().as_bytes()).unwrap().into(), &scratch.0, 96);
    }
}

#[test]
#[ignore = "needs bgolly and Golly's rules"]
fn gollys_rule_files_run_as_in_bgolly() {
    let (scratch, folder) = (Scratch::new("files"), Path::new(GOLLYS_RULES));
    let mut checked = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
    {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let from_file = Rule::from(file::read(name, &fs::read(&path).unwrap()).unwrap());
        scratch.check(&from_file, folder, 160);
        // Where Parlor knows the name, it must mean the same.
        if let Ok(built_in) = Rule::parse(name).map(|parsed| parsed.rule) {
            let field = Square::random(160, built_in.states(), 2);
            assert!(field.next(&built_in).cells == field.next(&from_file).cells, "{name}");
        }
        checked += 1;
    }
    assert!(checked > 50);
}
