//! Rules with B0 on an endless board, run as Golly runs them.
//!
//! Empty space comes alive there, so the cells that are kept are those that differ from it. If full space stays
//! full, all are inverted for good. Otherwise it flashes, and they are inverted at odd generations.

use parlor_pattern::rule::{Counts, LifeLike};

/// The rules without B0 that take the kept cells on from an even and from an odd generation.
pub fn emulated(rule: LifeLike) -> [LifeLike; 2] {
    const FULL: usize = 511;
    if rule.next(FULL) {
        [inverted(rule, true, true); 2]
    } else {
        [inverted(rule, false, true), inverted(rule, true, false)]
    }
}

/// The rule for cells that are inverted `before` it is applied, or `after`.
fn inverted(rule: LifeLike, before: bool, after: bool) -> LifeLike {
    let next = |block: usize| rule.next(if before { block ^ 511 } else { block }) != after;
    let living = (0..512).filter(|&block| next(block));
    match rule {
        LifeLike::Totalistic(Counts { neighbourhood, .. }) => {
            let mut counts = Counts { birth: 0, survival: 0, neighbourhood };
            for block in living {
                let half =
                    if block & LifeLike::CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
                *half |= 1 << (block & neighbourhood.mask()).count_ones();
            }
            LifeLike::Totalistic(counts)
        }
        LifeLike::Isotropic(_) => {
            let mut table = [0; 8];
            living.for_each(|block| table[block / 64] |= 1 << (block % 64));
            LifeLike::Isotropic(table)
        }
    }
}
