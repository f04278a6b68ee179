//! Where a pattern lies: its pieces, the cells around it, and all that it reaches.

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Progress, Result, memory};
use parlor_pattern::{Bitmap, Cells, Logical, Pattern, Snapshot, Symmetry, islands};

use super::wrapped;
use crate::Universe;

/// The cells in any state but 0.
pub fn occupied(cells: Cells, budget: Budget) -> Result<Bitmap> {
    if cells.has_states() { cells.into_bytemap(budget)?.live_cells() } else { cells.into_bitmap(budget) }
}

/// A copy of `cells` moved by each of `moves`, all together.
fn convolved(
    cells: &Bitmap,
    moves: &[(i64, i64)],
    budget: Budget,
    progress: &mut Progress,
) -> Result<Bitmap> {
    progress.poll(0.0)?;
    match *moves {
        [] => Ok(Bitmap::default()),
        [(dx, dy)] => {
            let mut moved = cells.try_clone()?;
            moved.translate(dx, dy)?;
            Ok(moved)
        }
        // Joining halves keeps the work near the result's size. It recurses by the logarithm of the moves.
        _ => {
            let (first, second) = moves.split_at(moves.len() / 2);
            let first = convolved(cells, first, budget, progress)?;
            let second = convolved(cells, second, budget, progress)?;
            budget.check(2 * (first.bytes() + second.bytes()) as u128, "the convolution")?;
            first.combined(&second, Logical::Or)
        }
    }
}

/// The cells, and all that touch them.
pub fn halo(cells: Cells, budget: Budget) -> Result<Cells> {
    let around: [_; 9] = std::array::from_fn(|at| (at as i64 % 3 - 1, at as i64 / 3 - 1));
    convolved(&occupied(cells, budget)?, &around, budget, &mut Progress::none()).map(Cells::Flat)
}

impl Universe {
    /// Puts a copy of the live cells of `other` on each live cell, in its place, with (0, 0) where that cell was.
    pub fn convolve(&mut self, other: Cells, progress: &mut Progress) -> Result<()> {
        let budget = self.budget();
        let mut both = [occupied(self.live_cells()?, budget)?, occupied(other, budget)?];
        both.sort_by_key(Bitmap::population);
        let [fewer, more] = both;
        budget.check(u128::from(fewer.population()) * size_of::<(i64, i64)>() as u128, "the convolution")?;
        let cells = convolved(&more, &memory::collected(fewer.cells())?, budget, progress)?;
        self.replace_cells(wrapped(Cells::Flat(cells), self.board(), true, budget)?)
    }

    /// A copy with every cell that is alive now or in any of the next `generations`.
    pub fn envelope(&self, generations: u64, progress: &mut Progress) -> Result<Self> {
        let budget = self.budget();
        let mut run = self.like(self.cells()?, self.rule().clone(), self.board())?;
        run.skip_markings()?;
        // Each is the join of twice as many generations as the next, so a long trail is seldom copied.
        let mut joins = vec![occupied(run.live_cells()?, budget)?];
        for age in 1..=generations {
            progress.poll(age as f64 / generations as f64)?;
            run.advance(1, progress)?;
            let mut join = occupied(run.live_cells()?, budget)?;
            for earlier in joins.drain(joins.len() - age.trailing_ones() as usize..).rev() {
                join = join.combined(&earlier, Logical::Or)?;
            }
            joins.push(join);
            budget.check(2 * joins.iter().map(Bitmap::bytes).sum::<usize>() as u128, "the envelope")?;
        }
        let all = joins.iter().try_fold(Bitmap::default(), |all, join| all.combined(join, Logical::Or))?;
        Self::new(Pattern { cells: Cells::Flat(all), ..self.to_pattern()? }, self.settings())
    }

    /// The groups of live cells that are linked by steps of up to `distance` in x and in y, across joined edges too.
    pub fn components(&self, distance: u8) -> Result<impl Iterator<Item = Result<Self>>> {
        let budget = self.budget();
        let cells = self.live_cells()?;
        budget.check(u128::try_from(cells.population()? * 64u8).unwrap_or(u128::MAX), "the pieces")?;
        let whole = Snapshot::new(cells, &self.rule().base(), self.board(), self.generation(), budget)?;
        let pieces = self.joined_across_edges(islands(&whole, distance.into())?, distance.into())?;
        Ok(pieces.into_iter().map(|piece| {
            let pattern = Pattern::new(piece.to_cells()?, self.rule().clone(), self.board());
            Self::new(Pattern { generation: self.generation().clone(), ..pattern }, self.settings())
        }))
    }

    fn joined_across_edges(&self, pieces: Vec<Snapshot>, distance: i64) -> Result<Vec<Snapshot>> {
        let Some(board) = self.board().extent().map(|grid| grid.area()) else { return Ok(pieces) };
        let inside = board.grown(-distance);
        let numbered = pieces
            .iter()
            .enumerate()
            .flat_map(|(index, piece)| piece.places().map(move |place| (place, index)));
        let mut rim = memory::collected(numbered.filter(|&((x, y), _)| !inside.contains(x, y)))?;
        rim.sort_unstable();
        // Each piece leads to an earlier one that it is joined to, or to itself.
        let mut leads = memory::collected(0..pieces.len())?;
        let first = |leads: &[usize], index| {
            std::iter::successors(Some(index), |&at: &usize| (leads[at] != at).then_some(leads[at]))
                .fold(index, usize::min)
        };
        for &((x, y), index) in &rim {
            let around = (y - distance..=y + distance)
                .flat_map(|y| (x - distance..=x + distance).map(move |x| (x, y)));
            for place in
                around.filter(|&(x, y)| !board.contains(x, y)).filter_map(|(x, y)| self.board().resolve(x, y))
            {
                if let Ok(at) = rim.binary_search_by_key(&place, |cell| cell.0) {
                    let (own, other) = (first(&leads, index), first(&leads, rim[at].1));
                    leads[own.max(other)] = own.min(other);
                }
            }
        }
        let mut order = memory::collected((0..pieces.len()).map(|index| (first(&leads, index), index)))?;
        order.sort_unstable();
        let mut joined = Vec::new();
        for group in order.chunk_by(|one, next| one.0 == next.0) {
            let mut cells = memory::collected(group.iter().flat_map(|&(_, index)| pieces[index].cells()))?;
            cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
            joined.try_push(pieces[group[0].1].with_cells(cells)?)?;
        }
        Ok(joined)
    }

    /// The same for the same cells, wherever they lie and however they are turned or mirrored.
    pub fn canonical_hash(&self) -> Result<u64> {
        let hash = |symmetry| self.cells()?.transformed(symmetry, self.budget())?.shape_hash(self.budget());
        Symmetry::ALL.into_iter().try_fold(u64::MAX, |least, symmetry| Ok(least.min(hash(symmetry)?)))
    }
}
