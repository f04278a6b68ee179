//! Advancing a batch of tiles: filling their windows, and taking their futures out again.

use parlor_base::memory;
use parlor_kernel::{HALO_ROWS, Job, Logic, Plane, PlaneKernel, TILE_ROWS, Vector, WindowBatch, WindowPlane};
use parlor_pattern::Area;

use super::map::{News, PlaneMap, PlaneTile, TileSet, WindowPart};

/// A tile to compute, and then its future.
pub struct PlaneVisit {
    pub tile: u32,
    pub next: Vec<Plane>,
    /// For the tiles that its worker could not wake.
    pub untold: News,
}

/// A thread's room to work in, and the tiles that it has woken in a step.
pub struct PlaneWorker {
    pub batch: WindowBatch,
    pub woken: TileSet,
}

/// What all the visits of a step share.
pub struct PlaneStep<'a> {
    pub map: &'a PlaneMap,
    pub kernel: &'a PlaneKernel,
    pub generations: usize,
    pub is_odd: bool,
}

impl PlaneStep<'_> {
    pub fn compute(&self, mut rest: &mut [PlaneVisit], PlaneWorker { batch, woken }: &mut PlaneWorker) {
        while !rest.is_empty() {
            let (visits, later) = rest.split_at_mut(self.kernel.windows().min(rest.len()));
            rest = later;
            let height =
                visits.iter().map(|visit| self.tile(visit).height).max().unwrap_or(0).next_multiple_of(8);
            self.kernel.run(Fill { step: self, visits, upcoming: rest, batch, height });
            self.kernel.step(batch, height, self.generations, self.is_odd);
            self.kernel.run(Take { step: self, visits, batch, woken, height });
        }
    }

    /// Fetches where one visit's future goes, and the cells that a later one is likely to be the first to read.
    #[inline(always)]
    fn prefetch(&self, visit: &PlaneVisit, later: Option<&PlaneVisit>) {
        let fetch = |planes: &[Plane], rows: usize| {
            for plane in planes {
                (0..rows / 8).for_each(|line| memory::prefetch(&plane.0, 8 * line));
            }
        };
        fetch(&visit.next, TILE_ROWS);
        if let Some(tile) = later.map(|visit| self.tile(visit)) {
            fetch(&tile.planes, TILE_ROWS);
            fetch(&self.map.tiles[tile.around[8] as usize].planes, 8);
        }
    }

    #[inline(always)]
    fn tile(&self, visit: &PlaneVisit) -> &PlaneTile {
        &self.map.tiles[visit.tile as usize]
    }

    /// How far the step looks beyond a tile.
    #[inline(always)]
    fn reach(&self) -> usize {
        self.generations * self.kernel.range()
    }

    /// For a tile that has parts.
    #[inline(never)]
    fn fill_by_parts(&self, tile: &PlaneTile, batch: &mut WindowBatch, window: usize) {
        batch.planes.iter_mut().for_each(|windows| windows[window] = Plane::EMPTY);
        for parts in tile.parts.chunk_by(|a, b| a.place == b.place) {
            for (source, windows) in self.map.at(parts[0].place).planes.iter().zip(&mut batch.planes) {
                for &WindowPart { from: [column, row], to: [left, top], width, height, .. } in parts {
                    let rows = &mut windows[window].0[top.into()..][..height.into()];
                    for (to, from) in rows.iter_mut().zip(&source.0[row.into()..]) {
                        *to |= (from >> column & ((1 << width) - 1)) << left;
                    }
                }
            }
        }
    }

    /// With the cells that are on the `board`.
    fn fill_inside(&self, tile: &PlaneTile, board: Area, window: &mut WindowPlane) {
        let area = self.map.area_of(tile.place);
        let part = area.grown(self.reach() as i64).intersection(board).unwrap_or(area);
        let (left, top) = (part.x - area.x + self.map.halo as i64, part.y - area.y + HALO_ROWS as i64);
        *window = Plane::EMPTY;
        window.0[top as usize..][..part.height as usize].fill(u64::MAX >> (64 - part.width) << left);
    }

    /// For a plain tile, with `margin` rows above and below.
    #[inline(always)]
    fn fill_from_around<V: Vector>(
        &self,
        tile: &PlaneTile,
        margin: usize,
        batch: &mut WindowBatch,
        window: usize,
    ) {
        self.join::<V, TILE_ROWS>(tile, 1, 0, batch, (window, HALO_ROWS));
        for done in (0..margin).step_by(8) {
            self.join::<V, 8>(tile, 0, done + 8, batch, (window, HALO_ROWS - done - 8));
            self.join::<V, 8>(tile, 2, done, batch, (window, HALO_ROWS + tile.height + done));
        }
    }

    /// Joins some rows of the three tiles above a tile, level with it or below it, which are `band` 0, 1 or 2, and puts
    /// them in a `window` from its row `top` on. The first is so far from their top, or for those above from their bottom.
    #[inline(always)]
    fn join<V: Vector, const ROWS: usize>(
        &self,
        tile: &PlaneTile,
        band: usize,
        first: usize,
        batch: &mut WindowBatch,
        (window, top): (usize, usize),
    ) {
        let source = |side: usize| &self.map.tiles[tile.around[3 * band + side] as usize];
        let first_of = |source: &PlaneTile| if band == 0 { source.height - first } else { first };
        let (west, own, east) = (source(0), source(1), source(2));
        let halo = self.map.halo;
        let [from_west, from_own, from_east] =
            [(west.width - halo) as u32, halo as u32, (tile.width + halo) as u32];
        for (plane, windows) in batch.planes.iter_mut().enumerate() {
            let west = &west.planes[plane].0[first_of(west)..][..ROWS];
            let own = &own.planes[plane].0[first_of(own)..][..ROWS];
            let east = &east.planes[plane].0[first_of(east)..][..ROWS];
            let out = &mut windows[window].0[top..][..ROWS];
            for row in (0..ROWS / V::WORDS).map(|index| index * V::WORDS) {
                let sides =
                    V::load(&west[row..]).shr_words(from_west).or(V::load(&east[row..]).shl_words(from_east));
                V::load(&own[row..]).shl_words(from_own).or(sides).store(&mut out[row..]);
            }
        }
    }
}

