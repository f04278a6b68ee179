//! The tiles that are there, their links to each other, and which of them are awake.

use std::{iter, mem};

use parlor_base::memory::TryPush;
use parlor_base::{Budget, Result, memory};
use parlor_kernel::{HALO_ROWS, Plane, TILE_ROWS};
use parlor_pattern::{Area, Grid, Topology};
use rustc_hash::FxHashMap;

use crate::tile_grid::{Place, TileGrid, is_twisted};

/// The index of the tile that stands for all that are not there. It stays empty.
const NOWHERE: u32 = 0;

/// A tile's own place among those `around` it, which are in reading order.
const OWN: usize = 4;

pub struct PlaneTile {
    pub place: Place,
    /// Less than the grid's at a board's far edges. The cells past it are clear.
    pub width: usize,
    pub height: usize,
    pub around: [u32; 9],
    /// What its window shows, by the tiles that it comes from. A plain tile has none: its halo is just the edges of
    /// those `around` it.
    pub parts: Vec<WindowPart>,
    pub planes: Vec<Plane>,
}

/// A rectangle of a window, which shows one of some tile.
pub struct WindowPart {
    pub place: Place,
    /// The column and row where it starts: in that tile, and in the window.
    pub from: [u8; 2],
    pub to: [u8; 2],
    pub width: u8,
    pub height: u8,
}

impl PlaneTile {
    /// The cells that are in any state but 0.
    pub fn occupied_rows(&self) -> [u64; TILE_ROWS] {
        let mut rows = [0; TILE_ROWS];
        for plane in &self.planes {
            rows.iter_mut().zip(&plane.0).for_each(|(any, row)| *any |= row);
        }
        rows
    }

    /// Whether a row has any such cell.
    pub fn is_occupied(&self, row: usize) -> bool {
        self.planes.iter().any(|plane| plane.0[row] != 0)
    }

    pub fn is_empty(&self) -> bool {
        self.planes.iter().all(|plane| *plane == Plane::EMPTY)
    }
}

/// A bit for each of the tiles `around` one that has something new to see in it.
pub type News = u16;

/// A bit for each tile.
#[derive(Default)]
pub struct TileSet(Vec<u64>);

impl TileSet {
    /// Empties it, with room for so many tiles.
    pub fn clear(&mut self, tiles: usize) -> Result<()> {
        // The spare words keep another thread's set off its cache lines.
        memory::at_least(&mut self.0, tiles.div_ceil(64) + 16, 0)?;
        self.0.fill(0);
        Ok(())
    }

    /// Adds the tiles that can see a tile's news, as far as it has links to them. Returns the rest of the news.
    #[inline(always)]
    pub fn add_readers(&mut self, tile: &PlaneTile, news: News) -> News {
        if !tile.parts.is_empty() {
            return news;
        }
        // No branch on the news itself, which is as good as random.
        let mut unlinked = 0;
        for (side, &reader) in tile.around.iter().enumerate() {
            self.0[reader as usize / 64] |= u64::from(news >> side & 1) << (reader % 64);
            unlinked |= News::from(reader == NOWHERE) << side;
        }
        self.0[0] &= !(1 << NOWHERE);
        news & unlinked
    }

    fn insert(&mut self, tile: u32) {
        self.0[tile as usize / 64] |= 1 << (tile % 64);
    }

    fn contains(&self, tile: u32) -> bool {
        self.0[tile as usize / 64] >> (tile % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let words = (0u32..).step_by(64).zip(&self.0).filter(|(_, word)| **word != 0);
        words.flat_map(|(first, &word)| {
            let rests =
                iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0));
            rests.map(move |rest| first + rest.trailing_zeros())
        })
    }
}

pub struct PlaneMap {
    pub grid: TileGrid,
    /// How far a tile's window reaches beyond it.
    pub halo: usize,
    /// Whether the tiles at the board's edges are plain too, as they are unless it is twisted or very small.
    has_plain_edges: bool,
    pub tiles: Vec<PlaneTile>,
    index: FxHashMap<Place, u32>,
    pub awake: TileSet,
    /// Clear, but for the time of a step or a sweep.
    spare: TileSet,
    /// For the tiles, and the results of as many as are awake.
    pub budget: Budget,
    /// The results that are held.
    pub results: usize,
    /// Those of all the tiles.
    parts: usize,
}

pub fn empty_planes(count: usize) -> Result<Vec<Plane>> {
    memory::copied(&[Plane::EMPTY; 8][..count])
}

