//! Reaching a tree's cells by their place: one at a time, or a window of them.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parlor_base::memory::TryPush;
use parlor_base::{Result, memory};

use super::{Branches, CENTRE, EMPTY, Id, Leaf, Tree};
use crate::Canvas;

/// A rectangle of nodes of one level, and what to do with each that is not empty.
struct Rectangle<'a> {
    level: usize,
    width: i64,
    height: i64,
    visit: &'a mut dyn FnMut(i64, i64, Id) -> Result<()>,
}

impl<L: Leaf> Tree<L> {
    pub fn get(&self, x: i64, y: i64) -> u8 {
        let place = Place::of(x, y);
        if place.level() > self.root_level {
            return 0;
        }
        let levels = (L::LEVEL + 1..=self.root_level).rev();
        let leaf = levels.fold(self.root, |node, level| {
            self.children(level, node)[place.quadrant(self.root_level, level)]
        });
        self.leaves.get(leaf).state(place.x as usize % L::SIDE, place.y as usize % L::SIDE)
    }

    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let place = Place::of(x, y);
        self.expand_to(place.level())?;
        let levels = L::LEVEL + 1..=self.root_level;
        let mut node = self.root;
        let mut path = Vec::new();
        for level in levels.clone().rev() {
            let children = self.children(level, node);
            let quadrant = place.quadrant(self.root_level, level);
            path.try_push((children, quadrant))?;
            node = children[quadrant];
        }
        let mut leaf = self.leaves.get(node);
        leaf.set_state(place.x as usize % L::SIDE, place.y as usize % L::SIDE, state);
        node = self.leaf(leaf)?;
        for (level, (mut children, quadrant)) in levels.zip(path.into_iter().rev()) {
            children[quadrant] = node;
            node = self.join(level, children)?;
        }
        self.root = node;
        Ok(())
    }

    /// The canvas must be anchored at `CENTRE`.
    pub fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        if (canvas.viewport.zoom as usize) < L::LEVEL {
            self.draw_cells(canvas)
        } else {
            self.draw_nodes(canvas)
        }
    }

    /// Pixels are smaller than leaves, so this starts from the leaf that holds the first.
    fn draw_cells(&self, canvas: &mut Canvas) -> Result<()> {
        let per_leaf = L::LEVEL - canvas.viewport.zoom as usize;
        let (left, top) = canvas.corner.clone();
        let within = |pixel: &BigInt| (pixel - (pixel >> per_leaf << per_leaf)).to_i64().unwrap_or(0);
        let corner = (within(&left), within(&top));
        let side = L::SIDE as i64;
        let size =
            ((canvas.viewport.width as i64 >> per_leaf) + 2, (canvas.viewport.height as i64 >> per_leaf) + 2);
        self.for_each_in(L::LEVEL, (&(left >> per_leaf), &(top >> per_leaf)), size, &mut |x, y, leaf| {
            let leaf = &self.leaves.get(leaf);
            let has_states = leaf.highest_state() > 1;
            for (y, row) in (side * y..).zip(0..L::SIDE) {
                canvas.add_from(corner, side * x, y, leaf.live_in(row).into());
                if has_states {
                    canvas.add_states_from(
                        corner,
                        side * x,
                        y,
                        (0..L::SIDE).map(|column| leaf.state(column, row)),
                    );
                }
            }
            Ok(())
        })
    }

    /// Each pixel is a node. Where pixels are larger than the root's quadrants, each is alone in its pixel.
    fn draw_nodes(&self, canvas: &mut Canvas) -> Result<()> {
        let zoom = canvas.viewport.zoom as usize;
        let level = zoom.min(self.root_level - 1);
        let size = (canvas.viewport.width as i64, canvas.viewport.height as i64);
        let mut pixels = Vec::new();
        self.for_each_in(level, (&canvas.corner.0, &canvas.corner.1), size, &mut |x, y, node| {
            pixels.try_push((x, y, node))
        })?;
        let looks = self.fold_under(
            level,
            &memory::collected(pixels.iter().map(|pixel| pixel.2))?,
            |leaf| Ok((f64::from(leaf.population()) / (L::SIDE * L::SIDE) as f64, leaf.highest_state())),
            |_, parts| Ok(parts.iter().fold((0.0, 0), |all, part| (all.0 + part.0 / 4.0, part.1.max(all.1)))),
        )?;
        let filled = 0.25f64.powf((zoom - level) as f64);
        for ((x, y, _), (density, state)) in pixels.into_iter().zip(looks) {
            canvas.set_pixel(x, y, filled * density, state);
        }
        Ok(())
    }
}

impl Branches {
    /// Visits the nodes of `level`, which is below the root's, in a window of `size` nodes. `corner` is the
    /// window's first node, counted from `CENTRE`, and `visit` gets places counted from that.
    pub(super) fn for_each_in(
        &self,
        level: usize,
        corner: (&BigInt, &BigInt),
        size: (i64, i64),
        visit: &mut dyn FnMut(i64, i64, Id) -> Result<()>,
    ) -> Result<()> {
        let half = BigInt::from(1) << (self.root_level - 1 - level);
        let mut window = Rectangle { level, width: size.0, height: size.1, visit };
        // The nodes whose size or place may be too large for machine integers.
        let mut far = vec![(self.root_level, self.root, -&half - corner.0, -half - corner.1)];
        while let Some((level, node, x, y)) = far.pop() {
            let side = BigInt::from(1) << (level - window.level);
            if node == EMPTY || x >= window.width.into() || y >= window.height.into() || -(&x).min(&y) >= side
            {
                continue;
            }
            if let (Some(x), Some(y), ..=62) = (x.to_i64(), y.to_i64(), level - window.level) {
                self.descend(level, node, (x, y), &mut window)?;
                continue;
            }
            let half = side >> 1;
            for (quadrant, child) in self.children(level, node).into_iter().enumerate() {
                far.try_push((level - 1, child, &x + &half * (quadrant % 2), &y + &half * (quadrant / 2)))?;
            }
        }
        Ok(())
    }

    fn descend(&self, level: usize, node: Id, (x, y): (i64, i64), window: &mut Rectangle) -> Result<()> {
        let side = 1 << (level - window.level);
        if node == EMPTY || x >= window.width || y >= window.height || x.min(y) <= -side {
            return Ok(());
        }
        if level == window.level {
            return (window.visit)(x, y, node);
        }
        for (quadrant, child) in (0..).zip(self.children(level, node)) {
            self.descend(
                level - 1,
                child,
                (x + quadrant % 2 * (side / 2), y + quadrant / 2 * (side / 2)),
                window,
            )?;
        }
        Ok(())
    }
}

/// A cell, counted from `CENTRE`.
#[derive(Clone, Copy)]
struct Place {
    x: i128,
    y: i128,
}

impl Place {
    fn of(x: i64, y: i64) -> Self {
        Self { x: i128::from(x) - i128::from(CENTRE.0), y: i128::from(y) - i128::from(CENTRE.1) }
    }

    /// The level of the smallest root that holds it.
    fn level(self) -> usize {
        (129 - (self.x.max(!self.x) | self.y.max(!self.y)).leading_zeros()) as usize
    }

    /// Which child holds it, of the node at `level` that does. The root's west and north are negative.
    fn quadrant(self, root_level: usize, level: usize) -> usize {
        let half = |at: i128| (at >> (level - 1).min(127)) as usize & 1 ^ usize::from(level == root_level);
        2 * half(self.y) + half(self.x)
    }
}
