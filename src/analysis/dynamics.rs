//! How something periodic changes within its period: heat, volatility, mod, and the rules that it works in.

use std::cmp::Ordering;

use parlor_base::{Error, Kind, Progress, Result, memory};
use parlor_pattern::rule::{Counts, LifeLike, Neighbourhood};
use parlor_pattern::{Motion, Snapshot};
use rustc_hash::FxHashSet;

use crate::object::{Lineages, Sites};
use crate::report::Dynamics;
use crate::world::World;

/// The most live cells, over all of the phases, that are followed.
const MOST_CELLS: u64 = 1 << 26;

pub fn too_large() -> Error {
    let message =
        "dynamics are worked out for up to 2^26 cells in all of a pattern's phases; identify it without them";
    Error::new(Kind::Limit, message)
}

/// For `cells` whose least period is that of `motion`. `None` if endless space flashes with them.
pub fn dynamics(
    world: &World,
    cells: &Snapshot,
    motion: Motion,
    progress: &mut Progress,
) -> Result<Option<Dynamics>> {
    if world.rule.has_b0() && world.board.grid().is_none() {
        return Ok(None);
    } else if cells.population().max(1).saturating_mul(motion.period) > MOST_CELLS {
        return Err(too_large());
    }
    let mut run = world.close_trial(cells)?;
    let mut phase = cells.try_clone()?;
    let mut changes = 0u64;
    let mut rotor = FxHashSet::default();
    let mut modulus = None;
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
    let mut dynamics = Dynamics {
        heat: changes as f64 / motion.period as f64,
        volatility,
        // What straddles an edge lies in two parts, and those cannot be turned as one.
        modulus: (!meets_edge).then_some(modulus.unwrap_or(motion.period)),
        rules: None,
        isotropic_rules: None,
    };
    if let Some(sites) = Sites::of(world).filter(|_| world.has_objects()) {
        let is_used = blocks_used(world, &sites, cells, motion.period, progress)?;
        let by_shape = range_by_shape(world, sites.rule, &is_used);
        dynamics.isotropic_rules = world.isotropy.map(|_| by_shape);
        dynamics.rules = Some(by_shape);
        if let LifeLike::Totalistic(counts) = sites.rule {
            dynamics.rules = Some(range_by_count(counts, &is_used));
            // Hensel's letters and the hexagonal ones have no counterpart on four neighbours.
            dynamics.isotropic_rules.take_if(|_| counts.neighbourhood == Neighbourhood::VonNeumann);
        }
    }
    Ok(Some(dynamics))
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
    let (own_left, own_top) = one.places().next().unwrap_or_default();
    let (left, top) = other.places().next().unwrap_or_default();
    for orientation in world.turns().orientations() {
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

/// Which arguments of `LifeLike::next` the pattern calls on.
fn blocks_used(
    world: &World,
    sites: &Sites,
    cells: &Snapshot,
    period: u64,
    progress: &mut Progress,
) -> Result<[bool; 512]> {
    let mut phase = Lineages::new(world, cells)?;
    let mut is_used = [false; 512];
    // Empty space has to stay empty.
    is_used[0] = true;
    for _ in 0..period {
        progress.poll(0.0)?;
        sites.for_each_block(&phase.cells, |block| is_used[block] = true)?;
        phase.advance()?;
    }
    Ok(is_used)
}

/// The totalistic rules that agree with `counts` where that is used, and elsewhere give only dead cells, or live ones.
fn range_by_count(counts: Counts, is_used: &[bool; 512]) -> [LifeLike; 2] {
    let mask = counts.neighbourhood.mask();
    let [births, survivals] = [0, LifeLike::CENTRE].map(|centre| {
        let used = (0..512).filter(|&block| is_used[block] && block & LifeLike::CENTRE == centre);
        used.fold((2 << mask.count_ones()) - 1, |unused: u16, block| {
            unused & !(1 << (block & mask).count_ones())
        })
    });
    let least = Counts { birth: counts.birth & !births, survival: counts.survival & !survivals, ..counts };
    let greatest = Counts { birth: counts.birth | births, survival: counts.survival | survivals, ..counts };
    [least, greatest].map(LifeLike::Totalistic)
}

/// The same among the rules that are as isotropic as `rule` is.
fn range_by_shape(world: &World, rule: LifeLike, is_used: &[bool; 512]) -> [LifeLike; 2] {
    // Blocks that the rule must treat alike are known by the least of them.
    let class = |block: usize| {
        let images = world.isotropy.into_iter().flat_map(|isotropy| isotropy.orientations());
        images.map(|way| way.block(block)).min().unwrap_or(block)
    };
    let classes: [usize; 512] = std::array::from_fn(class);
    let mut is_class_used = [false; 512];
    (0..512).filter(|&block| is_used[block]).for_each(|block| is_class_used[classes[block]] = true);
    [false, true].map(|elsewhere| {
        let next = |block: usize| if is_class_used[classes[block]] { rule.next(block) } else { elsewhere };
        LifeLike::from_fn(rule.neighbourhood(), next)
    })
}
