//! Cutting something periodic into its objects: the smallest parts that would each run the same alone.

use parlor_base::{Progress, Result, memory};
use parlor_pattern::Bitmap;
use parlor_pattern::rule::LifeLike;
use rustc_hash::FxHashSet;

use super::lineage::{Families, Lineages, Site, Tag, gather};
use crate::run::{Periodic, World};

pub fn separate(world: &World, whole: &Periodic, progress: &mut Progress) -> Result<Vec<Bitmap>> {
    let mut lineages = Lineages::new(world, &whole.cells)?;
    let mut cells = memory::copied(&lineages.cells)?;
    let mut contacts = FxHashSet::default();
    for _ in 0..whole.motion.period {
        progress.poll(0.0)?;
        world
            .budget()
            .check((2 * contacts.len() * size_of::<Site>()) as u128, "telling the objects apart")?;
        lineages.step(|families, site| {
            let site = by_family(families, site);
            if site.cells().any(|(_, tag)| part_of(&site, tag) != site.block) {
                contacts.try_reserve(1)?;
                contacts.insert(site);
            }
            Ok(())
        })?;
    }

    // A period on, the cells are back in the same order, but each is in the family that made it anew.
    let Lineages { cells: made_anew, mut families, rule, .. } = lineages;
    let mut founders = memory::collected(cells.iter().map(|_| None))?;
    let mut changed = true;
    while changed {
        progress.poll(0.0)?;
        changed = false;
        founders.fill(None);
        for (place, cell) in (0..).zip(&made_anew) {
            let founder = *founders[families.head(cell.tag) as usize].get_or_insert(place);
            changed |= families.join(founder, place);
        }
        changed = changed || join_needy(rule, &contacts, &mut families)?;
    }

    cells.iter_mut().for_each(|cell| cell.tag = families.head(cell.tag));
    gather(cells, |_, object| object)
}

/// The site with each tag replaced by its family's head.
fn by_family(families: &mut Families, site: &Site) -> Site {
    let mut tags = [0; 9];
    site.cells().for_each(|(bit, tag)| tags[bit.ilog2() as usize] = families.head(tag));
    Site { block: site.block, tags }
}

fn part_of(site: &Site, family: Tag) -> usize {
    site.cells().filter(|&(_, tag)| tag == family).map(|(bit, _)| bit).sum()
}

/// Joins each family that would give a birth alone to those that hold it back. Returns whether any did.
///
/// Where several could hold it back, the choice waits in case something else settles it. At last all of them
/// are joined, so that the result does not depend on how the pattern is turned.
fn join_needy(rule: LifeLike, contacts: &FxHashSet<Site>, families: &mut Families) -> Result<bool> {
    let sites = contacts.iter().map(|site| by_family(families, site));
    let needy =
        memory::collected(sites.filter(|site| site.cells().any(|(_, tag)| rule.next(part_of(site, tag)))))?;
    let has_no_choice = |site: &Site| {
        let first = site.cells().next().map(|(_, tag)| tag);
        let mut others = site.cells().map(|(_, tag)| Some(tag)).filter(|&tag| tag != first);
        let second = others.next();
        others.all(|tag| Some(tag) == second)
    };
    let any_forced = needy.iter().any(has_no_choice);
    for site in needy.iter().filter(|site| !any_forced || has_no_choice(site)) {
        families.join_all(site);
    }
    Ok(!needy.is_empty())
}
