//! Saving a search, and lending its parts.

use std::time::{Duration, Instant};

use super::*;

fn copy(portfolio: &Portfolio) -> Portfolio {
    let mut file = Vec::new();
    portfolio.write(&mut file).unwrap();
    Portfolio::read(&mut &file[..], settings()).unwrap()
}

/// Runs for a moment, and says whether it has come to its end.
fn run_briefly(portfolio: &Portfolio) -> bool {
    let end = Instant::now() + Duration::from_millis(3);
    loop {
        match portfolio.next_before(Some(end), &mut Progress::none()) {
            Ok(Some(_)) => {}
            Ok(None) => return true,
            Err(error) if error.kind == Kind::Cancelled => return false,
            Err(error) => panic!("{error}"),
        }
    }
}

fn questions() -> impl Iterator<Item = Question> {
    let asked = [
        ("oscillator", "period=3 box=7x6 all=true method=backtracking"),
        ("spaceship", "velocity=c/3 box=17x5 all=true"),
        ("spaceship", "velocity=c/4 width=13 symmetry=mirror method=rows"),
        ("spaceship", "velocity=c/4 width=7"),
    ];
    asked.into_iter().map(|(goal, terms)| ask(goal, pattern(LifeLike::LIFE, Board::Plane, &[]), terms))
}

#[test]
fn a_search_that_is_saved_at_every_turn_finds_as_much() {
    for question in questions() {
        let mut portfolio = Portfolio::new(question.clone(), settings()).unwrap();
        for _ in 0..12 {
            run_briefly(&portfolio);
            portfolio = copy(&portfolio);
        }
        assert_eq!(rest_of(&portfolio).unwrap().len(), answers(question).unwrap().len());
    }
}

#[test]
fn parts_that_are_lent_and_merged_find_as_much() {
    for question in questions() {
        let whole = Portfolio::new(question.clone(), settings()).unwrap();
        for _ in 0..6 {
            let parts = [2, 1].map(|ways| copy(&whole.split(ways).unwrap()));
            for part in parts.iter().rev() {
                run_briefly(part);
                whole.merge(&copy(part)).unwrap();
            }
        }
        assert_eq!(rest_of(&whole).unwrap().len(), answers(question).unwrap().len());
    }
}

#[test]
fn nothing_is_proved_while_a_part_is_away_and_a_file_still_has_it() {
    let question =
        ask("spaceship", pattern(LifeLike::LIFE, Board::Plane, &[]), "velocity=c/4d width=4 method=rows");
    let whole = Portfolio::new(question, settings()).unwrap();
    let _part = whole.split(1).unwrap();
    assert!(!run_briefly(&whole));
    assert_eq!(rest_of(&copy(&whole)).unwrap().len(), 1);
}
