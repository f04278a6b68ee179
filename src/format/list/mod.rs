//! Lists of coordinates: a pair a line or many on one, perhaps with a count before them or `-1 -1` after.

mod layout;
mod likeness;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Note, Result};
use parlor_pattern::{Cells, Grid, MAX_COORDINATE};
use parlor_text::table::{Number, Row};
use parlor_text::{quote, table};

use self::layout::{ListLayout, is_whole};
pub use self::likeness::{ListLikeness, likeness};
use super::draft::Draft;
use super::input::{Allowance, Input, Line};
use super::names::Order;
use super::place::Anchor;
use super::scatter::{Scatter, coordinate};
use super::values::{self, Columns, Values, line_of};

pub fn read(input: &mut Input, draft: &mut Draft, order: Option<Order>) -> Result<(Cells, Anchor)> {
    let (bytes, allowance) = input.rest()?;
    let (text, allowance) = values::text_of(bytes, allowance)?;
    let list = List::read(&text, draft, allowance)?;
    let pairs = list.pairs(draft, order.is_some())?;
    let (order, base) = match (order, list.order) {
        (Some(order), _) => (order, draft.options.count_from.unwrap_or(0)),
        (None, Some(order)) => interpret(pairs, &[order], draft),
        (None, None) => interpret(pairs, &[Order::RowColumn, Order::XY], draft),
    };
    let mut cells = Scatter::default();
    let allowance = allowance.less(size_of_val(&list.numbers[..]));
    for (x, y) in pairs.iter().map(|&pair| place(pair, order)) {
        cells.add(x - base, y - base, allowance)?;
    }
    let bitmap = cells.into_bitmap(allowance)?;
    let size = bitmap.bounds().map(|area| (area.right().max(area.width), area.bottom().max(area.height)));
    let (width, height) = size.unwrap_or((0, 0));
    Ok((Cells::Flat(bitmap), Anchor::Corner { width, height }))
}

fn place([first, second]: [i64; 2], order: Order) -> (i64, i64) {
    if order == Order::XY { (first, second) } else { (second, first) }
}

/// The order and the first row's number that put every cell on `board`. Failing that, the order that puts
/// nine in ten there, or else the first of `orders`.
fn interpret(pairs: &[[i64; 2]], orders: &[Order], draft: &mut Draft) -> (Order, i64) {
    let board = draft.options.chosen_board().and_then(|board| board.grid()).unwrap_or(Grid::CLASSIC);
    let (told, first) = (draft.options.count_from, draft.options.count_from.unwrap_or(0));
    let misses = |&(order, base): &(Order, i64)| {
        let is_on = |(x, y): (i64, i64)| {
            (0..board.width).contains(&(x - base)) && (0..board.height).contains(&(y - base))
        };
        pairs.iter().filter(|&&pair| !is_on(place(pair, order))).count()
    };
    let readings = |base| orders.iter().map(move |&order| (order, base));
    let whole = readings(first).chain(readings(told.unwrap_or(1))).find(|reading| misses(reading) == 0);
    let nearly = || readings(first).find(|reading| 10 * misses(reading) <= pairs.len());
    let (order, base) = whole.or_else(nearly).unwrap_or((orders[0], first));
    let (taken, other) =
        if order == Order::XY { ("x then y", "row-col") } else { ("row then column", "x-y") };
    let note = |advice| Note::new(0, format!("read the pairs as {taken}, counted from {base}; {advice}"));
    if orders.len() > 1 {
        draft.note(note("swap them").with_setting("read_as", other));
    } else if base != first {
        draft.note(note("count from 0").with_setting("count_from", "0"));
    }
    (order, base)
}

/// A row of numbers.
#[derive(Clone, Copy)]
struct Numbers<'a> {
    line: Line<'a>,
    count: usize,
    last: &'a str,
}

#[derive(Default)]
struct List<'a> {
    numbers: Vec<i64>,
    /// The order that a heading such as `x,y` gives.
    order: Option<Order>,
    /// The first and last rows of numbers, unless names pick the numbers out.
    ends: Option<(Numbers<'a>, Numbers<'a>)>,
    has_records: bool,
}

