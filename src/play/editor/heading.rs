//! Where a spaceship is going: its direction, lane and timing.
//!
//! A ship is measured at one phase, the one with the fewest cells, and by one cell, the middle of that phase's box. Both
//! are chosen with the ship turned to fly east or south-east, so they are the same whichever way it faces. The lane names
//! the line that this cell moves along: it is x for north and south, y for east and west, x - y for south-east and
//! north-west, and x + y for the other two. The timing is the generation at which the cell crosses y = 0, or x = 0 if it
//! never does. Two ships of a kind and direction are thus the same flight just if lane and timing agree.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use parlor_pattern::{Area, Motion, Orbit, Symmetry};

pub(super) struct Heading {
    motion: Motion,
    /// The cell that it is measured by, and in how many generations it is there.
    cell: (i64, i64),
    age: u64,
}

impl Heading {
    pub fn of(orbit: &Orbit) -> Option<Self> {
        let motion = orbit.motion;
        let turns =
            (0..4).find(|&turns| matches!(Symmetry::ALL[turns].apply((motion.dx, motion.dy)), (1.., 0..)))?;
        let phases = (0..motion.period).filter_map(|age| {
            let turned = orbit.cells(age).map(|(x, y, state)| (Symmetry::ALL[turns].apply((x, y)), state));
            let area =
                turned.clone().map(|((x, y), _)| Area { x, y, width: 1, height: 1 }).reduce(Area::union)?;
            let mut shape = Vec::from_iter(turned.map(|((x, y), state)| (y - area.y, x - area.x, state)));
            shape.sort_unstable();
            Some((shape.len(), shape, age, (area.x + area.width / 2, area.y + area.height / 2)))
        });
        let (.., age, middle) = phases.min()?;
        Some(Self { motion, cell: Symmetry::ALL[(4 - turns) % 4].apply(middle), age })
    }

    /// The shortest move along its lane.
    fn stride(&self) -> (i64, i64) {
        let common = self.motion.dx.gcd(&self.motion.dy);
        (self.motion.dx / common, self.motion.dy / common)
    }

    /// The cells of its lane from where it is, `spacing` strides apart.
    pub fn path(&self, spacing: i64) -> impl Iterator<Item = (i64, i64)> {
        let (dx, dy) = self.stride();
        (1..).map(move |step| (self.cell.0 + dx * step * spacing, self.cell.1 + dy * step * spacing))
    }

    /// As "SE c/4, lane 3, timing -12", for a ship that is moved by `offset` and put down at `generation`.
    pub fn describe(&self, offset: (i64, i64), generation: &BigUint) -> String {
        let Motion { period, dx, dy } = self.motion;
        let x = BigInt::from(self.cell.0 + offset.0);
        let y = BigInt::from(self.cell.1 + offset.1);
        let (right, down) = self.stride();
        let sense = if dy == 0 { -dx.signum() } else { dy.signum() };
        let lane = (&x * down - &y * right) * sense;
        let (place, pace) = if dy == 0 { (x, dx) } else { (y, dy) };
        let timing = BigInt::from(generation + self.age) - (place * period).div_floor(&pace.into());
        let compass =
            [["N", "", "S"][(dy.signum() + 1) as usize], ["W", "", "E"][(dx.signum() + 1) as usize]];
        format!("{} {}, lane {lane}, timing {timing}", compass.concat(), self.speed())
    }

    fn speed(&self) -> String {
        let Motion { period, dx, dy } = self.motion;
        let far = dx.unsigned_abs().max(dy.unsigned_abs());
        let near = dx.unsigned_abs().min(dy.unsigned_abs());
        let common = far.gcd(&period);
        match far / common {
            _ if near != 0 && near != far => format!("({far},{near})c/{period}"),
            1 if period == common => "c".into(),
            1 => format!("c/{}", period / common),
            cells => format!("{cells}c/{}", period / common),
        }
    }
}
