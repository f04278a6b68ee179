//! How something periodic changes within its period: heat, volatility, mod, and the rules that it works in.

use std::cmp::Ordering;

use parlor_base::{Progress, Result, memory};
use parlor_pattern::rule::{Counts, LifeLike};
use parlor_pattern::{Bitmap, Snapshot};
use rustc_hash::FxHashSet;

use crate::object::lineage::Lineages;
use crate::object::symmetry::Symmetry;
use crate::report::Fact;
use crate::run::{Motion, World};

/// The most live cells, over all of the phases, that are followed.
const MOST_CELLS: u64 = 1 << 26;

/// The facts about `cells`, whose least period is that of `motion`. None if they are too many to follow, or if
/// endless space flashes with them.
pub fn dynamics(
    world: &World,
    cells: &Snapshot,
    motion: Motion,
    progress: &mut Progress,
) -> Result<Vec<(&'static str, Fact)>> {
    let is_endless = world.board.grid().is_none();
    if cells.population().max(1).saturating_mul(motion.period) > MOST_CELLS
        || world.rule.has_b0() && is_endless
    {
        return Ok(Vec::new());
    }
    let (mut run, mut phase) = (world.close_run(cells)?, cells.try_clone()?);
    let (mut changes, mut rotor, mut modulus) = (0u64, FxHashSet::default(), None);
    let mut meets_edge = false;
    for generation in 1..=motion.period {
        run.advance(1, progress)?;
        let next = run.snapshot()?;
        world.budget().check(32 * rotor.len() as u128, "finding the cells that change")?;
        for place in differences(&phase, &next) {
            changes += 1;
            if !motion.moves() {
                rotor.try_reserve(1)?;
                rotor.insert(place);
            }
        }
        if modulus.is_none() && motion.period.is_multiple_of(generation) && is_congruent(world, cells, &next)?
        {
            modulus = Some(generation);
        }
        meets_edge |= touches_edge(world, &next);
        phase = next;
    }
    let stator = cells.places().filter(|place| !rotor.contains(place)).count();
    let volatility = if motion.moves() { 1.0 } else { rotor.len() as f64 / (rotor.len() + stator) as f64 };
    let mut facts = vec![
        ("heat", Fact::Text(format!("{:.2}", changes as f64 / motion.period as f64))),
        ("volatility", Fact::Text(format!("{volatility:.2}"))),
    ];
    // What straddles an edge lies in two parts, and those cannot be turned as one.
    if !meets_edge {
        facts.push(("mod", Fact::of(modulus.unwrap_or(motion.period))));
    }
    if let Some(rule) = world.rule.life_like().filter(|_| world.has_objects()) {
        let [least, greatest] = rule_range(world, rule, &cells.bits, motion.period, progress)?;
        facts.extend([("least rule", Fact::of(least)), ("greatest rule", Fact::of(greatest))]);
    }
    Ok(facts)
}

fn touches_edge(world: &World, cells: &Snapshot) -> bool {
    world.board.extent().map(|grid| grid.area()).zip(cells.bounds()).is_some_and(|(board, live)| {
        live.x == board.x
            || live.y == board.y
            || live.right() == board.right()
            || live.bottom() == board.bottom()
    })
}

/// The places whose states differ.
fn differences(one: &Snapshot, other: &Snapshot) -> impl Iterator<Item = (i64, i64)> {
    let (mut one, mut other) = (one.cells().peekable(), other.cells().peekable());
    std::iter::from_fn(move || {
        loop {
            let order = match (one.peek(), other.peek()) {
                (Some(own), Some(others)) => (own.1, own.0).cmp(&(others.1, others.0)),
                (Some(_), None) => Ordering::Less,
                (None, _) => Ordering::Greater,
            };
            let cell = match order {
                Ordering::Less => one.next()?,
                Ordering::Greater => other.next()?,
                Ordering::Equal => match (one.next()?, other.next()?) {
                    (own, others) if own == others => continue,
                    (own, _) => own,
                },
            };
            return Some((cell.0, cell.1));
        }
    })
}

/// Whether `one` is `other`, moved and perhaps turned or reflected.
fn is_congruent(world: &World, one: &Snapshot, other: &Snapshot) -> Result<bool> {
    if one.population() != other.population() {
        return Ok(false);
    }
    let ((own_left, own_top), (left, top)) =
        (one.places().next().unwrap_or_default(), other.places().next().unwrap_or_default());
    for orientation in world.symmetry.unwrap_or(Symmetry::Square).orientations() {
        let turn = |(x, y, state)| (orientation.place((x - own_left, y - own_top)), state);
        let mut turned = memory::collected(one.cells().map(turn))?;
        turned.sort_unstable_by_key(|&((x, y), _)| (y, x));
        let first = turned.first().map_or((0, 0), |cell| cell.0);
        let shape = turned.iter().map(|&((x, y), state)| (x - first.0, y - first.1, state));
        if shape.eq(other.cells().map(|(x, y, state)| (x - left, y - top, state))) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The rules of the same kind as `rule` that agree with it wherever the pattern calls on it, and elsewhere
/// give only dead cells, or only live ones.
fn rule_range(
    world: &World,
    rule: LifeLike,
    cells: &Bitmap,
    period: u64,
    progress: &mut Progress,
) -> Result<[LifeLike; 2]> {
    let (mut phase, mut is_used) = (Lineages::new(world, cells)?, [false; 512]);
    // Empty space has to stay empty.
    is_used[0] = true;
    for _ in 0..period {
        progress.poll(0.0)?;
        phase.for_each_block(|block| is_used[block] = true)?;
        phase.advance()?;
    }
    if let LifeLike::Totalistic(counts) = rule {
        let mask = counts.neighbourhood.mask();
        let unused = [0, LifeLike::CENTRE].map(|centre| {
            let used = (0..512).filter(|&block| is_used[block] && block & LifeLike::CENTRE == centre);
            used.fold((2 << mask.count_ones()) - 1, |unused: u16, block| {
                unused & !(1 << (block & mask).count_ones())
            })
        });
        let least =
            Counts { birth: counts.birth & !unused[0], survival: counts.survival & !unused[1], ..counts };
        let greatest =
            Counts { birth: counts.birth | unused[0], survival: counts.survival | unused[1], ..counts };
        return Ok([least, greatest].map(LifeLike::Totalistic));
    }
    // Blocks that the rule must treat alike are known by the least of them.
    let class = |block: usize| {
        world
            .symmetry
            .and_then(|symmetry| symmetry.orientations().map(|way| way.block(block)).min())
            .unwrap_or(block)
    };
    let mut is_class_used = [false; 512];
    (0..512).filter(|&block| is_used[block]).for_each(|block| is_class_used[class(block)] = true);
    Ok([false, true].map(|elsewhere| {
        let next = |block: usize| if is_class_used[class(block)] { rule.next(block) } else { elsewhere };
        let word = |word: usize| (0..64).map(|bit| u64::from(next(64 * word + bit)) << bit).sum();
        LifeLike::Isotropic(std::array::from_fn(word))
    }))
}
