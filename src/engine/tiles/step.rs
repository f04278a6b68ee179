//! Computing tiles' next phase, on vectors.
//!
//! Tiles go through a step in batches, a stage at a time: their windows are put together in the cache, advanced
//! there, and advanced again on their way out. So the rows below a vector's are a plain load one lane along, and the
//! processor always has the next tile to work on while it waits for this one.

use std::mem;
use std::ops::Range;

use parlor_base::{Result, memory};
use parlor_kernel::{Job, Line, Logic, Vector};

use super::map::{Links, NOWHERE};
use super::tile::{self, EDGE, HEIGHT, MARGIN, ROWS, Readers, Tile, WIDTH};

const BATCH: usize = 32;

/// The windows that are put together before the first is advanced. A load across two fresh stores would stall.
const LAG: usize = 2;

/// A tile with its neighbours' edges. The tile's own rows are copied to `OWN`, which is aligned for any vector.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Window {
    rows: [u32; OWN + ROWS + 2],
    /// The four tiles in it, which are also the readers of its result.
    tiles: [u32; 4],
}

const OWN: usize = 16;

/// A thread's room to work in, and what it has found out in a step.
pub struct TileWorker {
    windows: [Window; BATCH],
    /// A bit for each tile that has new input.
    pub woken: Vec<u64>,
    /// The tiles that would wake a reader that is missing.
    pub lacking: Vec<(u32, Readers)>,
    pub computed: usize,
    /// The change in the other phase's population, if that is being counted.
    pub growth: i64,
}

impl TileWorker {
    pub fn new() -> Self {
        let windows = [Window { rows: [0; _], tiles: [NOWHERE; 4] }; BATCH];
        Self { windows, woken: Vec::new(), lacking: Vec::new(), computed: 0, growth: 0 }
    }

    /// For a step of a map with so many tiles.
    #[inline]
    pub fn prepare(&mut self, tiles: usize) -> Result<()> {
        memory::make_room_for(&mut self.lacking, tiles)?;
        memory::make_room_for(&mut self.woken, tiles.div_ceil(64))?;
        self.woken.resize(tiles.div_ceil(64), 0);
        self.computed = 0;
        self.growth = 0;
        Ok(())
    }
}

/// Tiles in a row from `first` on, with the bits of those that are awake and their cells in the next phase.
#[derive(Default)]
pub struct TileRange<'a> {
    pub first: usize,
    pub awake: &'a mut [u64],
    pub to: &'a mut [Tile],
}

impl TileRange<'_> {
    /// Cuts off the start, as far as the word of bits in which it has `awake` tiles that are.
    pub fn split_off(&mut self, awake: usize) -> Option<Self> {
        let mut seen = 0;
        let is_short = |word: &&u64| {
            seen += word.count_ones() as usize;
            seen < awake
        };
        let words = (self.awake.iter().take_while(is_short).count() + 1).min(self.awake.len());
        let first = self.first;
        let tiles = self.to.len().min(64 * words);
        self.first += tiles;
        let awake = self.awake.split_off_mut(..words)?;
        let to = self.to.split_off_mut(..tiles)?;
        (words > 0).then_some(Self { first, awake, to })
    }
}

/// Computes the awake tiles of a range from `PHASE` into the other phase, and clears their bits.
pub struct TileStep<'a, const PHASE: usize> {
    pub range: TileRange<'a>,
    pub links: &'a [Links],
    pub from: &'a [Tile],
    pub generations: u32,
    pub is_counting: bool,
    pub worker: &'a mut TileWorker,
}

impl<const PHASE: usize> Job for TileStep<'_, PHASE> {
    type Output = ();
    const HAS_COLUMNS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, logic: &impl Logic) {
        let Self { range: TileRange { first, awake, to }, links, from, generations, is_counting, worker } =
            self;
        let TileWorker { windows, woken, lacking, computed, growth } = worker;
        let links = &links[..from.len()];
        let woken = &mut woken[..];
        let mut awake = TakenBits { words: awake, next_word: 0, bits: 0 };
        loop {
            let mut count = 0;
            let mut advanced = 0;
            loop {
                if count < BATCH
                    && let Some(index) = awake.next()
                {
                    windows[count].gather::<V, PHASE>(first + index, links, from);
                    count += 1;
                    if count <= LAG {
                        continue;
                    }
                } else if advanced == count {
                    break;
                }
                if generations == MARGIN {
                    windows[advanced].advance::<V, PHASE>(logic);
                }
                advanced += 1;
            }
            let batch = &windows[..count];
            if is_counting {
                *growth -= population(batch, to, first);
            }
            // A tile's changes come last of all, so they are looked at once the next tile is under way.
            let mut last = ([NOWHERE; 4], [V::splat(0); 2]);
            for window in batch {
                let target = &mut to[window.tiles[0] as usize - first];
                let changes = window.advance_into::<V, PHASE>(logic, generations, target);
                wake::<V, PHASE>(woken, lacking, last);
                last = (window.tiles, changes);
            }
            wake::<V, PHASE>(woken, lacking, last);
            if is_counting {
                *growth += population(batch, to, first);
            }
            *computed += count;
            if count < BATCH {
                return;
            }
        }
    }
}

/// The places of the set bits, which it clears.
struct TakenBits<'a> {
    words: &'a mut [u64],
    next_word: usize,
    bits: u64,
}

