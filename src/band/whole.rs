//! The whole torus, as its first band puts it together from the rows of the others.

use std::io::{BufReader, BufWriter, ErrorKind, Read, Write};
use std::iter;

use parlor_base::{Error, Progress, Result, memory};
use parlor_engine::Settings;
use parlor_format as format;
use parlor_format::{Format, Saving};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Bitmap, Cells, Pattern};

use super::Band;

/// Rows go to and from a callback in pieces of about this size, however short they are.
pub(super) const PIECE: usize = 1 << 20;

impl Band {
    pub fn write_rows(&self, sink: impl Write) -> Result<()> {
        let mut sink = BufWriter::with_capacity(PIECE, sink);
        self.for_each_row(|_, row| Ok(sink.write_all(row)?))?;
        Ok(sink.flush()?)
    }

    /// The live cells of the torus in reading order, as (x, y, word). `others` has what the other bands wrote.
    fn all_words(&self, others: impl Read) -> Result<impl Iterator<Item = Result<(i64, i64, u64)>>> {
        self.check_at_rest()?;
        if self.share.index != 0 {
            return Err(Error::argument("only band 0 puts the torus together"));
        }
        let (area, stride, own) = (self.torus.grid.area(), self.torus.stride(), self.rows());
        let mut others = BufReader::with_capacity(PIECE, others);
        let mut words: Vec<u64> = memory::zeroed(stride)?;
        let (mut row, mut taken) = (-1, stride);
        Ok(iter::from_fn(move || {
            loop {
                if let Some(dead) = words[taken..].iter().position(|&word| word != 0) {
                    let at = taken + dead;
                    taken = at + 1;
                    return Some(Ok((area.x + 64 * at as i64, area.y + row, words[at])));
                }
                row += 1;
                taken = 0;
                if row >= area.height {
                    return None;
                } else if own.contains(&row) {
                    self.cells.read_rows(row as usize, &mut words);
                } else if let Err(fault) = others.read_exact(bytemuck::cast_slice_mut(&mut words)) {
                    return Some(Err(match fault.kind() {
                        ErrorKind::UnexpectedEof => Error::input("the rows of the other bands end too soon"),
                        _ => fault.into(),
                    }));
                }
                words[stride - 1] &= u64::MAX >> (64 * stride as i64 - area.width);
            }
        }))
    }

    fn check_room_for_whole(&self) -> Result<()> {
        let Area { width, height, .. } = self.torus.grid.area();
        let bytes = 8 * self.torus.stride() as u128 * height as u128;
        // Beside this band, its cells are held once as they come, and once more by whatever takes them.
        self.settings.budget.check(2 * bytes, format_args!("the whole board of {width}x{height}"))
    }

    /// The whole pattern, and the settings to run it with.
    pub fn gather(&self, others: impl Read) -> Result<(Pattern, Settings)> {
        self.check_room_for_whole()?;
        let mut cells = Bitmap::default();
        self.all_words(others)?
            .try_for_each(|word| word.and_then(|(x, y, word)| cells.push_word(x, y, word)))?;
        Ok((self.torus.with(Cells::Flat(cells)), self.settings))
    }

    /// Under B0, Golly's inverted cells are made from the whole board. Unless they were asked for, a board that is
    /// too large for that gets its true cells, and the file says so.
    fn can_stream(&self, saving: Saving) -> bool {
        let inverts =
            || saving.b0.map_or_else(|| self.check_room_for_whole().is_ok(), |b0| b0.writes_inverted);
        saving.format == Format::Rle && !(Rule::LifeLike(self.torus.rule).is_inverted_at(true) && inverts())
    }

    /// Writes the torus as a pattern file. RLE, which starts with its `bounds`, needs only a row at a time.
    pub fn write(
        &self,
        saving: Saving,
        bounds: Option<Area>,
        others: impl Read,
        sink: impl Write,
        progress: &mut Progress,
    ) -> Result<()> {
        if !self.can_stream(saving) {
            return saving.save(self.gather(others)?.0, sink, self.settings.budget, progress);
        }
        let bounds = bounds.unwrap_or(Area { x: 0, y: 0, width: 0, height: 0 });
        let words = self.all_words(others)?.map(|word| {
            word.and_then(|(x, y, word)| match Area::of_word(x, y, word).union(bounds) == bounds {
                true => Ok((x, y, word)),
                false => Err(Error::argument("a live cell lies outside `bounds`")),
            })
        });
        format::stream_rle(&self.torus.with(Cells::default()), bounds, words, saving.gzip, sink, progress)
    }
}
