//! Whatever is decided, and in whatever order, the cells are right.

use parlor_base::{Pool, Progress};
use parlor_kernel::{ByteKernel, Kernel};
use parlor_pattern::rule::{Generations, LifeLike, Rule};
use parlor_pattern::{Area, Board, Soup};
use parlor_reference::Naive;
use parlor_seeded::seeded;
use proptest::prelude::*;

use super::*;
use crate::byte_tiles::ByteTiles;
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
    let (generations, pool, mut progress) = (GENERATIONS.into(), Pool::default(), Progress::none());
    let mut run = Run::new(&generations, false, &pool, &mut progress);
    let mut leaders = Vec::new();
    for &decision in decisions {
        auto.carry_out(decision, &mut run).unwrap();
        leaders.push(matches!(auto.leader, Leader::HashLife(_)));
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

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn any_decisions_give_the_naive_steppers_cells(
        seed in any::<u64>(),
        decisions in prop::collection::vec(prop::sample::select(&DECISIONS[..]), 12),
    ) {
        life(seed, &decisions);
        let rule = Rule::Generations(Generations { rule: LifeLike::LIFE, states: 3 });
        follow::<ByteTiles>(rule.clone(), ByteKernel::new(&rule, true, Default::default()).unwrap(), seed, &decisions);
    }
}