struct Fill<'a> {
    step: &'a PlaneStep<'a>,
    visits: &'a [PlaneVisit],
    /// The visits after these, whose tiles are fetched into the cache meanwhile.
    upcoming: &'a [PlaneVisit],
    batch: &'a mut WindowBatch,
    height: usize,
}

impl Job for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Self { step, visits, upcoming, batch, height } = self;
        let margin = step.reach().next_multiple_of(8);
        let rows = HALO_ROWS - margin..HALO_ROWS + height + margin;
        for (window, visit) in visits.iter().enumerate() {
            match step.tile(visit) {
                tile if tile.parts.is_empty() => step.fill_from_around::<V>(tile, margin, batch, window),
                tile => step.fill_by_parts(tile, batch, window),
            }
            step.prefetch(visit, upcoming.get(window));
        }
        batch.put_states::<V>(rows.clone());
        if let Some(board) = step.map.within_dead_edges() {
            for (visit, window) in visits.iter().zip(&mut batch.planes[0]) {
                step.fill_inside(step.tile(visit), board, window);
            }
            batch.put_inside::<V>(rows);
        }
    }
}

/// Takes the tiles' futures from their windows, and wakes the tiles that can see what has changed.
struct Take<'a> {
    step: &'a PlaneStep<'a>,
    visits: &'a mut [PlaneVisit],
    batch: &'a mut WindowBatch,
    woken: &'a mut TileSet,
    height: usize,
}

/// From any place before the middle, so many words of ones and then zeros.
const ONES_THEN_ZEROS: [[u64; TILE_ROWS]; 2] = [[u64::MAX; TILE_ROWS], [0; TILE_ROWS]];

impl Job for Take<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Self { step, visits, batch, woken, height } = self;
        batch.take_states::<V>(HALO_ROWS..HALO_ROWS + height);
        for (window, visit) in visits.iter_mut().enumerate() {
            let tile = step.tile(visit);
            let rows = &ONES_THEN_ZEROS.as_flattened()[TILE_ROWS - tile.height..][..TILE_ROWS];
            let (columns, halo) = (V::splat((1 << tile.width) - 1), step.map.halo as u32);
            let mut changes = Plane::<TILE_ROWS>::EMPTY;
            for ((next, now), windows) in visit.next.iter_mut().zip(&tile.planes).zip(&batch.planes) {
                let future = &windows[window].0[HALO_ROWS..];
                for row in (0..TILE_ROWS / V::WORDS).map(|index| index * V::WORDS) {
                    let cells =
                        V::load(&future[row..]).shr_words(halo).and(columns).and(V::load(&rows[row..]));
                    cells.store(&mut next.0[row..]);
                    let change = cells.xor(V::load(&now.0[row..]));
                    change.or(V::load(&changes.0[row..])).store(&mut changes.0[row..]);
                }
            }
            visit.untold = woken.add_readers(tile, step.map.news_of(tile, &changes.0));
        }
    }
}
