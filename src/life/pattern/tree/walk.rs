//! Reaching a tree's cells by their place: one at a time, or a window of them.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::measure::leaf_population;
use super::{CENTRE, EMPTY, Id, LEAF_LEVEL, Tree};
use crate::error::Result;
use crate::life::pattern::Canvas;

/// A rectangle of nodes of one level, and what to do with each that is not empty.
struct Window<F> {
    level: usize,
    width: i64,
    height: i64,
    visit: F,
}

impl Tree {
    pub fn get(&self, x: i64, y: i64) -> bool {
        let place = Place::of(x, y);
        if place.level() > self.root_level {
            return false;
        }
        let levels = (LEAF_LEVEL + 1..=self.root_level).rev();
        let leaf =
            levels.fold(self.root, |node, level| self.children(level, node)[place.quadrant(self, level)]);
        self.leaves[leaf][place.y as usize % 16] >> (place.x & 15) & 1 == 1
    }

    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        let place = Place::of(x, y);
        while self.root_level < place.level() {
            self.expand()?;
        }
        self.root = self.with_cell(self.root_level, self.root, place, alive)?;
        Ok(())
    }

    fn with_cell(&mut self, level: usize, node: Id, place: Place, alive: bool) -> Result<Id> {
        if level == LEAF_LEVEL {
            let (mut rows, bit) = (self.leaves[node], 1 << (place.x & 15));
            let row = &mut rows[place.y as usize % 16];
            *row = if alive { *row | bit } else { *row & !bit };
            return self.leaf(rows);
        }
        let (mut children, quadrant) = (self.children(level, node), place.quadrant(self, level));
        children[quadrant] = self.with_cell(level - 1, children[quadrant], place, alive)?;
        self.join(level, children)
    }

    /// The canvas must be anchored at `CENTRE`.
    pub fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let zoom = canvas.viewport.zoom as usize;
        let (width, height) = (canvas.viewport.width as i64, canvas.viewport.height as i64);
        let (left, top) = canvas.corner.clone();
        if zoom < LEAF_LEVEL {
            // Pixels are smaller than leaves, so start from the leaf that holds the first.
            let per_leaf = LEAF_LEVEL - zoom;
            let within = |pixel: &BigInt| (pixel - (pixel >> per_leaf << per_leaf)).to_i64().unwrap_or(0);
            let corner = (within(&left), within(&top));
            let size = ((width >> per_leaf) + 2, (height >> per_leaf) + 2);
            return self.for_each_in(
                LEAF_LEVEL,
                (&(left >> per_leaf), &(top >> per_leaf)),
                size,
                |x, y, leaf| {
                    for (row, &cells) in (16 * y..).zip(&self.leaves[leaf]) {
                        canvas.add_from(corner, 16 * x, row, cells.into());
                    }
                    Ok(())
                },
            );
        }
        // Where pixels are larger than the root's quadrants, each quadrant is alone in its pixel.
        let level = zoom.min(self.root_level - 1);
        let share = 0.25f64.powf((zoom - level) as f64);
        let mut known = FxHashMap::default();
        self.for_each_in(level, (&left, &top), (width, height), |x, y, node| {
            canvas.set_density(x, y, share * self.density(level, node, &mut known)?);
            Ok(())
        })
    }

    fn density(&self, level: usize, node: Id, known: &mut FxHashMap<(u32, Id), f64>) -> Result<f64> {
        if level == LEAF_LEVEL {
            return Ok(f64::from(leaf_population(&self.leaves[node])) / 256.0);
        }
        if let Some(&density) = known.get(&(level as u32, node)) {
            return Ok(density);
        }
        let mut density = 0.0;
        for child in self.children(level, node).into_iter().filter(|&child| child != EMPTY) {
            density += self.density(level - 1, child, known)? / 4.0;
        }
        known.try_reserve(1)?;
        known.insert((level as u32, node), density);
        Ok(density)
    }

    /// Visits the nodes of `level`, which is below the root's, in a window of `size` nodes. `corner` is the
    /// window's first node, counted from `CENTRE`, and `visit` gets places counted from that.
    pub(super) fn for_each_in(
        &self,
        level: usize,
        corner: (&BigInt, &BigInt),
        size: (i64, i64),
        visit: impl FnMut(i64, i64, Id) -> Result<()>,
    ) -> Result<()> {
        let half = BigInt::from(1) << (self.root_level - 1 - level);
        let mut window = Window { level, width: size.0, height: size.1, visit };
        self.descend_far(self.root_level, self.root, (-&half - corner.0, -half - corner.1), &mut window)
    }

    /// `descend`, while a node's size or place is too large for machine integers.
    fn descend_far<F: FnMut(i64, i64, Id) -> Result<()>>(
        &self,
        level: usize,
        node: Id,
        (x, y): (BigInt, BigInt),
        window: &mut Window<F>,
    ) -> Result<()> {
        let side = BigInt::from(1) << (level - window.level);
        if node == EMPTY || x >= window.width.into() || y >= window.height.into() || -(&x).min(&y) >= side {
            return Ok(());
        }
        if let (Some(x), Some(y), ..=62) = (x.to_i64(), y.to_i64(), level - window.level) {
            return self.descend(level, node, (x, y), window);
        }
        let half = side >> 1;
        for (quadrant, child) in self.children(level, node).into_iter().enumerate() {
            let place = (&x + &half * (quadrant % 2), &y + &half * (quadrant / 2));
            self.descend_far(level - 1, child, place, window)?;
        }
        Ok(())
    }

    fn descend<F: FnMut(i64, i64, Id) -> Result<()>>(
        &self,
        level: usize,
        node: Id,
        (x, y): (i64, i64),
        window: &mut Window<F>,
    ) -> Result<()> {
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
    fn quadrant(self, tree: &Tree, level: usize) -> usize {
        let half =
            |at: i128| (at >> (level - 1).min(127)) as usize & 1 ^ usize::from(level == tree.root_level);
        2 * half(self.y) + half(self.x)
    }
}
