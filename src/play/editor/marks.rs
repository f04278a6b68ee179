//! The stamp and its path, as pixels of a view.

use parlor_base::Result;
use parlor_engine::Universe;

use super::Editor;
use crate::view::View;

/// What a pixel shows of the stamp. 0 is nothing.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Mark {
    /// A cell that a spaceship will pass over.
    Path = 1,
    Stamp = 2,
}

/// Past this zoom, no path is drawn. It keeps the path's cells in range.
const FURTHEST_PATH_ZOOM: u32 = 32;

impl Editor {
    /// Marks `pixels`, which are the view's, row by row. Both wrap round a board's joined edges as the cells will.
    pub fn draw(&mut self, universe: &Universe, view: &View, pixels: &mut [u8]) -> Result<()> {
        let Some(area) = self.stamp_area() else { return Ok(()) };
        let window = view.viewport();
        let locate = view.locator();
        let cursor = self.cursor;
        let mut mark = |(x, y): (i64, i64), mark: Mark| {
            let cell = universe.board().resolve(x + cursor.0, y + cursor.1);
            if let Some(index) = cell.and_then(|(x, y)| locate(x, y)) {
                pixels[index] = mark as u8;
            }
        };
        let stamp = &mut self.stamps[0];
        if let Some(heading) = stamp.heading(universe)?.filter(|_| window.zoom <= FURTHEST_PATH_ZOOM) {
            let path = heading.path(1 << window.zoom).take(window.width.max(window.height));
            path.for_each(|cell| mark(cell, Mark::Path));
        }
        if let Some(cells) = stamp.shown() {
            cells.iter().for_each(|&cell| mark(cell, Mark::Stamp));
            return Ok(());
        }
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let column = (index % window.width) as i64;
            let row = (index / window.width) as i64;
            let (Ok(first), Ok(next)) = (view.cell_at(column, row), view.cell_at(column + 1, row + 1)) else {
                continue;
            };
            let meets =
                first.0 < area.right() && next.0 > area.x && first.1 < area.bottom() && next.1 > area.y;
            let is_inside =
                first.0 > area.x && next.0 < area.right() && first.1 > area.y && next.1 < area.bottom();
            if meets && !is_inside {
                *pixel = Mark::Stamp as u8;
            }
        }
        Ok(())
    }
}
