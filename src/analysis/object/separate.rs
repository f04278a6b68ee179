//! Cutting something periodic into its objects: the smallest parts that would each run the same alone.
//!
//! Cells start as one family where they are neighbours or share in a birth. A family alone can then differ in only
//! one way: it may give a birth that others held back. It is joined to those, until no family has such a need.

use parlor_base::memory::TryPush;
use parlor_base::{Progress, Result, memory};
use parlor_pattern::Snapshot;
use rustc_hash::FxHashSet;

use super::cell_set::CellSet;
use super::lineage::{Bond, Families, Lineages, Tag, Tagged, gather};
use super::sites::{Site, Sites};
use super::vicinity::Vicinity;
use crate::world::{Periodic, World};

/// The heads of the families around a dead cell that one of them would bring to life alone.
type Need = Vec<Tag>;

pub fn separate(world: &World, whole: &Periodic, progress: &mut Progress) -> Result<Vec<Snapshot>> {
    let mut lineages = Lineages::new(world, &whole.cells)?;
    let mut cells = memory::copied(&lineages.cells)?;
    let mut sites = Sites::of(world);
    let mut contacts = FxHashSet::default();
    for _ in 0..whole.motion.period {
        progress.poll(0.0)?;
        world
            .budget()
            .check((2 * contacts.len() * size_of::<Site>()) as u128, "telling the objects apart")?;
        let Some(sites) = &mut sites else {
            lineages.step(Bond::Descent)?;
            continue;
        };
        sites.step(&mut lineages.cells, &mut lineages.families, |families, site| {
            let site = site.by_family(families);
            if site.cells().any(|(_, tag)| site.part_of(tag) != site.block) {
                contacts.try_reserve(1)?;
                contacts.insert(site);
            }
            Ok(())
        })?;
    }

    let Lineages { cells: made_anew, mut families, .. } = lineages;
    loop {
        join_heirs(&made_anew, &mut families, progress)?;
        let needs = match &sites {
            Some(sites) => needs_at_contacts(sites, &contacts, &mut families)?,
            None => needs_by_trial(world, whole, &families, progress)?,
        };
        if needs.is_empty() {
            break;
        }
        // Where several could hold a birth back, the choice waits in case something else settles it. At last all of
        // them are joined, so that the result does not depend on how the pattern is turned.
        let any_forced = needs.iter().any(|heads| heads.len() == 2);
        for heads in needs.iter().filter(|heads| !any_forced || heads.len() == 2) {
            heads.iter().for_each(|&head| _ = families.join(heads[0], head));
        }
    }
    cells.iter_mut().for_each(|cell| cell.tag = families.head(cell.tag));
    gather(world, cells, |_, object| object)
}

/// A period on, the cells are back in the same order, but each is in the family that made it anew. This joins the
/// families whose places one family has taken.
fn join_heirs(made_anew: &[Tagged], families: &mut Families, progress: &mut Progress) -> Result<()> {
    let mut founders = memory::collected(made_anew.iter().map(|_| None))?;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        progress.poll(0.0)?;
        founders.fill(None);
        for (place, cell) in (0..).zip(made_anew) {
            let founder = *founders[families.head(cell.tag) as usize].get_or_insert(place);
            changed |= families.join(founder, place);
        }
    }
    Ok(())
}

fn need(mut heads: Vec<Tag>) -> Need {
    heads.sort_unstable();
    heads.dedup();
    heads
}

/// For a Life-like rule, from the dead cells that lay between families.
fn needs_at_contacts(
    sites: &Sites,
    contacts: &FxHashSet<Site>,
    families: &mut Families,
) -> Result<Vec<Need>> {
    let contacts = contacts.iter().map(|site| site.by_family(families));
    let needy = contacts.filter(|site| site.cells().any(|(_, tag)| sites.rule.next(site.part_of(tag))));
    memory::collected(needy.map(|site| need(site.cells().map(|(_, tag)| tag).collect())))
}

/// For any rule. In each phase, each family that is close to another is stepped alone.
fn needs_by_trial(
    world: &World,
    whole: &Periodic,
    families: &Families,
    progress: &mut Progress,
) -> Result<Vec<Need>> {
    let vicinity = Vicinity::of(world);
    let mut lineages = Lineages::in_families(world, &whole.cells, families.try_clone()?)?;
    let mut alone = world.close_trial(&Snapshot::default())?;
    let mut needs = FxHashSet::default();
    for _ in 0..whole.motion.period {
        let cells = memory::copied(&lineages.cells)?;
        let mut crowds = families.try_clone()?;
        vicinity.join_near(&cells, 2 * vicinity.range, &mut crowds);
        let mut crowded = Vec::new();
        for cell in &cells {
            // A crowd has the head of one of its families, so it is found by any other.
            if crowds.head(cell.tag) != cell.tag {
                crowded.try_push(crowds.head(cell.tag))?;
            }
        }
        let crowded = need(crowded);
        let in_crowds =
            cells.iter().copied().filter(|cell| crowded.binary_search(&crowds.head(cell.tag)).is_ok());
        let parts = gather(world, memory::collected(in_crowds)?, |_, part| part)?;

        progress.poll(0.0)?;
        lineages.step(Bond::Descent)?;
        let together = CellSet::of(&world.snapshot(lineages.states())?)?;
        for part in parts {
            alone.restore(&part, 0)?;
            alone.advance(1, progress)?;
            for (x, y, _) in alone.snapshot()?.cells().filter(|&cell| !together.has(cell)) {
                let mut heads = Vec::new();
                vicinity.for_each_near(&cells, (x, y), vicinity.range, |head| heads.push(head));
                needs.try_reserve(1)?;
                needs.insert(need(heads));
            }
        }
    }
    memory::collected(needs.into_iter().filter(|heads| heads.len() > 1))
}
