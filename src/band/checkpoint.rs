//! A checkpoint: one line of JSON, and then every row of the torus, as little-endian words with the leftmost cell in
//! the lowest bit. The line and each row are followed by a CRC-32. A row's also covers the line's and the row's number,
//! so that a row is right only in its own place and its own checkpoint. In version 1 it covers the row alone.
//!
//! Each row's place is known from the line alone. So every band writes and reads its own part, and the file does not
//! depend on how many there are.

use std::io::{BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

use parlor_base::{Error, Result, Schema, memory, mix};
use parlor_engine::Settings;
use parlor_format::{Format, ReadOptions};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Cells, Description, Grid, Share};
use parlor_text::quote;
use serde_json::{Value, json};

use super::whole::PIECE;
use super::{Band, Torus};

const CHECKPOINT: Schema = Schema { name: "checkpoint", version: 2 };

/// Room for the most comments that a pattern keeps, with every character escaped.
const LONGEST_HEADING: u64 = 16 << 20;

type Checksum = [u8; 4];

fn checksum(parts: &[&[u8]]) -> Checksum {
    let mut crc = flate2::Crc::new();
    parts.iter().for_each(|part| crc.update(part));
    crc.sum().to_le_bytes()
}

fn row_checksum(of_heading: Checksum, number: i64, row: &[u8]) -> Checksum {
    checksum(&[&of_heading, &number.to_le_bytes(), row])
}

/// Reads the checksum that comes next.
fn verify(expected: Checksum, source: &mut impl Read, what: impl std::fmt::Display) -> Result<()> {
    let mut saved = [0; 4];
    read_exactly(source, &mut saved)?;
    if saved == expected { Ok(()) } else { Err(CHECKPOINT.damaged(format!("{what} has changed"))) }
}

fn read_exactly(source: &mut impl Read, bytes: &mut [u8]) -> Result<()> {
    source.read_exact(bytes).map_err(|fault| match fault.kind() {
        ErrorKind::UnexpectedEof => CHECKPOINT.damaged("it is cut short"),
        _ => fault.into(),
    })
}

fn heading(torus: &Torus, origin: &str) -> String {
    let Description { name, author, comments } = &torus.description;
    let fields = json!({
        "rule": Rule::LifeLike(torus.rule).to_string(),
        "width": torus.grid.width,
        "height": torus.grid.height,
        "origin": origin,
        "first_generation": torus.first_generation,
        "generation": torus.generation,
        "name": name,
        "author": author,
        "comments": comments,
        "pattern_format": torus.default_format.name(),
    });
    format!("{}\n", CHECKPOINT.stamp(fields))
}

fn torus_of(heading: &Value) -> Result<Torus> {
    let record = CHECKPOINT.record(heading);
    let side = |key| record.get(key, |side| side.as_i64().filter(|side| (1..=Grid::MAX_SIDE).contains(side)));
    let comments = |all: &Value| all.as_array()?.iter().map(|line| line.as_str().map(String::from)).collect();
    let generation = record.number("generation")?;
    Ok(Torus {
        rule: record.get("rule", |rule| Rule::parse(rule.as_str()?).ok()?.rule.life_like())?,
        grid: Grid::torus(side("width")?, side("height")?),
        first_generation: record
            .get("first_generation", |first| first.as_u64().filter(|&at| at <= generation))?,
        generation,
        description: Description {
            name: record.optional_text("name")?.map(String::from),
            author: record.optional_text("author")?.map(String::from),
            comments: record.get("comments", comments)?,
        },
        default_format: record.get("pattern_format", |name| Some(Format::parse(name.as_str()?).ok()?.0))?,
    })
}

