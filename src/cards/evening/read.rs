//! Reading a hand from each row of a table, by its header if it has one.

use parlor_base::memory::collected;
use parlor_base::{Error, Note, Result};
use parlor_text::persian::digit;
use parlor_text::quote;
use parlor_text::table::{Form, Row, Table, locate};

use super::Builder;
use super::columns::{self, Role, SURELY_COUNTING};
use super::header::{Headings, holds_cards, skip_headings};
use super::label::{Label, meaning_before_hand};
use super::rows::Rows;
use crate::list::{line_of, words};

const MOST_COLUMNS_NOTED: usize = 20;

pub(super) fn read<'a>(mut table: Table<'a>, is_typed: bool, builder: &mut Builder<'a>) -> Result<()> {
    let (file, start) = (builder.file, table.clone());
    let mut headings = skip_headings(&mut table)?;
    if is_typed && !headings.is_plain {
        table = start;
        headings = Headings::default();
    }
    let is_saved = table.separator().is_some() && !is_typed;
    let rows = Rows::new(table, &headings.labels);
    let contents = columns::contents(rows.clone())?;
    let mut roles = columns::roles(file, &headings.labels, &contents)?;
    note_layout(builder, &headings, &roles);
    if roles.is_empty() && is_saved && contents[0].is_index() && has_only_fields(rows.clone())? {
        roles.push(Role::LeftOut);
        let text = "the first column counts up from 0, so it was left out as an index; \
            if it holds cards, add the header 'card 1,card 2'";
        builder.evening.notes.push(Note::new(0, text));
    } else if roles.first().is_none_or(|&role| role == Role::Cards) && contents[0].counts(SURELY_COUNTING) {
        let text = "the first column counts up, but was read as cards; \
            if it numbers the hands, add a header such as 'hand,cards'";
        builder.evening.notes.push(Note::new(0, text));
    }
    read_hands(rows, &roles, builder)?;
    match headings.span {
        Some((first, _)) if builder.evening.hands.is_empty() && !is_typed => {
            let message = format!("{} is not a card, and no hands follow; give one a line", quote(first));
            Err(locate(file, first, Error::input(message)))
        }
        _ => Ok(()),
    }
}

/// Whether every row is as a program saves it: fields, with something after the first.
fn has_only_fields(mut rows: Rows) -> Result<bool> {
    while let Some(row) = rows.next()? {
        if row.label.is_some() || row.values.len() < 2 || !matches!(row.form, Form::Fields(_)) {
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
    let others = columns.filter(|(_, role)| matches!(role, Role::LeftOut | Role::Player));
    for ((label, column), &role) in others.take(MOST_COLUMNS_NOTED) {
        let what = format!("column {column} ({})", quote(label));
        match role {
            Role::Player => builder.note_players(label, &what),
            _ => builder.note(label, format!("{what} was left out, as not being cards")),
        }
    }
}

fn read_hands(mut rows: Rows, roles: &[Role], builder: &mut Builder) -> Result<()> {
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
            Some((label, Label::Unknown)) => {
                builder.note_names(label);
                player = label.into();
            }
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