impl<'a> List<'a> {
    fn read(text: &'a str, draft: &mut Draft, allowance: Allowance) -> Result<Self> {
        let (values, sample) = Values::new(text, allowance.budget);
        let layout = ListLayout::of(text, &sample);
        drop(sample);
        let is_numbers = |row: &Row| layout.words(row).next().is_some() && layout.words(row).all(is_whole);
        let (mut lines, mut pairs, mut last, mut opening) = (0, 0, 0, Vec::new());
        // The rows with one number and an empty column.
        let is_half = |row: &Row| {
            row.form != table::Form::Bracketed
                && row.text.contains([',', ';'])
                && layout.words(row).count() == 1
        };
        let mut halves = 0;
        values.read(&mut Draft::new(draft.options, draft.budget), |row, _| {
            if is_numbers(row) {
                lines += 1;
                pairs += u64::from(layout.words(row).count() == 2);
                last = row.line;
                halves += u64::from(is_half(row));
                if opening.len() < 2 {
                    opening.push((
                        row.line,
                        layout.words(row).take(4).filter_map(|word| whole(word).ok()).collect(),
                    ));
                }
            }
            Ok(())
        })?;
        let size = size_line(&opening, pairs);
        let mut list = Self::default();
        values.read(draft, |row, draft| {
            let (line, words) = (line_of(row), layout.words(row));
            let (first, count) = (words.clone().next(), words.clone().count());
            let heading = layout.heading.filter(|heading| row.line >= heading.0);
            let columns = Columns::named(&row.keys)
                .or(heading.filter(|_| layout.has_more_columns).map(|heading| heading.1));
            let is_inside = (list.ends.is_some() || heading.is_some()) && row.line < last;
            // A line that starts as a pair does is a damaged one, and no title.
            let is_damaged =
                |first| is_whole(first) && count == 2 && pairs > 0 || words.clone().any(table::is_missing);
            match (first, heading, columns) {
                (_, Some((at, Columns { x, y, .. })), _) if at == row.line => {
                    list.order = Some(if x < y { Order::XY } else { Order::RowColumn });
                }
                (None, ..) => draft.describe_any(line),
                (_, _, Some(columns)) if row.values.len() > 1 || first.is_some_and(is_whole) => {
                    list.take_record(row, columns, &values)?
                }
                _ if size == Some(row.line) || list.has_records => draft.set_aside(line),
                (Some(first), ..) if is_inside || is_numbers(row) || is_damaged(first) => {
                    let mut numbers = Numbers { line, count, last: first };
                    for word in words {
                        list.numbers.try_push(whole(word).map_err(|error| values.locate(word, error))?)?;
                        allowance.check(size_of_val(&list.numbers[..]))?;
                        numbers.last = word;
                    }
                    if 2 * pairs > lines && count != 2 && (is_inside || count > 2) {
                        let message = "this line is not a pair of numbers, as the others are; correct it";
                        return Err(values.locate(first, Error::input(message)));
                    }
                    // A lone number may be a count before the pairs or a -1 after them, or part of a flat list.
                    let is_paired = 2 * pairs > lines;
                    let is_lone = match list.ends {
                        _ if count != 1 || first == "-1" && row.line == last => false,
                        Some(_) => heading.is_some() || is_paired || is_half(row) && halves > 1,
                        None => heading.is_some() && (!is_paired || is_half(row)),
                    };
                    if is_lone {
                        let message =
                            "this number has no pair; the list may be cut off, or have an empty column";
                        return Err(values.locate(first, Error::input(message)));
                    }
                    list.ends = Some((list.ends.map_or(numbers, |(first, _)| first), numbers));
                }
                _ => draft.set_aside(line),
            }
            allowance.check(size_of_val(&list.numbers[..]))
        })?;
        Ok(list)
    }

