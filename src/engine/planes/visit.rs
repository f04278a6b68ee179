//! Advancing a batch of tiles: filling their windows, and taking their futures out again, a plane at a time.

use parlor_base::memory;
use parlor_kernel::{HALO_ROWS, Job, Logic, Plane, PlaneKernel, TILE_ROWS, Vector, WindowBatch, WindowPlane};
use parlor_pattern::Area;

use super::map::{News, PlaneMap, PlaneTile, WindowPart};

/// A tile to compute, and then its future.
pub struct PlaneVisit {
    pub tile: u32,
    pub next: Vec<Plane>,
    pub changes: News,
}

/// What all the visits of a step share.
pub struct PlaneStep<'a> {
    pub map: &'a PlaneMap,
    pub kernel: &'a PlaneKernel,
    pub generations: usize,
    pub is_odd: bool,
}

impl PlaneStep<'_> {
    pub fn compute(&self, mut rest: &mut [PlaneVisit], batch: &mut WindowBatch) {
        while !rest.is_empty() {
            let (visits, later) = rest.split_at_mut(self.kernel.windows().min(rest.len()));
            rest = later;
            let height =
                visits.iter().map(|visit| self.tile(visit).height).max().unwrap_or(0).next_multiple_of(8);
            self.kernel.run(Fill { step: self, visits, upcoming: rest, batch, height });
            self.kernel.step(batch, height, self.generations, self.is_odd);
            self.kernel.run(Take { step: self, visits, batch, height });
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
    fn fill_by_parts(&self, tile: &PlaneTile, plane: usize, window: &mut WindowPlane) {
        *window = Plane::EMPTY;
        for parts in tile.parts.chunk_by(|a, b| a.place == b.place) {
            let source = &self.map.at(parts[0].place).planes[plane].0;
            for &WindowPart { from: [column, row], to: [left, top], width, height, .. } in parts {
                for (to, from) in
                    window.0[top.into()..][..height.into()].iter_mut().zip(&source[row.into()..])
                {
                    *to |= (from >> column & ((1 << width) - 1)) << left;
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
        plane: usize,
        margin: usize,
        window: &mut WindowPlane,
    ) {
        self.join::<V, TILE_ROWS>(tile, 1, plane, 0, &mut window.0[HALO_ROWS..]);
        for eights in 0..margin / 8 {
            self.join::<V, 8>(tile, 0, plane, 8 * eights + 8, &mut window.0[HALO_ROWS - 8 * eights - 8..]);
            self.join::<V, 8>(
                tile,
                2,
                plane,
                8 * eights,
                &mut window.0[HALO_ROWS + tile.height + 8 * eights..],
            );
        }
    }

    /// Joins some rows of the three tiles above a tile, level with it or below it, which are `band` 0, 1 or 2. The first
    /// row is so far from their top, or for those above from their bottom.
    #[inline(always)]
    fn join<V: Vector, const ROWS: usize>(
        &self,
        tile: &PlaneTile,
        band: usize,
        plane: usize,
        first: usize,
        out: &mut [u64],
    ) {
        let (tiles, mut rows) = (&self.map.tiles[..], [&[0; ROWS]; 3]);
        for (rows, &index) in rows.iter_mut().zip(&tile.around[3 * band..]) {
            let source = &tiles[index as usize];
            let first = if band == 0 { source.height - first } else { first };
            *rows =
                source.planes[plane].0[first..].first_chunk().expect("a plain tile has the rows around it");
        }
        let (halo, west_width) = (self.map.halo, tiles[tile.around[3 * band] as usize].width);
        let [from_west, own, from_east] =
            [(west_width - halo) as u32, halo as u32, (tile.width + halo) as u32];
        let out = &mut out[..ROWS];
        for index in 0..ROWS / V::WORDS {
            let row = index * V::WORDS;
            let west = V::load(&rows[0][row..]).shr_words(from_west);
            let east = V::load(&rows[2][row..]).shl_words(from_east);
            V::load(&rows[1][row..]).shl_words(own).or(west).or(east).store(&mut out[row..]);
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
        for plane in 0..step.kernel.planes() {
            for (index, (visit, window)) in visits.iter().zip(&mut batch.windows).enumerate() {
                match step.tile(visit) {
                    tile if tile.parts.is_empty() => step.fill_from_around::<V>(tile, plane, margin, window),
                    tile => step.fill_by_parts(tile, plane, window),
                }
                (0..TILE_ROWS / 8).for_each(|line| memory::prefetch(&visit.next[plane].0, 8 * line));
                if let Some(tile) = upcoming.get(index).map(|visit| step.tile(visit)) {
                    (0..TILE_ROWS / 8).for_each(|line| memory::prefetch(&tile.planes[plane].0, 8 * line));
                    memory::prefetch(&step.map.tiles[tile.around[8] as usize].planes, plane);
                }
            }
            batch.put_plane::<V>(Some(plane), rows.clone());
        }
        if let Some(board) = step.map.within_dead_edges() {
            for (visit, window) in visits.iter().zip(&mut batch.windows) {
                step.fill_inside(step.tile(visit), board, window);
            }
            batch.put_plane::<V>(None, rows);
        }
    }
}

/// Takes the tiles' futures from their windows, and finds what has changed.
struct Take<'a> {
    step: &'a PlaneStep<'a>,
    visits: &'a mut [PlaneVisit],
    batch: &'a mut WindowBatch,
    height: usize,
}

/// From any place before the middle, so many words of ones and then zeros.
const ONES_THEN_ZEROS: [[u64; TILE_ROWS]; 2] = [[u64::MAX; TILE_ROWS], [0; TILE_ROWS]];

impl Job for Take<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Logic) {
        let Self { step, visits, batch, height } = self;
        let (halo, mut changes) = (step.map.halo, [Plane::<TILE_ROWS>::EMPTY; 8]);
        for plane in 0..step.kernel.planes() {
            batch.take_plane::<V>(plane, HALO_ROWS..HALO_ROWS + height);
            for ((visit, window), changes) in visits.iter_mut().zip(&batch.windows).zip(&mut changes) {
                let (tile, next) = (step.tile(visit), &mut visit.next[plane].0);
                let rows = &ONES_THEN_ZEROS.as_flattened()[TILE_ROWS - tile.height..][..TILE_ROWS];
                let (columns, now) = (V::splat((1 << tile.width) - 1), &tile.planes[plane].0);
                for row in (0..TILE_ROWS / V::WORDS).map(|index| index * V::WORDS) {
                    let on_board = columns.and(V::load(&rows[row..]));
                    let cells = V::load(&window.0[HALO_ROWS + row..]).shr_words(halo as u32).and(on_board);
                    cells.store(&mut next[row..]);
                    cells
                        .xor(V::load(&now[row..]))
                        .or(V::load(&changes.0[row..]))
                        .store(&mut changes.0[row..]);
                }
            }
        }
        for (visit, changes) in visits.iter_mut().zip(&changes) {
            visit.changes = step.map.news_of(step.tile(visit), &changes.0);
        }
    }
}