/// The place on one of the nine sides, which goes round a torus and stops at any other edge.
fn beside(grid: TileGrid, (column, row): Place, side: usize) -> Option<Place> {
    let (column, row) = (column + side as i64 % 3 - 1, row + side as i64 / 3 - 1);
    let Some(board) = grid.board else { return Some((column, row)) };
    let (last, ..) = grid.locate(board.width - 1, board.height - 1);
    let wrapped = (column.rem_euclid(last.0 + 1), row.rem_euclid(last.1 + 1));
    (board.topology == Topology::Torus || wrapped == (column, row)).then_some(wrapped)
}

impl PlaneMap {
    pub fn new(board: Option<Grid>, halo: usize, planes: usize, budget: Budget) -> Result<Self> {
        // Rows are copied eight at a time.
        let least = [halo, halo.next_multiple_of(8)];
        let sides = board.map_or([0; 2], |board| [board.width as usize, board.height as usize]);
        let fitted = |most: usize, axis: usize| {
            let suits =
                |size: &usize| sides[axis] <= *size || !(1..least[axis]).contains(&(sides[axis] % size));
            (most / 2..=most)
                .rfind(suits)
                .map_or((most, false), |size| (size, !(1..least[axis]).contains(&sides[axis])))
        };
        let [(width, fits_across), (height, fits_down)] = [fitted(64 - 2 * halo, 0), fitted(TILE_ROWS, 1)];
        let planes = empty_planes(planes)?;
        Ok(Self {
            grid: TileGrid::new(board, width, height),
            halo,
            has_plain_edges: fits_across && fits_down && !board.as_ref().is_some_and(is_twisted),
            tiles: vec![PlaneTile {
                place: (0, 0),
                width,
                height,
                around: [NOWHERE; 9],
                parts: Vec::new(),
                planes,
            }],
            index: FxHashMap::default(),
            awake: TileSet(vec![0]),
            spare: TileSet(vec![0]),
            budget,
            results: 0,
            parts: 0,
        })
    }

    pub fn planes(&self) -> usize {
        self.tiles[NOWHERE as usize].planes.len()
    }

    /// The board's cells, if its edges are dead.
    pub fn within_dead_edges(&self) -> Option<Area> {
        self.grid.whole().filter(|_| self.grid.board.is_some_and(|board| board.topology == Topology::Dead))
    }

    pub fn tile_bytes(&self) -> usize {
        // Its entries in the list and the index, with room for them to grow, and what the allocator takes to align it.
        const OVERHEAD: usize = 320;
        self.planes() * size_of::<Plane>() + OVERHEAD
    }

    pub fn bytes(&self) -> usize {
        (self.tiles.len() + self.results) * self.tile_bytes() + 2 * self.parts * size_of::<WindowPart>()
    }

    pub fn check_room(&self, more_tiles: usize) -> Result<()> {
        let fits = self.bytes() + more_tiles * self.tile_bytes() <= self.budget.bytes();
        if fits && self.tiles.len() < u32::MAX as usize {
            Ok(())
        } else {
            Err(self.budget.exceeded("the pattern"))
        }
    }

    /// An empty one if it is not there.
    pub fn at(&self, place: Place) -> &PlaneTile {
        &self.tiles[*self.index.get(&place).unwrap_or(&NOWHERE) as usize]
    }

    /// A tile's cells that lie on the board.
    pub fn area_of(&self, place: Place) -> Area {
        let area = self.grid.area_of(place);
        self.grid.whole().and_then(|board| board.intersection(area)).unwrap_or(area)
    }

    /// The tile's index. It is made if it is not there.
    pub fn make(&mut self, place: Place) -> Result<u32> {
        if let Some(&index) = self.index.get(&place) {
            return Ok(index);
        }
        self.check_room(1)?;
        self.index.try_reserve(1)?;
        let index = self.tiles.len();
        for set in [&mut self.awake, &mut self.spare] {
            memory::at_least(&mut set.0, index / 64 + 1, 0)?;
        }
        let (area, planes) = (self.area_of(place), empty_planes(self.planes())?);
        // A plain tile takes whole lines of the cache from those above and below.
        let window = self.grid.area_of(place).grown(self.halo.next_multiple_of(8) as i64);
        let is_plain =
            self.has_plain_edges || self.grid.whole().is_none_or(|board| board.union(window) == board);
        let (width, height) = (area.width as usize, area.height as usize);
        let parts = if is_plain { Vec::new() } else { self.parts_around(area)? };
        self.parts += parts.len();
        self.tiles.try_push(PlaneTile { place, width, height, around: [NOWHERE; 9], parts, planes })?;
        self.link(index);
        Ok(index as u32)
    }

