//! A search as a file, and its parts as searches of their own.
//!
//! The file holds the question, the solutions, and for each lane its stage and the paths to what is
//! unexplored. It holds neither SAT's learning nor the states that rows have seen, since losing those costs
//! only time.

use std::io::{BufReader, BufWriter, Read, Write};

use parlor_base::{Error, Record, Result, Schema, lock};
use parlor_engine::Settings;
use parlor_pattern::rule::Rule;
use parlor_pattern::{Area, Bitmap, Board, Cells, Pattern};
use serde_json::{Value, json};

use crate::lane::Lane;
use crate::portfolio::Portfolio;
use crate::question::Question;
use crate::tree::Part;
use crate::{Cell, Solution};

const SCHEMA: Schema = Schema { name: "search", version: 1 };

/// Changes whenever a path comes to mean something else. A lane of another edition starts again.
const EDITION: u32 = 1;

/// Says what a lane's paths mean.
fn label(lane: &Lane) -> String {
    lane.current().map_or_else(
        || "ended".into(),
        |(method, scope)| format!("{} in {scope}, edition {EDITION}", method.name()),
    )
}

/// One line for each, in hexadecimal.
fn spell<'a>(parts: impl Iterator<Item = &'a Part>) -> String {
    use std::fmt::Write;
    let mut text = String::new();
    for part in parts {
        part.iter().for_each(|step| _ = write!(text, "{step:x} "));
        text.push(';');
    }
    text
}

fn parts_in(value: &Value) -> Option<Vec<Part>> {
    let part =
        |text: &str| text.split_terminator(' ').map(|step| u16::from_str_radix(step, 16).ok()).collect();
    value.as_str()?.split_terminator(';').map(part).collect()
}

fn cells_in(value: &Value) -> Option<Vec<Cell>> {
    value.as_array()?.iter().map(|cell| cell[0].as_i64().zip(cell[1].as_i64())).collect()
}

fn solution_in(value: &Value) -> Option<Solution> {
    value.as_array()?.iter().map(cells_in).collect()
}

fn spell_question(question: &Question) -> Value {
    let board = question.board.suffix();
    json!({
        "goal": question.goal_name(),
        "rule": question.rule.to_string(),
        "board": board.as_deref().map_or("plane", |suffix| suffix.trim_start_matches(':')),
        "generation": question.generation.to_string(),
        "cells": question.cells,
        "frame": question.frame.map(|area| [(area.x, area.y), (area.width, area.height)]),
        "still lifes": question.still_lifes,
        "settings": question.settings,
    })
}

fn read_question(record: Record, settings: Settings) -> Result<Question> {
    let rule = Rule::parse(record.text("rule")?)?.rule;
    let board = Board::parse(record.text("board")?)?;
    let pattern =
        |cells| Ok::<_, Error>(Pattern::new(Cells::Flat(Bitmap::from_cells(cells)?), rule.clone(), board));
    let mut start = pattern(record.get("cells", cells_in)?)?;
    start.generation = record.get("generation", |value| value.as_str()?.parse().ok())?;
    let frame = |value| match cells_in(value)?[..] {
        [(x, y), (width, height)] => Some(Area { x, y, width, height }),
        _ => None,
    };
    let frame = record.has("frame").then(|| record.get("frame", frame)).transpose()?;
    let mut question = Question::new(record.text("goal")?, start, frame, settings.budget)?;
    for cells in record.get("still lifes", solution_in)? {
        question.add_still_life(pattern(cells)?, settings.budget)?;
    }
    for setting in record.get("settings", Value::as_array)? {
        let (name, value) = setting[0]
            .as_str()
            .zip(setting[1].as_str())
            .ok_or_else(|| SCHEMA.damaged("a setting is wrong"))?;
        question.set(name, value)?;
    }
    Ok(question)
}

impl Portfolio {
    pub fn write(&self, sink: &mut dyn Write) -> Result<()> {
        let schedule = lock(&self.schedule);
        let lane = |lane: &Lane| {
            let parts = spell(lane.unexplored());
            json!({"stage": lane.stage, "label": label(lane), "proves": lane.can_prove, "parts": parts})
        };
        // A lane that was given up for want of memory starts again.
        let is_kept = |lane: &Lane| schedule.shortage.is_none() || lane.current().is_some();
        let lanes: Vec<Value> =
            schedule.lanes.iter().map(|each| if is_kept(each) { lane(each) } else { json!({}) }).collect();
        let file = json!({
            "question": spell_question(&self.question),
            "solutions": schedule.solutions,
            "settled": schedule.is_settled,
            "loan": schedule.loan,
            "lanes": lanes,
        });
        drop(schedule);
        let mut sink = BufWriter::new(sink);
        writeln!(sink, "{}", SCHEMA.stamp(file))?;
        Ok(sink.flush()?)
    }

