//! The rows of a table that may be hands.

use parlor_base::Result;
use parlor_base::memory::collected;
use parlor_text::persian::{is_blank, is_list_separator};
use parlor_text::table::{Form, Row, Table, offset};

use super::label::{Label, is_summary, meaning, meaning_before_hand};
use crate::list::is_suit;

/// The rows below the header.
#[derive(Clone)]
pub(super) struct Rows<'a, 'b> {
    table: Table<'a>,
    pub labels: &'b [&'a str],
    row: Row<'a>,
    /// The label of the first row of totals that was passed.
    pub summary: Option<&'a str>,
}

impl<'a, 'b> Rows<'a, 'b> {
    pub fn new(table: Table<'a>, labels: &'b [&'a str]) -> Self {
        Self { table, labels, row: Row::default(), summary: None }
    }

    /// Passes over comments, code fences, totals, and the header where two files were joined.
    pub fn next(&mut self) -> Result<Option<&Row<'a>>> {
        while next_row(&mut self.table, &mut self.row)? {
            let is_remark = |start: &str| start == "#" || start.starts_with("# ") || start.starts_with("```");
            // Under a header, a colon is part of its cell.
            let is_known = |label: &&str| matches!(meaning(label), Label::Card | Label::Hand);
            let is_in_columns = matches!(self.row.form, Form::Fields(_)) && self.row.values.len() > 1;
            if self.row.label.is_some() && is_in_columns && self.labels.iter().any(is_known)
                || self.row.label.is_some_and(is_remark)
            {
                put_label_back(self.table.text(), &mut self.row)?;
            }
            // "#N/A" is a spreadsheet's error, and "#3" a hand's number.
            let start = first_filled(&self.row.values);
            if self.row.label.is_none() && is_summary(start) {
                self.summary.get_or_insert(start.trim_end_matches(':'));
            } else if !is_remark(start) && self.row.values != self.labels {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }
}

/// The next row that is not empty. It has a label only if that may be a player's or a hand's.
pub(super) fn next_row<'a>(table: &mut Table<'a>, row: &mut Row<'a>) -> Result<bool> {
    if !table.next_filled(row)? {
        return Ok(false);
    }
    if row.form == Form::Bracketed && row.keys.is_empty() {
        let mut more = Row::default();
        while goes_on(table.text(), row.values[row.values.len() - 1]) && table.next_filled(&mut more)? {
            row.values.try_reserve(more.values.len())?;
            row.values.extend(&more.values);
        }
    }
    if row.form == Form::Words && !row.values.iter().all(|value| is_suit(value)) {
        row.values.retain(|value| !is_suit(value));
    }
    row.values.iter_mut().filter(|value| is_padding(value)).for_each(|value| *value = &value[..0]);
    // Markdown has a bar at both ends. With one only at the start, the first cell is empty.
    let line = row.text.trim_matches(is_blank);
    if row.form == Form::Fields('|') && line.starts_with('|') && !line.ends_with('|') {
        row.values.try_reserve(1)?;
        row.values.insert(0, &line[..0]);
    }
    if row.label.is_some_and(|label| meaning_before_hand(label) == Label::Other) {
        put_label_back(table.text(), row)?;
    }
    Ok(true)
}

/// What JSON, Python and numpy put after the last card of a short hand. A spreadsheet's "#N/A" is a fault.
pub(super) fn is_padding(value: &str) -> bool {
    matches!(value, "null" | "None" | "NaN" | "nan")
}

/// Whether the list in brackets has more after `value`. A table would start a row at a semicolon or a line's
/// end, but `[5; 9; J]` is one hand.
fn goes_on(file: &str, value: &str) -> bool {
    let after = file[offset(file, value) + value.len()..].trim_start_matches(['"', '\'', ' ']);
    let next = after.trim_start_matches(|each| is_blank(each) || is_list_separator(each));
    let gap = &after[..after.len() - next.len()];
    let is_joined = gap.starts_with(',') || gap.starts_with(';') && !gap.contains(['\n', '\r']);
    is_joined && next.starts_with(|first: char| first.is_alphanumeric() || "\"'+-".contains(first))
}

/// Makes the label the start of the row's values again.
pub(super) fn put_label_back<'a>(file: &'a str, row: &mut Row<'a>) -> Result<()> {
    let Some(label) = row.label.take() else { return Ok(()) };
    if let Form::Fields(_) = row.form {
        row.values[0] =
            file[offset(file, label)..offset(file, row.values[0]) + row.values[0].len()].trim_end();
    } else {
        row.values = collected(label.split_whitespace().chain(row.values.iter().copied()))?;
    }
    Ok(())
}

pub(super) fn first_filled<'a>(row: &[&'a str]) -> &'a str {
    row.iter().find(|cell| !cell.is_empty()).unwrap_or(&row[0])
}
