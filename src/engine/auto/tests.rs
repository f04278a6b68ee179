//! Whatever is decided, and in whatever order, the cells are right.

use parlor_base::{Pool, Progress};
use parlor_kernel::{ByteKernel, Kernel};
use parlor_pattern::rule::{Generations, LifeLike, Rule};
use parlor_pattern::{Area, Board, Soup};
use parlor_reference::Naive;
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;
use crate::planes::BitPlanes;
use crate::tiles::Tiles;

const GENERATIONS: u32 = 150;

/// No time at all gives an engine its least turn, which does not depend on the clock.
const DECISIONS: [Decision; 6] = [
    Decision::RunLeader(0.0),
    Decision::StartChallenger,
    Decision::RunChallenger(0.0),
    Decision::Race(0.0),
    Decision::HandOver,
    Decision::TryTiles(0.0),
];

/// Returns whether HashLife led after each decision.
fn follow<T: Tiled>(rule: Rule, kernel: T::Kernel, seed: u64, decisions: &[Decision]) -> Vec<bool> {
    let settings = Settings::default();
    let soup = || {
        Cells::Flat(Soup::new(seed, 0.4).unwrap().over(Area { x: -20, y: 5, width: 30, height: 30 }).unwrap())
    };
    let mut naive = Naive::of(&soup().into_bytemap(settings.budget).unwrap(), rule, Board::Plane);
    let mut auto = Auto::<T>::new(soup(), kernel, settings).unwrap();
    let generations = GENERATIONS.into();
    let pool = Pool::default();
    let mut progress = Progress::none();
    let mut run = Run::new(&generations, false, &pool, &mut progress);
    let mut leaders = Vec::new();
    for &decision in decisions {
        auto.carry_out(decision, &mut run).unwrap();
        leaders.push(matches!(auto.leader, Leader::Tree(_)));
    }
    auto.step(&mut run).unwrap();
    (0..GENERATIONS).for_each(|_| naive.step());
    assert!(auto.cells().unwrap().into_bytemap(settings.budget).unwrap() == naive.bytemap());
    leaders
}

fn life(seed: u64, decisions: &[Decision]) -> Vec<bool> {
    follow::<Tiles>(Rule::LIFE, Kernel::new(LifeLike::LIFE, Default::default()), seed, decisions)
}

#[test]
fn the_lead_goes_to_hashlife_and_comes_back() {
    let decisions =
        [Decision::HandOver, Decision::StartChallenger, Decision::HandOver, Decision::TryTiles(60.0)];
    assert_eq!(life(1, &decisions), [false, false, true, false]);
}

/// Runs a soup in the shortest of turns, of which StreamLife takes those that it `is_given`, and edits it between runs.
fn in_turns(budget: Budget, is_given: fn(u32) -> bool) -> Tree {
    let soup = Soup::new(3, 0.4).unwrap().over(Area { x: 0, y: 0, width: 40, height: 40 }).unwrap();
    let tree = Tree::from_flat(&soup, ORIGIN, budget).unwrap();
    let mut hashlife = HashLife::new(tree, Kernel::new(LifeLike::LIFE, Default::default()), budget);
    let generations = 700u32.into();
    let pool = Pool::default();
    let mut turns = 0..;
    for x in 0..3 {
        let mut progress = Progress::none();
        let mut run = Run::new(&generations, false, &pool, &mut progress);
        run.deadline = Some(Instant::now());
        while !run.is_done() {
            hashlife.set_streaming(turns.next().is_some_and(is_given));
            hashlife.leap(&mut run).unwrap();
        }
        (0..3).for_each(|y| hashlife.set(8 * x, y, 1).unwrap());
    }
    let mut cells = hashlife.tree().try_clone().unwrap();
    cells.budget = Budget::UNLIMITED;
    cells
}

#[test]
fn hashlife_and_streamlife_can_change_places_at_any_time_and_in_little_memory() {
    let expected = in_turns(Budget::UNLIMITED, |_| false);
    for is_given in [|_| true, |turn| turn % 3 == 1, |turn| turn % 7 != 1] {
        for budget in [Budget::UNLIMITED, Budget::new(200_000)] {
            assert!(in_turns(budget, is_given).equals(&expected).unwrap());
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn any_decisions_give_the_naive_steppers_cells(
        seed in any::<u64>(),
        decisions in prop::collection::vec(prop::sample::select(&DECISIONS[..]), 12),
    ) {
        life(seed, &decisions);
        let rule = Rule::Generations(Generations { rule: LifeLike::LIFE, states: 3 });
        follow::<BitPlanes>(rule.clone(), ByteKernel::new(&rule, true, Default::default()).unwrap(), seed, &decisions);
    }
}