    /// `next` then gives again the solutions that it had found.
    pub fn read(source: &mut dyn Read, settings: Settings) -> Result<Self> {
        let file = SCHEMA.parse(BufReader::new(source))?;
        let record = SCHEMA.record(&file);
        let portfolio = Self::new(read_question(record.record("question")?, settings)?, settings)?;
        let mut schedule = lock(&portfolio.schedule);
        for solution in record
            .get("solutions", |value| value.as_array()?.iter().map(solution_in).collect::<Option<Vec<_>>>())?
        {
            if solution.is_empty() || !portfolio.is_right(&solution)? {
                return Err(SCHEMA.damaged("a solution is wrong"));
            }
            schedule.accept(portfolio.identified(solution)?)?;
        }
        schedule.is_settled |= record.get("settled", Value::as_bool)?;
        schedule.loan = record.has("loan").then(|| record.number("loan")).transpose()?;
        for (lane, saved) in
            schedule.lanes.iter_mut().zip(record.records("lanes")?).filter(|(_, saved)| saved.has("stage"))
        {
            lane.resume(
                usize::try_from(saved.number("stage")?).unwrap_or(usize::MAX),
                saved.get("parts", parts_in)?,
            );
            if label(lane) == saved.text("label")? && lane.current().is_some() {
                lane.can_prove &= saved.get("proves", Value::as_bool)?;
            } else if saved.text("label")? == "ended" && lane.current().is_none() {
                lane.can_prove = false;
            } else {
                lane.begin(0);
            }
        }
        let exhausted: Vec<usize> =
            (0..schedule.lanes.len()).filter(|&lane| schedule.lanes[lane].is_exhausted()).collect();
        exhausted.into_iter().for_each(|lane| schedule.finish_stage(lane));
        drop(schedule);
        Ok(portfolio)
    }

    /// Whether the two ask the same thing.
    pub fn asks(&self, question: &Question) -> bool {
        let unordered = |question: &Question| {
            let mut question = question.clone();
            question.settings.sort();
            spell_question(&question)
        };
        unordered(&self.question) == unordered(question)
    }

    /// Lends one in `ways` of the waiting parts, as a search of their own. This one cannot prove anything by
    /// them until they are merged, and saves them as unexplored meanwhile.
    pub fn split(&self, ways: usize) -> Result<Self> {
        const MOST_PARTS: usize = 1 << 14;
        let part = Self::new(self.question.clone(), self.settings)?;
        let (mut own, mut lent) = (lock(&self.schedule), lock(&part.schedule));
        if own.loan.is_some() {
            return Err(Error::argument("a part of a search cannot be split again"));
        }
        own.solutions.last().map_or(Ok(()), |solution| lent.accept(self.identified(solution.clone())?))?;
        let ticket = own.new_ticket();
        lent.loan = Some(ticket);
        for (own, lent) in own.lanes.iter_mut().zip(&mut lent.lanes) {
            let count = own.waiting().div_ceil(ways.max(1)).min(MOST_PARTS);
            let parts = if count > 0 { own.take(ticket, count, false).to_vec() } else { Vec::new() };
            lent.resume(own.stage, parts);
            lent.can_prove = own.can_prove;
        }
        drop((own, lent));
        Ok(part)
    }

    /// Takes back a part, with its solutions and whatever of it is unexplored. Merging it again changes
    /// nothing.
    pub fn merge(&self, part: &Self) -> Result<()> {
        let is_whole = lock(&self.schedule).loan.is_none();
        let lent = lock(&part.schedule);
        let Some(ticket) = lent.loan.filter(|_| is_whole && self.asks(&part.question)) else {
            return Err(Error::argument("that is no part of this search; merge only what was split from it"));
        };
        let mut own = lock(&self.schedule);
        for solution in &lent.solutions {
            own.accept(self.identified(solution.clone())?)?;
        }
        own.is_settled |= lent.is_settled;
        for (index, lane) in lent.lanes.iter().enumerate() {
            let left = lane.unexplored().map(|part| (part.clone(), None)).collect();
            // One that it did not keep to comes back untouched.
            let begun = if lane.stage == own.lanes[index].stage { usize::MAX } else { 0 };
            if own.lanes[index].give_back(ticket, begun, left, false)? {
                own.lanes[index].can_prove &= lane.can_prove;
            }
            if own.lanes[index].is_exhausted() {
                own.finish_stage(index);
            }
        }
        self.changed.notify_all();
        own.keep_to_budget()
    }
}