    /// Takes the cell of a row whose values have names, in the order of the first such row.
    fn take_record(&mut self, row: &Row, Columns { x, y, state }: Columns, values: &Values) -> Result<()> {
        if !std::mem::replace(&mut self.has_records, true) {
            // Any numbers above were a size.
            self.numbers.clear();
        }
        let order = *self.order.get_or_insert(if x < y { Order::XY } else { Order::RowColumn });
        let value = |column: usize| row.values.get(column).copied().unwrap_or(&row.text[row.text.len()..]);
        let is_dead = match state.map(value) {
            Some(state) if values::symbol(state).is_none() && !is_whole(state) => {
                let message =
                    format!("{} does not say whether the cell is alive; write 0 or 1", quote(state));
                return Err(values.locate(state, Error::input(message)));
            }
            state => {
                state.is_some_and(|state| matches!(values::symbol(state), Some('0' | '.' | values::EMPTY)))
            }
        };
        let pair = if order == Order::XY { [x, y] } else { [y, x] };
        for word in pair.map(value).into_iter().filter(|_| !is_dead) {
            self.numbers.try_push(whole(word).map_err(|error| values.locate(word, error))?)?;
        }
        Ok(())
    }

    /// The cells' numbers, without a size or count before them or a `-1` after.
    fn pairs(&self, draft: &mut Draft, is_told: bool) -> Result<&[[i64; 2]]> {
        if self.has_records {
            return Ok(self.numbers.as_chunks().0);
        }
        let Some((first, last)) = self.ends else {
            return Err(
                Error::input("the file has no coordinates; give pairs of numbers, such as 3 4").at(1, 1)
            );
        };
        let mut numbers = &self.numbers[..];
        let ordinary = numbers.iter().take_while(|&&number| number >= 0).count();
        if matches!(numbers[ordinary..], [-1, -1]) || matches!(numbers[ordinary..], [-1]) && last.count != 2 {
            numbers = &numbers[..ordinary];
        }
        let (opening, first) = (&self.numbers[..first.count.min(3)], first.line);
        if !is_told && matches!(opening[..], [80, 25] | [25, 80]) && numbers.len() > 2 {
            draft.set_aside(first);
            numbers = &numbers[2..];
        }
        let Some((&count, counted)) = numbers.split_first().filter(|_| numbers.len() % 2 == 1) else {
            return Ok(numbers.as_chunks().0);
        };
        let found = (counted.len() / 2) as i64;
        match opening[..] {
            [_, _] if first.number < last.line.number && last.count == 1 => {}
            _ if count == found => return Ok(counted.as_chunks().0),
            [_, _, _] if count < found && count > found - found / 10 => {
                let text =
                    format!("took {count} as a count, but read all {found} pairs; correct it to be sure");
                draft.note(Note::new(first.number, text));
                return Ok(counted.as_chunks().0);
            }
            [_] if count < found || is_told => {
                draft.set_aside(first);
                return Ok(counted.as_chunks().0);
            }
            [_] => {
                let message = format!(
                    "the list counts {count} cells and holds {found}, so it may be cut off; \
                     to read it as it is, name its order, x-y or row-col,"
                );
                return Err(first.error(first.text, message).with_setting("read_as", "row-col"));
            }
            _ => {}
        }
        Err(last.line.error(last.last.as_bytes(), "this number has no pair; the list may be cut off"))
    }
}

/// The first line of a list that opens with the board's size and then a true count, on one line or two.
/// `pairs` is how many lines have two numbers.
fn size_line(opening: &[(u64, Vec<i64>)], pairs: u64) -> Option<u64> {
    let [(line, first), (_, second)] = opening else { return None };
    // A closing `-1 -1` is a pair too.
    let counts = |count: i64, pairs: u64| {
        count > 0 && pairs.checked_sub(count.unsigned_abs()).is_some_and(|rest| rest < 2)
    };
    let is_size = match (&first[..], &second[..]) {
        ([_, _], &[count]) => counts(count, pairs.saturating_sub(1)),
        ([_], &[count]) | (&[_, _, count], [_, _]) => counts(count, pairs),
        _ => false,
    };
    is_size.then_some(*line)
}

/// A coordinate in any spelling.
fn whole(word: &str) -> Result<i64> {
    match table::number(word) {
        _ if table::may_be_thousands(word) && !word.contains('.') => {
            Err(Error::input(format!("{} may count thousands or not; write it in plain digits", quote(word))))
        }
        Some(Number::Whole(at)) if at.unsigned_abs() <= MAX_COORDINATE.unsigned_abs() => Ok(at),
        _ => coordinate(word.as_bytes()),
    }
}