    fn parts_around(&self, area: Area) -> Result<Vec<WindowPart>> {
        let (mut parts, mut outcome) = (Vec::new(), Ok(()));
        self.grid.for_each_part(area.grown(self.halo as i64), &mut |part, source| {
            if let (Some((x, y)), Ok(())) = (source, &outcome) {
                let (place, column, row) = self.grid.locate(x, y);
                let to = [part.x - area.x + self.halo as i64, part.y - area.y + HALO_ROWS as i64]
                    .map(|at| at as u8);
                let (from, width, height) = ([column as u8, row as u8], part.width as u8, part.height as u8);
                outcome = parts.try_push(WindowPart { place, from, to, width, height });
            }
        });
        parts.sort_unstable_by_key(|part| part.place);
        outcome.map(|()| parts)
    }

    /// Puts a tile in the index, and joins it to those around it that are there already.
    fn link(&mut self, tile: usize) {
        let place = self.tiles[tile].place;
        self.index.insert(place, tile as u32);
        for side in 0..9 {
            let other = beside(self.grid, place, side)
                .and_then(|place| self.index.get(&place).copied())
                .unwrap_or(NOWHERE);
            self.tiles[tile].around[side] = other;
            self.tiles[other as usize].around[2 * OWN - side] = tile as u32;
        }
    }

    /// Wakes the tiles that can see `area`.
    pub fn wake_around(&mut self, area: Area) -> Result<()> {
        let grid = self.grid;
        grid.around(area, self.halo, |place, _| self.make(place).map(|tile| self.awake.insert(tile)))
    }

    /// Which of the tiles around one can see these cells of it.
    #[inline(always)]
    pub fn news_of(&self, tile: &PlaneTile, cells: &[u64; TILE_ROWS]) -> News {
        let any = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row);
        // Any more rows are harmless, and eight make a vector.
        let edge = |first: usize| {
            let eights = cells[first..].as_chunks::<8>().0.iter().take(self.halo.div_ceil(8));
            eights.fold(0, |all, eight| all | any(eight))
        };
        let rows = [edge(0), any(cells), edge(tile.height.saturating_sub(self.halo.next_multiple_of(8)))];
        let columns = [(1 << self.halo) - 1, u64::MAX, u64::MAX << tile.width.saturating_sub(self.halo)];
        (0..9).fold(0, |news, side| news | News::from(rows[side / 3] & columns[side % 3] != 0) << side)
    }

    /// Wakes the tiles that can see a tile's news, and makes those that are not there.
    fn tell(&mut self, tile: u32, news: News) -> Result<()> {
        if news == 0 {
            return Ok(());
        }
        let PlaneTile { place, ref mut parts, .. } = self.tiles[tile as usize];
        // The tiles that see it are those that it sees.
        let parts = mem::take(parts);
        let of_parts = parts.chunk_by(|a, b| a.place == b.place).map(|parts| parts[0].place);
        let sides = (0..9).filter(|side| parts.is_empty() && news >> side & 1 == 1);
        let grid = self.grid;
        let outcome = of_parts
            .chain(sides.filter_map(|side| beside(grid, place, side)))
            .try_for_each(|place| self.make(place).map(|reader| self.awake.insert(reader)));
        self.tiles[tile as usize].parts = parts;
        outcome
    }

    /// Wakes every tile that can see a cell in any state but 0.
    pub fn wake_all(&mut self) -> Result<()> {
        for index in 1..self.tiles.len() {
            let tile = &self.tiles[index];
            let news = self.news_of(tile, &tile.occupied_rows());
            let untold = self.awake.add_readers(tile, news);
            self.tell(index as u32, untold)?;
        }
        Ok(())
    }

    /// Leaves awake only the tiles that are `woken` or can see some `news`. A failure leaves awake those that were.
    pub fn wake_only<'a>(
        &mut self,
        woken: impl Iterator<Item = &'a TileSet>,
        mut news: impl Iterator<Item = (u32, News)>,
    ) -> Result<()> {
        mem::swap(&mut self.awake, &mut self.spare);
        woken.for_each(|woken| self.awake.0.iter_mut().zip(&woken.0).for_each(|(all, own)| *all |= own));
        let outcome = news.try_for_each(|(tile, news)| self.tell(tile, news));
        if outcome.is_err() {
            mem::swap(&mut self.awake, &mut self.spare);
        }
        self.spare.0.fill(0);
        outcome
    }

    /// Drops the empty tiles that sleep, such as a ship leaves behind.
    pub fn sweep(&mut self) {
        let (mut index, mut kept) = (0, 0);
        self.tiles.retain(|tile| {
            let is_awake = self.awake.contains(index);
            let is_kept = index == NOWHERE || is_awake || !tile.is_empty();
            if is_awake {
                self.spare.insert(kept);
            }
            index += 1;
            kept += u32::from(is_kept);
            is_kept
        });
        mem::swap(&mut self.awake, &mut self.spare);
        self.spare.0.fill(0);
        self.parts = self.tiles.iter().map(|tile| tile.parts.len()).sum();
        self.index.clear();
        (1..self.tiles.len()).for_each(|tile| self.link(tile));
    }
}