/// Fails if the user names another run than the one that was saved.
fn check_is_meant(torus: &Torus, saved: &str, origin: Option<&str>, options: &ReadOptions) -> Result<()> {
    let (rule, board) = (Rule::LifeLike(torus.rule), Board::Bounded(torus.grid));
    let difference = if options.rule.as_ref().is_some_and(|named| named.rule != rule) {
        format!("under {rule}")
    } else if options.chosen_board().is_some_and(|named| named != board) {
        format!("on the {board}")
    } else if origin.is_some_and(|origin| origin != saved) {
        format!("from {}", quote(saved))
    } else {
        return Ok(());
    };
    let advice = "name another checkpoint or, to go on with this one, no start, rule or board";
    Err(Error::input(format!("the checkpoint is of another run, {difference}; {advice}")))
}

impl Band {
    /// The exclusive or of all the bands' hashes is a hash of the torus: its cells, rule, size and generation.
    /// Checkpoints are known by it, so it never changes.
    pub fn hash(&self) -> Result<u64> {
        let add = |hash, word| mix(hash ^ word);
        let Torus { rule, grid, generation, .. } = &self.torus;
        let terms = format!("{} {}x{} {generation}", Rule::LifeLike(*rule), grid.width, grid.height);
        let mut hash = if self.share.index == 0 { terms.bytes().map(u64::from).fold(0, add) } else { 0 };
        self.for_each_row(|number, row| {
            let words = row.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
            hash ^= words.fold(mix(!number as u64), add);
            Ok(())
        })?;
        Ok(hash)
    }

    /// Where its rows start, after a heading of this length.
    fn offset(&self, heading: usize) -> u64 {
        (self.rows().start as u64).saturating_mul(8 * self.torus.stride() as u64 + 4) + heading as u64 + 4
    }

    /// Writes its part. `origin` says what the run started from, and must be the same for every band.
    pub fn write_checkpoint(
        &self,
        origin: Option<&str>,
        mut seek: impl FnMut(u64) -> Result<()>,
        sink: impl Write,
    ) -> Result<()> {
        let heading = heading(&self.torus, origin.unwrap_or(&self.origin));
        let mut sink = BufWriter::with_capacity(PIECE, sink);
        let of_heading = checksum(&[heading.as_bytes()]);
        let mut put =
            |bytes: &[u8], sum: Checksum| Ok(sink.write_all(bytes).and_then(|()| sink.write_all(&sum))?);
        if self.share.index == 0 {
            seek(0)?;
            put(heading.as_bytes(), of_heading)?;
        } else {
            seek(self.offset(heading.len()))?;
        }
        self.for_each_row(|number, row| put(row, row_checksum(of_heading, number, row)))?;
        Ok(sink.flush()?)
    }

    /// Reads its part, if the checkpoint agrees with `origin` and with the rule and board of `options`.
    pub fn resume(
        (options, settings): (&ReadOptions, Settings),
        origin: Option<&str>,
        share: Share,
        mut seek: impl FnMut(u64) -> Result<()>,
        mut source: impl Read,
    ) -> Result<Self> {
        seek(0)?;
        let (mut start, mut line) = (BufReader::new(&mut source), Vec::new());
        start.by_ref().take(LONGEST_HEADING).read_until(b'\n', &mut line)?;
        let heading = CHECKPOINT.parse(&line[..])?;
        let of_heading = checksum(&[&line]);
        verify(of_heading, &mut start, "its first line")?;
        let torus = torus_of(&heading)?;
        let version = CHECKPOINT.record(&heading).number("version")?;
        let saved = CHECKPOINT.record(&heading).text("origin")?;
        check_is_meant(&torus, saved, origin, options)?;

        let mut band = Self { origin: saved.into(), ..Self::new(torus, Cells::default(), share, settings)? };
        seek(band.offset(line.len()))?;
        let mut source = BufReader::with_capacity(PIECE, source);
        let mut words: Vec<u64> = memory::zeroed(band.torus.stride())?;
        for (own, number) in band.rows().enumerate() {
            let row = bytemuck::cast_slice_mut(&mut words);
            read_exactly(&mut source, row)?;
            let expected =
                if version == 1 { checksum(&[row]) } else { row_checksum(of_heading, number, row) };
            verify(expected, &mut source, format_args!("row {number}"))?;
            band.cells.write_rows(own, &words)?;
        }
        Ok(band)
    }
}
