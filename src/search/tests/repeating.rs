//! Oscillators and ships.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::check::{shape, sorted};
use crate::group::Group;
use crate::table::Table;

const LONGEST_PERIOD: usize = 4;

/// The phases of a pattern that stays in the box until it repeats, and how far it has then moved.
fn cycle(rule: LifeLike, start: Vec<Cell>, size: (i64, i64)) -> Option<(Vec<Vec<Cell>>, Cell)> {
    let stays_full = rule.has_b0() && rule.next(511);
    let space = |generation: usize| stays_full || rule.has_b0() && generation % 2 == 1;
    let mut phases = vec![start];
    for generation in 0..LONGEST_PERIOD {
        let next =
            naive_step(rule, &phases[generation], size, false, [space(generation), space(generation + 1)]);
        let shift = next.first().zip(phases[0].first()).map(|(to, from)| (to.0 - from.0, to.1 - from.1));
        let moved = |(dx, dy): Cell| phases[0].iter().map(move |(x, y)| (x + dx, y + dy));
        if let Some(shift) =
            shift.filter(|&shift| space(generation + 1) == space(0) && moved(shift).eq(next.iter().copied()))
        {
            return Some((phases, shift));
        }
        if next.iter().any(|&(x, y)| x < 0 || y < 0 || x >= size.0 || y >= size.1) {
            return None;
        }
        phases.push(next);
    }
    None
}

fn has_symmetry(phases: &[Vec<Cell>], (dx, dy): Cell, (width, height): (i64, i64), group: Group) -> bool {
    let image = |place: &dyn Fn(Cell) -> Cell| sorted(phases[0].iter().map(|&cell| place(cell)));
    let turned = |turn: Symmetry, (x, y): Cell| {
        let (x, y) = if turn.transposes { (y, x) } else { (x, y) };
        (if turn.flips_x { width - 1 - x } else { x }, if turn.flips_y { height - 1 - y } else { y })
    };
    match group {
        Group::GLIDE if dx == 0 => image(&|(x, y)| (width - 1 - x, y + dy / 2)) == phases[phases.len() / 2],
        Group::GLIDE => image(&|(x, y)| (y + dx / 2, x + dx - dx / 2)) == phases[phases.len() / 2],
        _ => group.members().all(|turn| image(&|cell| turned(turn, cell)) == phases[0]),
    }
}

fn question(rule: LifeLike, (period, (dx, dy)): (usize, Cell), terms: &str) -> Question {
    let start = pattern(rule, Board::Plane, &[]);
    match (dx, dy) {
        (0, 0) => ask("oscillator", start, &format!("period={period} {terms}")),
        _ => ask("spaceship", start, &format!("velocity=({dx},{dy})c/{period} {terms}")),
    }
}

#[test]
fn every_method_agrees_with_brute_force_in_small_boxes() {
    let (mut with_some, mut with_none) = (0, 0);
    for seed in seeds(5) {
        let (rule, size) = (random_rule(seed), [(4, 4), (5, 3), (3, 5)][seed as usize % 3]);
        let mut cycles: BTreeMap<_, Vec<_>> =
            [(2, (0, -1)), (4, (0, -2)), (4, (-1, -1)), (4, (0, 0))].map(|key| (key, Vec::new())).into();
        for (phases, shift) in every_pattern(size).filter_map(|start| cycle(rule, start, size)) {
            cycles.entry((phases.len(), shift)).or_default().push(phases);
        }
        let table = &Table::pair(rule, Board::Plane)[0];
        let turns: Vec<_> = Symmetry::ALL.into_iter().filter(|&turn| table.turned(turn) == *table).collect();
        let stride = if rule.has_b0() && !rule.next(511) { 2 } else { 1 };
        for ((&motion, all), group) in
            cycles.iter().flat_map(|cycle| Group::all().map(move |group| (cycle, group)))
        {
            let terms = |more: &str| format!("box={}x{} symmetry={} {more}", size.0, size.1, group.name());
            let plain = question(rule, motion, &terms(""));
            // Under an isotropic rule, every ship is asked for as one that goes up.
            if plain.validate().is_err()
                || plain.velocity().is_some_and(|asked| (asked.dx, asked.dy) != motion.1)
            {
                continue;
            }
            let fitting = || all.iter().filter(|phases| has_symmetry(phases, motion.1, size, group));
            let images = |phases: &Vec<Vec<Cell>>| {
                phases
                    .iter()
                    .step_by(stride)
                    .flat_map(|cells| turns.iter().map(|&turn| shape(cells, turn)))
                    .min()
            };
            let distinct = fitting().map(images).collect::<BTreeSet<_>>().len();
            let least = fitting().flat_map(|phases| phases.iter().step_by(stride)).map(Vec::len).min();
            *if distinct > 0 { &mut with_some } else { &mut with_none } += 1;
            for method in ["auto", "backtracking", "rows", "sat"] {
                let ask =
                    |more: &str| answers(question(rule, motion, &terms(&format!("method={method} {more}"))));
                let case = format!("{rule} {motion:?} {}", terms(method));
                assert!(ask("").is_none_or(|found| found.len() == distinct.min(1)), "{case}");
                if distinct > 0 {
                    assert!(
                        ask("smallest=true").is_none_or(|found| found.last().map(Vec::len) == least),
                        "{case}"
                    );
                }
                if distinct > 0 && distinct < if method == "sat" { 4 } else { 400 } {
                    assert!(ask("all=true").is_none_or(|found| found.len() == distinct), "{case}");
                }
            }
        }
    }
    assert!(with_some > 25 && with_none > 25, "{with_some} and {with_none}");
}

