//! Choosing a pattern's board, and its place on it.

use num_bigint::BigInt;
use parlor_base::{Budget, Error, Kind, Note, Result};
use parlor_pattern::{Area, Bitmap, Block, Board, Bounds, Cells, Grid, Pattern};

use super::draft::Draft;
use super::sieve::Sieve;
use super::states::States;
use super::{Format, Loaded, ReadAs, b0};

/// What a reader's coordinates mean.
pub enum Anchor {
    /// The reader's (0, 0) is this place in Golly's coordinates.
    At(BigInt, BigInt),
    /// The file gives no position. Its cells count from (0, 0), and may claim a width and height.
    Free(Option<(i64, i64)>),
    /// A bare grid or list of this size, whose (0, 0) is the board's top-left cell.
    Corner { width: i64, height: i64 },
}

impl Anchor {
    pub const ORIGIN: Self = Self::At(BigInt::ZERO, BigInt::ZERO);
}

/// `format` is that of the file, if there was one.
pub fn on_board(cells: Cells, anchor: Anchor, format: Option<ReadAs>, mut draft: Draft) -> Result<Loaded> {
    let budget = draft.budget;
    let size = match anchor {
        Anchor::At(..) => draft.size,
        Anchor::Free(size) => size,
        Anchor::Corner { width, height } => Some((width, height)),
    };
    let (cells, sifted) = match &mut draft.sieve {
        Some(sieve) => sieve.finish(cells)?,
        None => (cells, None),
    };
    let (rule, cells) = draft.settle(cells, budget)?;
    // The bounds of a large tree take time, and on the plane they are not needed.
    let named = draft.options.chosen_board().or(draft.board);
    let is_bare = matches!(anchor, Anchor::Corner { .. });
    let needs_bounds = sifted.is_none() && named.map_or(is_bare, |board| board != Board::Plane);
    let bounds = if needs_bounds { cells.bounds()? } else { sifted };
    let board = match (named, &anchor) {
        (Some(board), _) => board,
        (None, &Anchor::Corner { width, height }) => torus_for(width, height, bounds.as_ref(), &mut draft)?,
        (None, _) => Board::Plane,
    };
    let offset = match (board.extent(), bounds, anchor) {
        // Along a tube, a grid has no corner to start from.
        (Some(grid), Some(bounds), Anchor::Corner { .. }) if board.grid().is_none() => {
            offset_on(grid, &bounds, Anchor::Free(None), &mut draft)?
        }
        (Some(grid), Some(bounds), anchor) => offset_on(grid, &bounds, anchor, &mut draft)?,
        (None, _, Anchor::At(x, y)) => (x, y),
        _ => (BigInt::ZERO, BigInt::ZERO),
    };
    draft.sieve.iter().try_for_each(|sieve| sieve.check(&offset.1))?;
    if let (Cells::Flat(bitmap), Board::Plane) = (&cells, board) {
        check_bands(bitmap, budget)?;
    }
    let corner = i64::try_from(&offset.0).ok().zip(i64::try_from(&offset.1).ok());
    let frame = corner.zip(size).map(|((x, y), (width, height))| Area { x, y, width, height });
    let mut cells = moved(cells, offset, budget)?;
    if draft.rule.is_some() || matches!(format, Some(ReadAs::Rle | ReadAs::Macrocell)) {
        cells = b0::true_cells(cells, board, &mut draft)?;
    }
    let default_format = match format {
        Some(ReadAs::Plaintext | ReadAs::Dblife) => Format::Plaintext,
        _ if is_bare && board.grid().is_some() => Format::Cells,
        _ => Format::Rle,
    };
    Ok(Loaded {
        notes: draft.take_notes(),
        pattern: Pattern { cells, rule, board, generation: draft.generation, description: draft.description },
        default_format,
        frame: frame.filter(|frame| frame.width > 0 && frame.height > 0 && frame.is_near()),
    })
}

/// What keeps only the band that is wanted, if one is, of two-state cells that claim this size.
pub fn sieve_for((width, height): (i64, i64), anchor: Anchor, draft: &Draft) -> Option<Sieve> {
    let share =
        draft.options.band.filter(|_| draft.states == States::Two && draft.chosen_rule().states() == 2)?;
    let grid = draft.options.chosen_board().or(draft.board)?.grid()?;
    // Its notes are for the true bounds to give.
    let mut trial = Draft::new(draft.options, draft.budget);
    trial.board = draft.board;
    let (_, down) = offset_on(grid, &Area { x: 0, y: 0, width, height }.into(), anchor, &mut trial).ok()?;
    let (rows, top) = (share.rows(grid.height), grid.area().y);
    Some(Sieve::new(top + rows.start..top + rows.end, down.try_into().ok()?))
}

