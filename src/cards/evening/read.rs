//! Reading a hand from each row of a table, by its header if it has one.

use parlor_base::memory::collected;
use parlor_base::{Error, Note, Result};
use parlor_text::persian::digit;
use parlor_text::quote;
use parlor_text::table::{Form, Row, Table, locate};

use super::columns::{self, Role};
use super::header::{Headings, holds_cards, skip_headings};
use super::label::{Label, are_saved, meaning, meaning_before_hand};
use super::rows::Rows;
use super::{Builder, Evening};
use crate::list::{line_of, words};

const MOST_COLUMNS_NOTED: usize = 20;

pub(super) fn read(mut table: Table, is_typed: bool) -> Result<Evening> {
    let (file, start) = (table.text(), table.clone());
    let mut headings = skip_headings(&mut table)?;
    if is_typed && !headings.is_plain {
        table = start;
        headings = Headings::default();
    }
    let has_separator = table.separator().is_some();
    let rows = Rows::new(table, &headings.labels);
    let contents = columns::contents(rows.clone())?;
    let roles = columns::roles(file, &headings.labels, &contents)?;
    let read_as = |roles: &[Role], note: Option<&str>| {
        let mut builder = Builder::new(file);
        builder.is_saved = are_saved(headings.labels.iter().copied());
        note_layout(&mut builder, &headings, roles);
        builder.evening.notes.extend(note.map(|note| Note::new(0, note)));
        read_hands(rows.clone(), roles, &mut builder)?;
        builder.finish(is_typed)
    };
    let may_be_margin = roles.is_empty() && !is_typed && has_cards_after_first(rows.clone())?;
    let evening = if may_be_margin && has_separator && contents[0].is_index() {
        read_as(&[Role::LeftOut], Some("the first column counts up from 0, so it was left out as an index"))?
    } else if may_be_margin && contents[0].may_number_hands() {
        let as_cards = read_as(&[], Some("the first column counts up, but was read as cards"));
        one_of(as_cards, read_as(&[Role::Number], Some("the first column was read as the hands' numbers")))?
    } else {
        read_as(&roles, None)?
    };
    match headings.span {
        Some((first, _)) if evening.hands.is_empty() && !is_typed => {
            let message = format!("{} is not a card, and no hands follow; give one a line", quote(first));
            Err(locate(file, first, Error::input(message)))
        }
        _ => Ok(evening),
    }
}

/// Chooses between the two readings of a first column that counts up. Past 13 it cannot be cards. Two hands
/// may well start with 1 and 2, and are taken so if the same one is the best either way.
fn one_of(as_cards: Result<Evening>, as_numbers: Result<Evening>) -> Result<Evening> {
    match (as_cards, as_numbers) {
        (Ok(cards), Ok(numbered)) if cards.count() == 2 && cards.best()? == numbered.best()? => Ok(cards),
        (Ok(_), Ok(_)) => Err(Error::input(
            "the first column counts up, so it may be cards or the hands' numbers, and the results differ; \
             add the header 'hand,cards' if it numbers them, or else 'card 1,card 2'",
        )),
        (Err(_), Ok(numbered)) => Ok(numbered),
        (cards, Err(error)) => cards.map_err(|_| error),
    }
}

/// Whether every row would still be a hand without its first cell, and has no label of its own.
fn has_cards_after_first(mut rows: Rows) -> Result<bool> {
    while let Some(row) = rows.next()? {
        if row.label.is_some() || row.values.len() < 2 || row.form == Form::Bracketed {
            return Ok(false);
        }
    }
    Ok(true)
}

fn note_layout(builder: &mut Builder, headings: &Headings, roles: &[Role]) {
    let Some((first, last)) = headings.span else { return };
    if !headings.is_plain {
        let (first_line, last_line) = (line_of(builder.file, first), line_of(builder.file, last));
        let more = if last_line > first_line { format!(", down to line {last_line}") } else { String::new() };
        builder.note(first, format!("{} was taken to start a heading{more}, not a hand", quote(first)));
    }
    let columns = headings.labels.iter().zip(1..).zip(roles);
    let left_out = columns.filter(|(_, role)| **role == Role::LeftOut);
    for ((label, column), _) in left_out.take(MOST_COLUMNS_NOTED) {
        builder.note(label, format!("column {column} ({}) was left out, as not being cards", quote(label)));
    }
    // Only one column of numbers says which hand a card is in.
    let hands = headings.labels.iter().filter(|label| meaning(label) == Label::Hand).count();
    builder.has_lone_cards = roles.len() > 1 && (hands > 1 || !roles.contains(&Role::Number));
}

fn read_hands<'a>(mut rows: Rows<'a, '_>, roles: &[Role], builder: &mut Builder<'a>) -> Result<()> {
    let (file, places) = (builder.file, columns::places(rows.labels, roles)?);
    while let Some(row) = rows.next()? {
        // A row with a label of its own is all cards, whatever the header says.
        let (roles, places) = if row.label.is_some() { Default::default() } else { (roles, &places[..]) };
        let filled = |column: usize| row.values.get(column).copied().filter(|cell| !cell.is_empty());
        let with_role = |role: Role| {
            (0..row.values.len()).filter(move |&column| *roles.get(column).unwrap_or(&Role::Cards) == role)
        };
        let mut dealt = collected(with_role(Role::Cards))?;
        dealt.sort_unstable_by_key(|&column| (places.get(column).unwrap_or(&u32::MAX), column));
        let cells = collected(dealt.into_iter().filter_map(filled))?;
        let mut number = with_role(Role::Number).find_map(filled);
        let mut player =
            collected(with_role(Role::Player).filter_map(filled))?.join(" ").replace("\"\"", "\"");
        match row.label.map(|label| (label, meaning_before_hand(label))) {
            Some((label, Label::Hand)) => {
                number = label.find(|each| digit(each).is_some()).map(|at| &label[at..])
            }
            Some((label, Label::Unknown)) => player = label.into(),
            _ => {}
        }
        // In `["5 9 J", "A K"]`, each string is a hand.
        let is_list_of_hands =
            row.form == Form::Bracketed && cells.iter().any(|cell| words(cell).count() > 1);
        for hand in cells.chunks(if is_list_of_hands { 1 } else { cells.len().max(1) }) {
            builder
                .add_hand(hand, number.take(), &player)
                .map_err(|error| advised(file, row, roles, error))?;
        }
    }
    if let Some(cell) = rows.summary {
        builder.note(cell, format!("the row {} was left out, as is any other that sums up", quote(cell)));
    }
    Ok(())
}

/// A word before a row's cards may be a player's name or a mistyped card, so the user is asked.
fn advised(file: &str, row: &Row, roles: &[Role], error: Error) -> Error {
    match &row.values[..] {
        [first, second, ..] if roles.is_empty() && row.label.is_none() && holds_cards(second) => {
            if first.chars().count() < 3 || !first.chars().all(char::is_alphabetic) {
                return error;
            }
            let advice = "if it is a player, put a colon after it, or add the header 'player,cards'";
            locate(file, first, Error::input(format!("{} is not a card; {advice}", quote(first))))
        }
        _ => error,
    }
}
