//! A tally as a file of JSON. `docs/soups.md` lists its keys.

use std::io::{BufReader, BufWriter, Read, Write};
use std::ops::Range;
use std::sync::Arc;

use parlor_base::{Error, Kind, Record, Result, Schema, lock};
use parlor_engine::Settings;
use parlor_format::ReadOptions;
use parlor_pattern::{Board, SoupSymmetry};
use serde_json::{Value, json};

use super::sum::Sum;
use super::{Shared, Tally, empty, is_plain, plan_of};
use crate::fate::Request;
use crate::names;
use crate::object::{Label, NEEDS_BOARD};
use crate::report::{CensusLine, LongLived};
use crate::soups::{STREAM, Soups};

/// Version 1 had no checksum.
const TALLY: Schema = Schema { name: "tally", version: 2 };

/// Room for about a million different objects.
const LARGEST_FILE: u64 = 256 << 20;

impl Tally {
    pub fn write(&self, sink: impl Write) -> Result<()> {
        let mut sink = BufWriter::new(sink);
        serde_json::to_writer_pretty(&mut sink, &self.to_json()?).map_err(std::io::Error::from)?;
        Ok(sink.write_all(b"\n").and_then(|()| sink.flush())?)
    }

    fn to_json(&self) -> Result<Value> {
        let Shared { terms, soups, .. } = &*self.shared;
        let sum = lock(&self.sum);
        let stretch = |(root, numbers): (&str, &Range<u128>)| {
            let count = (numbers.end - numbers.start) as u64;
            json!({"root": root, "first": numbers.start as u64, "count": count})
        };
        let object = |CensusLine { apgcode, name, count, soups, .. }: CensusLine| {
            let soups: Vec<&str> = soups.iter().map(|soup| &**soup).collect();
            json!({"apgcode": *apgcode, "name": name, "count": count, "soups": soups})
        };
        let life = |LongLived { soup, lifespan }: &LongLived| json!({"soup": **soup, "lifespan": lifespan});
        let mut fields = json!({
            "rule": terms.rule.to_string(),
            "board": terms.board_name(),
            "limit": terms.limit,
            "max_population": terms.max_population,
            "plan": stretch((soups.root(), &self.plan)),
            "counted": Value::from_iter(sum.soups.stretches().map(stretch)),
            "objects": Value::from_iter(sum.counts.entries()?.into_iter().map(object)),
            "long_lived": Value::from_iter(sum.long_lived.iter().map(life)),
        });
        match terms.density {
            Some(density) => fields["density"] = json!(density.to_string()),
            None => fields["symmetry"] = json!(terms.symmetry),
        }
        Ok(TALLY.stamp(fields))
    }

    /// `options` give only the rule files.
    pub fn read(source: impl Read, options: &ReadOptions, settings: Settings) -> Result<Self> {
        let mut source = BufReader::new(source).take(LARGEST_FILE);
        let file = TALLY.parse(&mut source).map_err(|error| match source.limit() {
            0 => Error::new(Kind::Limit, "a tally is at most 256 MiB; check the file's name"),
            _ => error,
        })?;
        let file = TALLY.record(&file);
        let plan = file.record("plan")?;
        let soups = if file.has("density") {
            Soups::Seeds { density: file.get("density", |density| density.as_str()?.parse().ok())? }
        } else if file.text("symmetry")? == STREAM {
            Soups::Stream { root: plan.text("root")?.into(), patterns: Arc::default() }
        } else {
            let symmetry = file.get("symmetry", |name| SoupSymmetry::parse(name.as_str()?).ok())?;
            Soups::Catagolue { root: plan.text("root")?.into(), symmetry }
        };
        let rule = options.parse_rule(file.text("rule")?, settings.budget)?.rule;
        let board = file.get("board", |board| Board::parse(board.as_str()?).ok())?;
        let limit = file.number("limit")?;
        let max_population = file.number("max_population")?;
        let request = Request { limit, max_population, ..Request::default() };

        let universe = empty(rule, board, settings)?;
        let tally = Self::new(&universe, soups, request, plan.number("first")?, plan.number("count")?)
            .map_err(|error| match error.kind {
                Kind::Argument => TALLY.damaged("its plan makes no sense"),
                _ => error,
            })?;
        *lock(&tally.sum) = sum_of(file)?;
        Ok(tally)
    }
}

/// A code or the name of a soup, which is printed as it is.
fn word(value: &Value) -> Option<Arc<str>> {
    value.as_str().filter(|word| !word.is_empty() && word.split('/').all(is_plain)).map(Arc::from)
}

fn sum_of(file: Record) -> Result<Sum> {
    let mut sum = Sum::default();
    for stretch in file.records("counted")? {
        let root = stretch.get("root", |root| root.as_str().filter(|root| is_plain(root)))?;
        let first = stretch.number("first")?;
        let numbers = stretch.get("count", |count| plan_of(first, count.as_u64()?).ok())?;
        sum.soups.insert_new(root, numbers).map_err(|_| TALLY.damaged("it lists a soup twice"))?;
    }
    for object in file.records("objects")? {
        let apgcode = object.get("apgcode", word)?;
        let name = object.optional_text("name")?.and_then(|name| {
            names::of_object(&apgcode).into_iter().chain([NEEDS_BOARD]).find(|known| *known == name)
        });
        let soups: Vec<_> = object
            .get("soups", |all| all.as_array().filter(|all| !all.is_empty())?.iter().map(word).collect())?;
        sum.counts.make_room(1)?;
        sum.counts.add(&Label { apgcode, name }, object.number("count")?, &soups);
    }
    for soup in file.records("long_lived")? {
        sum.add_lifespan(LongLived { soup: soup.get("soup", word)?, lifespan: soup.number("lifespan")? });
    }
    sum.finds.clear();
    Ok(sum)
}
