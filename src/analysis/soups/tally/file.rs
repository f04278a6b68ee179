//! A tally as a file of JSON. `docs/search.md` lists its keys.

use std::io::{BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use parlor_base::{Error, Kind, Record, Result, Schema, lock};
use parlor_engine::{Settings, Universe};
use parlor_pattern::rule::Rule;
use parlor_pattern::{Board, Cells, Pattern, SoupSymmetry};
use serde_json::{Value, json};

use super::sum::Sum;
use super::{Search, Tally, is_plain, plan_of};
use crate::identify::Request;
use crate::names;
use crate::object::code::Label;
use crate::report::{Entry, LongLived};
use crate::soups::Source;

const TALLY: Schema = Schema { name: "tally", version: 1 };

/// Room for about a million different objects.
const LARGEST_FILE: u64 = 256 << 20;

impl Tally {
    pub fn write(&self, sink: impl Write) -> Result<()> {
        let mut sink = BufWriter::new(sink);
        serde_json::to_writer_pretty(&mut sink, &self.to_json()?).map_err(std::io::Error::from)?;
        Ok(sink.write_all(b"\n").and_then(|()| sink.flush())?)
    }

    fn to_json(&self) -> Result<Value> {
        let (Search { rule, board, source, request, .. }, sum) = (&*self.search, lock(&self.sum));
        let stretch = |(root, numbers): (&str, &std::ops::Range<u128>)| json!({"root": root, "first": numbers.start as u64, "count": (numbers.end - numbers.start) as u64});
        let object = |Entry { apgcode, name, count, soups, .. }: Entry| {
            let soups: Vec<&str> = soups.iter().map(|soup| &**soup).collect();
            json!({"apgcode": *apgcode, "name": name, "count": count, "soups": soups})
        };
        let life = |LongLived { soup, lifespan }: &LongLived| json!({"soup": **soup, "lifespan": lifespan});
        let mut fields = json!({
            "rule": rule.to_string(),
            "board": board.suffix().unwrap_or("plane".into()),
            "limit": request.limit,
            "max_population": request.max_population,
            "plan": stretch((source.root(), &self.plan)),
            "counted": Value::from_iter(sum.soups.stretches().map(stretch)),
            "objects": Value::from_iter(sum.counts.entries()?.into_iter().map(object)),
            "long_lived": Value::from_iter(sum.long_lived.iter().map(life)),
        });
        match source {
            Source::Seeds { density } => fields["density"] = json!(density.to_string()),
            Source::Catagolue { symmetry, .. } => fields["symmetry"] = json!(symmetry.to_string()),
        }
        Ok(TALLY.stamp(fields))
    }

    pub fn read(source: impl Read, settings: Settings) -> Result<Self> {
        let mut source = BufReader::new(source).take(LARGEST_FILE);
        let file = TALLY.parse(&mut source).map_err(|error| match source.limit() {
            0 => Error::new(Kind::Limit, "a tally is at most 256 MiB; check the file's name"),
            _ => error,
        })?;
        let file = TALLY.record(&file);
        let plan = file.record("plan")?;
        let source = if file.has("density") {
            Source::Seeds { density: file.get("density", |density| density.as_str()?.parse().ok())? }
        } else {
            let symmetry = file.get("symmetry", |name| SoupSymmetry::parse(name.as_str()?).ok())?;
            Source::Catagolue { root: plan.text("root")?.into(), symmetry }
        };
        let rule = file.get("rule", |rule| Rule::parse(rule.as_str()?).ok())?.rule;
        let board = file.get("board", |board| Board::parse(board.as_str()?).ok())?;
        let (limit, max_population) = (file.number("limit")?, file.number("max_population")?);
        let request = Request { limit, max_population, ..Request::default() };

        let universe = Universe::new(Pattern::new(Cells::default(), rule, board), settings)?;
        let tally = Self::new(&universe, source, request, plan.number("first")?, plan.number("count")?)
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
        let name = object
            .optional_text("name")?
            .and_then(|name| names::of_object(&apgcode).filter(|known| *known == name));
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