/// Cells on the plane are cut into blocks a band of rows at a time, so a very long row needs far more memory
/// than its bits do.
fn check_bands(bitmap: &Bitmap, budget: Budget) -> Result<()> {
    const SIDE: usize = 16;
    const NEGLIGIBLE: u128 = 4 << 20;
    // The band, the words that its rows have, and how far they reach.
    let (mut band, mut words, mut left, mut right) = (None, 0, 0, 0);
    for (x, y, span) in bitmap.spans() {
        if band.replace(y.div_euclid(SIDE as i64)) != Some(y.div_euclid(SIDE as i64)) {
            words = 0;
            left = x;
            right = x;
        }
        words += span.len();
        left = left.min(x);
        right = right.max(x + 64 * span.len() as i64);
        let cells = right.abs_diff(left).min(64 * words as u64);
        let bytes = u128::from(cells) * size_of::<Block<[u32; SIDE]>>() as u128 / SIDE as u128;
        if bytes > NEGLIGIBLE {
            budget.less(bitmap.bytes()).check(bytes, "a row of the pattern")?;
        }
    }
    Ok(())
}

fn lies_in(bounds: &Bounds, (dx, dy): (&BigInt, &BigInt), area: Area) -> bool {
    let (x, y) = (&bounds.x + dx, &bounds.y + dy);
    x >= area.x.into()
        && y >= area.y.into()
        && x + &bounds.width <= area.right().into()
        && y + &bounds.height <= area.bottom().into()
}

fn fits(bounds: &Bounds, width: i64, height: i64) -> bool {
    lies_in(bounds, (&BigInt::ZERO, &BigInt::ZERO), Area { x: 0, y: 0, width, height })
}

/// The assignment's torus, grown to hold the grid if there are live cells beyond it.
fn torus_for(width: i64, height: i64, bounds: Option<&Bounds>, draft: &mut Draft) -> Result<Board> {
    let classic = Grid::CLASSIC;
    if bounds.is_none_or(|bounds| fits(bounds, classic.width, classic.height)) {
        // A row or column too many is a slip. More is a board that was meant to be larger.
        if width > classic.width + 2 && height > classic.height + 2 {
            let note = Note::new(0, "the grid is dead beyond 80x25, so that is the board; keep it all");
            draft.note(note.with_setting("board", format!("{width}x{height}")));
        }
        return Ok(Board::CLASSIC);
    }
    let (width, height) = (width.max(classic.width), height.max(classic.height));
    if (width, height) == (classic.width, classic.height) {
        return Ok(Board::CLASSIC);
    }
    if width.max(height) > Grid::MAX_SIDE {
        let message = "the cells need a board longer than 2^60; run them on the plane";
        return Err(Error::new(Kind::Limit, message).with_setting("board", "plane"));
    }
    let text = format!("live cells lie beyond 80x25, so the board grew to {width}x{height}; set another");
    draft.note(Note::new(0, text).with_option("board"));
    Ok(Board::Bounded(Grid::torus(width, height)))
}

/// How far the cells must move to lie where they belong on `grid`.
fn offset_on(grid: Grid, bounds: &Bounds, anchor: Anchor, draft: &mut Draft) -> Result<(BigInt, BigInt)> {
    let (area, Grid { width, height, .. }) = (grid.area(), grid);
    let name = match width.min(height) {
        across if width.max(height) == Grid::MAX_SIDE => format!("board that is {across} cells across"),
        _ => format!("{width}x{height} board"),
    };
    if bounds.width > width.into() || bounds.height > height.into() {
        return Err(Error::input(format!(
            "the pattern is {}x{}, and does not fit the {name}; \
             give it a larger board, or the plane",
            bounds.width, bounds.height
        ))
        .with_setting("board", "plane"));
    }
    let centred = (-&bounds.x - &bounds.width / 2, -&bounds.y - &bounds.height / 2);
    let wanted = match anchor {
        Anchor::At(x, y) => (x, y),
        Anchor::Corner { .. } => (area.x.into(), area.y.into()),
        // Golly centres the rectangle that the header claims, whatever the cells' own is.
        Anchor::Free(Some((x, y))) if (1..=width).contains(&x) && (1..=height).contains(&y) => {
            ((-(x / 2)).into(), (-(y / 2)).into())
        }
        // With any other size, it starts from the corner of the board that the same header names.
        Anchor::Free(Some(_)) if draft.board.is_some() && draft.size.is_some() => {
            let start = |corner: i64, side| if side == Grid::MAX_SIDE { 0 } else { corner };
            (start(area.x, width).into(), start(area.y, height).into())
        }
        Anchor::Free(_) => return Ok(centred),
    };
    if lies_in(bounds, (&wanted.0, &wanted.1), area) {
        return Ok(wanted);
    }
    let text = format!("the pattern lay outside the {name}, so it was centred; set another board");
    draft.note(Note::new(0, text).with_option("board"));
    Ok(centred)
}

fn moved(cells: Cells, (dx, dy): (BigInt, BigInt), budget: Budget) -> Result<Cells> {
    if dx == BigInt::ZERO && dy == BigInt::ZERO {
        return Ok(cells);
    }
    let budget = budget.less(cells.bytes());
    match cells {
        // A tree is moved only onto a bounded board, which needs it flat.
        Cells::Tree(tree) => Ok(Cells::Flat(tree.flatten((&-dx, &-dy), budget)?)),
        Cells::StateTree(tree) => Ok(Cells::FlatStates(tree.flatten((&-dx, &-dy), budget)?)),
        flat => flat.shifted(&dx, &dy, budget),
    }
}
