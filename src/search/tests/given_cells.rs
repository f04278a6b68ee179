//! Predecessors, still lifes and grids.

use parlor_pattern::{Area, Grid};

use super::*;
use crate::template::Template;

fn assert_counts(expected: usize, question: impl Fn(&str) -> Question) {
    for method in ["auto", "backtracking", "sat"] {
        let found = |more: &str| answers(question(&format!("method={method} {more}"))).unwrap().len();
        let case = question("");
        assert_eq!(found(""), expected.min(1), "{} {:?} {method}", case.rule, case.cells);
        if expected < if method == "sat" { 10 } else { 2000 } {
            assert_eq!(found("all=true"), expected, "{} {:?} {method}", case.rule, case.cells);
        }
    }
}

#[test]
fn predecessors_on_a_torus_are_those_of_brute_force() {
    for seed in seeds(10) {
        let (rule, size, steps) =
            (random_rule(seed), [(4, 3), (2, 5), (1, 7)][seed as usize % 3], 1 + seed % 2);
        let run = |cells: Vec<Cell>| {
            (0..steps).fold(cells, |cells, _| naive_step(rule, &cells, size, true, [false; 2]))
        };
        let ends: Vec<_> = every_pattern(size).map(run).collect();
        let any = every_pattern(size).nth(seed as usize * 37 % 128).unwrap();
        for target in [&any, &ends[seed as usize * 29 % 128]] {
            let grid = Grid::torus(size.0, size.1);
            let placed: Vec<_> = target.iter().map(|(x, y)| (x + grid.area().x, y + grid.area().y)).collect();
            assert_counts(ends.iter().filter(|&end| end == target).count(), |terms| {
                ask(
                    "predecessor",
                    pattern(rule, Board::Bounded(grid), &placed),
                    &format!("generations={steps} {terms}"),
                )
            });
        }
    }
}

#[test]
fn predecessors_on_the_plane_are_those_of_brute_force() {
    for seed in seeds(8).filter(|&seed| !random_rule(seed).has_b0()) {
        let rule = random_rule(seed);
        let ends: Vec<_> =
            every_pattern((4, 3)).map(|cells| naive_step(rule, &cells, (4, 3), false, [false; 2])).collect();
        let target = [(1, 1), (2, 1)];
        assert_counts(ends.iter().filter(|end| **end == target).count(), |terms| {
            ask("predecessor", pattern(rule, Board::Plane, &target), &format!("margin=1 {terms}"))
        });
        // The dead cell beside the live one is part of the file's rectangle.
        let matching = ends.iter().filter(|end| end.contains(&(1, 1)) && !end.contains(&(2, 1)));
        assert_counts(matching.count(), |terms| {
            let mut question = ask(
                "predecessor",
                pattern(rule, Board::Plane, &target[..1]),
                &format!("free-border=true {terms}"),
            );
            question.frame = Some(Area { x: 1, y: 1, width: 2, height: 1 });
            question
        });
    }
}

#[test]
fn still_lifes_around_given_cells_are_those_of_brute_force() {
    for seed in seeds(6).filter(|&seed| !random_rule(seed).has_b0()) {
        let (rule, given) = (random_rule(seed), [(1, 0), (1 + seed as i64 % 3, 2)]);
        let is_still = |cells: &Vec<Cell>| naive_step(rule, cells, (4, 4), false, [false; 2]) == *cells;
        let completions = every_pattern((4, 4))
            .filter(|cells| given.iter().all(|cell| cells.contains(cell)))
            .filter(is_still);
        assert_counts(completions.count(), |terms| {
            ask("still-life", pattern(rule, Board::Plane, &given), &format!("box=0,0,4x4 {terms}"))
        });
    }
}

#[test]
fn a_still_life_goes_round_the_edge_of_a_torus_and_has_nothing_spare() {
    let corners = pattern(LifeLike::LIFE, Board::CLASSIC, &[(-40, -12), (39, -12), (39, 12)]);
    assert_eq!(answers(ask("still-life", corners, "smallest=true")).unwrap().last().unwrap().len(), 4);
}

fn grid(text: &str, terms: &str) -> Question {
    let mut question = ask("grid", pattern(LifeLike::LIFE, Board::Plane, &[]), terms);
    question.set("grid", text).unwrap();
    question
}

#[test]
fn named_cells_agree_and_an_exempt_cell_need_not_follow() {
    assert_counts(2, |terms| grid("0 a 0\n-a 1 -a\n0 a 0\n\n* -a *\n* * *\n* * *\n", terms));
    assert_counts(0, |terms| grid("0 0\n0 0\n\n0 1\n0 0\n", terms));
    assert_counts(1, |terms| grid("0 0\n0 0\n\n0 1'\n0 0\n", terms));
    // A blinker would leave the grid.
    assert_counts(0, |terms| grid("111\n000\n\n***\n***\n", terms));
}

#[test]
fn a_grid_reads_the_same_however_its_cells_are_parted() {
    let plain = Template::parse("0 1 *\na 0 -a\n\n* * *\n1 0 0'\n").unwrap();
    for text in [
        "\u{feff}# title\r\n\r\n0,1,*\r\na,0,-a\r\n,,\r\n*,*,*\r\n1,0,0'",
        "01*\na\t0\t-a # note\n# more\n\n\n???\n1;.;0'\n\n",
    ] {
        assert_eq!(Template::parse(text).unwrap(), plain);
    }
    let fault = |text| Template::parse(text).map(drop).map_err(|error| (error.line, error.column));
    assert_eq!(fault("0 1\n0 1 0\n\n0 0\n"), Err((2, 0)));
    assert_eq!(fault("0 1\n0 !\n\n0 0\n"), Err((2, 3)));
    assert_eq!(fault("0 1\n0 1\n\n0 0\n"), Err((4, 0)));
}