/// Here rows need several tables, and go both ways through the box.
#[test]
fn rows_agree_with_backtracking_in_larger_boxes() {
    const MOTIONS: [(usize, Cell); 10] = [
        (1, (0, 0)),
        (2, (0, 0)),
        (3, (0, 0)),
        (2, (0, -1)),
        (3, (0, -1)),
        (3, (0, -2)),
        (4, (0, -2)),
        (3, (-1, -1)),
        (4, (0, -1)),
        (3, (-1, -2)),
    ];
    let mut counts = [0; 2];
    for seed in seeds(8) {
        let (rule, mut random) = (random_rule(seed), Random::new(seed));
        for motion in MOTIONS {
            let group = ["C1", "D2|", "D2|", "glide", "D4+"][random.word() as usize % 5];
            let long = 6 + random.word() % if motion.0 < 3 { 7 } else { 3 };
            let size = if random.word() % 2 == 0 { format!("{long}x4") } else { format!("5x{long}") };
            let ask = |method: &str, more: &str| {
                answers(question(
                    rule,
                    motion,
                    &format!("box={size} symmetry={group} method={method} {more}"),
                ))
            };
            let Some(expected) = ask("backtracking", "") else { continue };
            let case = format!("{rule} {motion:?} {size} {group}");
            assert!(ask("rows", "").is_none_or(|found| found.len() == expected.len()), "{case}");
            counts[expected.len()] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}

fn in_life(goal: &str, terms: &str) -> Vec<Vec<Cell>> {
    answers(ask(goal, pattern(LifeLike::LIFE, Board::Plane, &[]), terms)).unwrap()
}

/// The Life Lexicon's figures: 25 cells for the smallest c/3 ship, and 5, 9 and 12 for the glider, LWSS and
/// mold.
#[test]
fn the_smallest_of_well_known_kinds_have_their_published_populations() {
    let least = |goal, terms: &str| in_life(goal, &format!("{terms} smallest=true")).last().unwrap().len();
    assert_eq!(least("spaceship", "velocity=c/3 box=16x5"), 25);
    assert_eq!(least("spaceship", "velocity=c/4d width=4"), 5);
    assert_eq!(least("spaceship", "velocity=2c/4 width=5 symmetry=glide"), 9);
    assert_eq!(least("oscillator", "period=4 box=6x6"), 12);
}

/// Under this rule, a piece of an answer can glide alone, but not about the middle of the box.
#[test]
fn tidying_keeps_a_glide_in_the_middle() {
    let rule =
        Rule::parse("B2en3aekny4eijkrwz5ir6-ck7c8/S2ek3aenq4itz5ak6-in").unwrap().rule.life_like().unwrap();
    let found = answers(question(rule, (2, (0, 0)), "box=5x3 symmetry=glide smallest=true")).unwrap();
    let (phases, _) = cycle(rule, found.last().unwrap().clone(), (5, 3)).unwrap();
    assert!(has_symmetry(&phases, (0, 0), (5, 3), Group::GLIDE));
}

#[test]
fn a_blinker_is_no_answer_for_period_4() {
    assert_eq!(in_life("oscillator", "period=2 box=3x3 all=true").len(), 1);
    assert!(in_life("oscillator", "period=4 box=4x4").is_empty());
    assert!(in_life("oscillator", "period=4 width=3").is_empty());
}

/// No tree finds a period of 15 in any time.
#[test]
fn seeds_find_a_long_period() {
    assert_eq!(in_life("oscillator", "period=15 box=17x17").len(), 1);
}