impl Iterator for TakenBits<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = mem::take(self.words.get_mut(self.next_word)?);
            self.next_word += 1;
        }
        let place = 64 * (self.next_word - 1) + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(place)
    }
}

impl Window {
    #[inline(always)]
    fn gather<V: Vector, const PHASE: usize>(&mut self, tile: usize, links: &[Links], from: &[Tile]) {
        let [beside, vertical, diagonal] = links[tile][PHASE];
        self.tiles = [tile as u32, beside, vertical, diagonal];
        let own = &from[tile];
        let beside = &from[beside as usize];
        let vertical = &from[vertical as usize];
        let diagonal = &from[diagonal as usize];
        for index in 0..ROWS / V::LANES {
            let row = index * V::LANES;
            let edge = towards_blank::<V, PHASE>(V::load(&beside[row..]), WIDTH as u32);
            V::load(&own[row..]).or(edge).store(&mut self.rows[OWN + row..]);
        }
        let mut edge = [0; EDGE];
        for (index, edge) in edge.iter_mut().enumerate() {
            let row = tile::edge_rows(PHASE).start + index;
            *edge = vertical[row] | if PHASE == 0 { diagonal[row] << WIDTH } else { diagonal[row] >> WIDTH };
        }
        let at = if PHASE == 0 { OWN + HEIGHT } else { OWN + tile::first_row(PHASE) - EDGE };
        *self.rows[at..].first_chunk_mut().expect("there is room") = edge;
    }

    /// Leaves at `OWN` the future of all but the outer two rows.
    #[inline(always)]
    fn advance<V: Vector, const PHASE: usize>(&mut self, logic: &impl Logic) {
        let vectors = ROWS / V::LANES;
        for index in 0..vectors {
            // The rows move up in phase 0 and down in phase 1, and none may be overwritten before it is read.
            let row = OWN + V::LANES * if PHASE == 0 { index } else { vectors - 1 - index };
            next::<V>(logic, &self.rows[row - 2 * PHASE..]).store(&mut self.rows[row..]);
        }
    }

    /// Writes the last of the `generations` over `target`, in the other phase. Returns what has changed, laid
    /// over each other: in all the rows, and in the edge rows.
    #[inline(always)]
    fn advance_into<V: Vector, const PHASE: usize>(
        &self,
        logic: &impl Logic,
        generations: u32,
        target: &mut Tile,
    ) -> [V; 2] {
        let rows = &self.rows[OWN - if generations == MARGIN { tile::first_row(1 - PHASE) } else { 1 }..];
        let inside = &const {
            let first = tile::first_row(1 - PHASE);
            mask(first..first + HEIGHT, !tile::edge_columns(PHASE))
        };
        let edge_rows = &const { mask(tile::edge_rows(1 - PHASE), u32::MAX) };
        let mut changes = V::splat(0);
        let mut at_edge = V::splat(0);
        for index in 0..ROWS / V::LANES {
            let row = index * V::LANES;
            let new =
                towards_blank::<V, PHASE>(next(logic, &rows[row..]), MARGIN).and(V::load(&inside[row..]));
            let change = new.xor(V::load(&target[row..]));
            changes = changes.or(change);
            at_edge = at_edge.or(change.and(V::load(&edge_rows[row..])));
            new.store(&mut target[row..]);
        }
        [changes, at_edge]
    }
}

/// Moves cells towards the columns that a tile in `PHASE` leaves blank.
#[inline(always)]
fn towards_blank<V: Vector, const PHASE: usize>(rows: V, columns: u32) -> V {
    if PHASE == 0 { rows.shl(columns) } else { rows.shr(columns) }
}

/// The future of a vector of rows, from the second on.
#[inline(always)]
fn next<V: Vector>(logic: &impl Logic, rows: &[u32]) -> V {
    logic.next_in_lanes(Line::new(V::load(rows), V::load(&rows[1..]), V::load(&rows[2..])))
}

const fn mask(mut rows: Range<usize>, columns: u32) -> [u32; ROWS] {
    let mut mask = [0; ROWS];
    while rows.start < rows.end {
        mask[rows.start] = columns;
        rows.start += 1;
    }
    mask
}

/// That of the batch's tiles, where `tiles` starts with the tile `first`.
#[inline(always)]
fn population(batch: &[Window], tiles: &[Tile], first: usize) -> i64 {
    let mut population = 0;
    for window in batch {
        population += i64::from(tile::population(&tiles[window.tiles[0] as usize - first]));
    }
    population
}

#[inline(always)]
fn any<V: Vector>(cells: V) -> bool {
    cells.occupied_lanes() != 0
}

/// Wakes those of a window's tiles that can see its changes.
#[inline(always)]
fn wake<V: Vector, const PHASE: usize>(
    woken: &mut [u64],
    lacking: &mut Vec<(u32, Readers)>,
    (tiles, [changes, at_edge]): ([u32; 4], [V; 2]),
) {
    let edge_columns = V::splat(u64::from(tile::edge_columns(1 - PHASE)) * 0x1_0000_0001);
    let readers =
        [any(changes), any(changes.and(edge_columns)), any(at_edge), any(at_edge.and(edge_columns))];
    // No branches: which readers have new input is as good as random.
    for index in 0..4 {
        woken[tiles[index] as usize / 64] |= u64::from(readers[index]) << (tiles[index] % 64);
    }
    if woken[0] & 1 << NOWHERE != 0 {
        woken[0] ^= 1 << NOWHERE;
        lacking.push((tiles[0], readers));
    }
}
