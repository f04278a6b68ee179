//! Lists of coordinates: a pair a line or many on one, perhaps with a count before them or `-1 -1` after.

use std::collections::BTreeSet;

use super::draft::{Draft, number};
use super::input::{Allowance, Input, Line};
use super::names::Order;
use super::place::Anchor;
use super::scatter::{Scatter, coordinate, is_whole};
use crate::error::{Error, Result};
use crate::life::board::Grid;
use crate::life::pattern::Cells;
use crate::memory::TryPush;

/// How many lines, and how many numbers, are enough to tell a list from a grid.
const SAMPLE: usize = 400;

/// A line's words, up to any comment.
fn fields(line: Line<'_>) -> impl Iterator<Item = &[u8]> + Clone {
    let words = line.text.split(|byte| b" \t,;()[]{}\"".contains(byte)).filter(|word| !word.is_empty());
    words.take_while(|word| !matches!(word, [b'#' | b'!', ..] | [b'/', b'/', ..]))
}

fn is_numbers(line: &Line) -> bool {
    fields(*line).next().is_some() && fields(*line).all(is_whole)
}

pub enum Likeness {
    List,
    /// Different pairs of 0 and 1.
    Either,
    None,
}

/// A grid of digits repeats its pairs, has few digits, and has words such as `0010`. A list does not.
pub fn likeness(head: &[u8]) -> Likeness {
    let lines = Line::all(head, 1).filter(|line| !line.text.trim_ascii().is_empty());
    let (numeric, other): (Vec<_>, Vec<_>) = lines.take(SAMPLE).partition(is_numbers);
    let mut rows: Vec<Vec<&[u8]>> = numeric.iter().map(|&line| fields(line).take(SAMPLE).collect()).collect();
    let most_have = |rows: &[Vec<&[u8]>], fits: fn(usize) -> bool| {
        2 * rows.iter().filter(|row| fits(row.len())).count() >= rows.len()
    };
    let paired = most_have(&rows, |length| length == 2) && rows.iter().all(|row| row.len() <= 3);
    // A count or a size on the first line says nothing of the rest.
    if rows.len() > 1 && rows[0].len() <= if paired { 1 } else { 2 } && !matches!(rows[0][0], [b'0', _, ..]) {
        rows.remove(0);
    }
    let words = rows.concat();
    let digits =
        words.iter().copied().flatten().filter(|byte| byte.is_ascii_digit()).collect::<BTreeSet<_>>().len();
    let is_packed =
        |word: &&[u8]| word.len() > 20 || word[0] == b'0' && word.len() > if digits <= 3 { 1 } else { 4 };
    // Any line that is neither numbers nor text could be a row of a grid, with its size above it.
    let is_text =
        |line: &&Line| line.text.iter().any(|byte| byte.is_ascii_alphabetic() && !b"oOxX".contains(byte));
    let text_lines = other.iter().filter(is_text).count();
    let uncommented = other.iter().filter(|line| is_text(line) && fields(**line).next().is_some()).count();
    if words.len() < 2 * uncommented.max(1)
        || other.len() - text_lines >= rows.len()
        || words.iter().any(is_packed)
    {
        return Likeness::None;
    }
    let pairs = words[..words.len().min(SAMPLE)].as_chunks::<2>().0;
    let distinct = pairs.iter().collect::<BTreeSet<_>>().len();
    let varied = 4 * distinct >= 3 * pairs.len();
    // Words such as `111` are a drawing in that digit.
    let binary = words.iter().all(|word| *word == b"0" || word.iter().all(|&digit| digit == b'1'))
        && (digits == 1 || words.iter().all(|word| word.len() == 1));
    match paired {
        true if binary && digits > 1 && distinct == pairs.len() && distinct > 1 => Likeness::Either,
        _ if binary => Likeness::None,
        true if varied || digits > 2 => Likeness::List,
        false if most_have(&rows, |length| length == 1) && digits > 3 => Likeness::List,
        false if varied && (rows.len() == 1 || most_have(&rows, |length| length % 2 == 0)) => Likeness::List,
        _ => Likeness::None,
    }
}

pub fn read(input: &mut Input, draft: &mut Draft, order: Option<Order>) -> Result<(Cells, Anchor)> {
    let (text, allowance) = input.rest()?;
    let list = List::read(text, draft, allowance)?;
    let pairs = list.pairs(draft, order.is_some())?;
    let board = draft.chosen_board().and_then(|board| board.grid()).unwrap_or(Grid::CLASSIC);
    let (order, base) = match (order, list.heading) {
        (Some(order), _) => (order, 0),
        (None, Some(order)) => interpret(pairs, board, &[order], draft),
        (None, None) => interpret(pairs, board, &[Order::RowColumn, Order::XY], draft),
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
fn interpret(pairs: &[[i64; 2]], board: Grid, orders: &[Order], draft: &mut Draft) -> (Order, i64) {
    let misses = |&(order, base): &(Order, i64)| {
        let is_on = |(x, y): (i64, i64)| {
            (0..board.width).contains(&(x - base)) && (0..board.height).contains(&(y - base))
        };
        pairs.iter().filter(|&&pair| !is_on(place(pair, order))).count()
    };
    let readings = |base| orders.iter().map(move |&order| (order, base));
    let whole = readings(0).chain(readings(1)).find(|reading| misses(reading) == 0);
    let nearly = || readings(0).find(|reading| 10 * misses(reading) <= pairs.len());
    let (order, base) = whole.or_else(nearly).unwrap_or((orders[0], 0));
    if orders.len() > 1 || base > 0 {
        let (taken, other) =
            if order == Order::XY { ("x then y", "row-col") } else { ("row then column", "x-y") };
        draft
            .note(0, format!("read the pairs as {taken}, counted from {base}; --read-as {other} swaps them"));
    }
    (order, base)
}

#[derive(Default)]
struct List<'a> {
    numbers: Vec<i64>,
    /// The order that a heading such as `x,y` gives.
    heading: Option<Order>,
    /// The first and last lines of numbers.
    ends: Option<(Line<'a>, Line<'a>)>,
}

impl<'a> List<'a> {
    fn read(text: &'a [u8], draft: &mut Draft, allowance: Allowance) -> Result<Self> {
        let numeric = Line::all(text, 1).filter(is_numbers);
        let (lines, pairs, last) = numeric.fold((0, 0, 0), |(lines, pairs, _), line| {
            (lines + 1, pairs + u64::from(fields(line).count() == 2), line.number)
        });
        let size = size_line(Line::all(text, 1).filter(is_numbers), pairs);
        let mut list = Self::default();
        for line in Line::all(text, 1) {
            let (first, count) = (fields(line).next(), fields(line).count());
            let is_inside = (list.ends.is_some() || list.heading.is_some()) && line.number < last;
            match first {
                None => draft.describe_any(line),
                Some(_) if size == Some(line.number) => draft.set_aside(line),
                // A line that starts as a pair does is a damaged one, and no title.
                Some(first)
                    if is_inside || is_numbers(&line) || is_whole(first) && count == 2 && pairs > 0 =>
                {
                    for word in fields(line) {
                        list.numbers.try_push(coordinate(word).map_err(|error| line.locate(word, error))?)?;
                    }
                    if 2 * pairs > lines && count != 2 && (is_inside || count > 2) {
                        return Err(line.error(
                            first,
                            "this line is not a pair of numbers, as the others are; correct it",
                        ));
                    }
                    allowance.check(size_of_val(&list.numbers[..]))?;
                    list.ends = Some((list.ends.map_or(line, |(first, _)| first), line));
                }
                Some(_) => match heading(line).filter(|_| list.ends.is_none()) {
                    Some(order) => list.heading = Some(order),
                    None => draft.set_aside(line),
                },
            }
        }
        Ok(list)
    }

    /// The cells' numbers, without a size or count before them or a `-1` after.
    fn pairs(&self, draft: &mut Draft, is_told: bool) -> Result<&[[i64; 2]]> {
        let Some((first, last)) = self.ends else {
            return Err(
                Error::input("the file has no coordinates; give pairs of numbers, such as 3 4").at(1, 1)
            );
        };
        let mut numbers = &self.numbers[..];
        let ordinary = numbers.iter().take_while(|&&number| number >= 0).count();
        if matches!(numbers[ordinary..], [-1, -1])
            || matches!(numbers[ordinary..], [-1]) && fields(last).count() != 2
        {
            numbers = &numbers[..ordinary];
        }
        let opening: Vec<_> = fields(first).take(3).filter_map(number).collect();
        if !is_told && matches!(opening[..], [80, 25] | [25, 80]) && numbers.len() > 2 {
            draft.set_aside(first);
            numbers = &numbers[2..];
        }
        let Some((&count, counted)) = numbers.split_first().filter(|_| numbers.len() % 2 == 1) else {
            return Ok(numbers.as_chunks().0);
        };
        let found = (counted.len() / 2) as i64;
        match opening[..] {
            [_, _] if first.number < last.number && fields(last).count() == 1 => {}
            _ if count == found => return Ok(counted.as_chunks().0),
            [_, _, _] if count < found && count > found - found / 10 => {
                draft.note(
                    first.number,
                    format!("took {count} as a count, but read all {found} pairs; correct it to be sure"),
                );
                return Ok(counted.as_chunks().0);
            }
            [_] if count < found || is_told => {
                draft.set_aside(first);
                return Ok(counted.as_chunks().0);
            }
            [_] => {
                let message = format!(
                    "the list counts {count} cells and holds {found}, so it may be cut off; \
                     to read it as it is, use --read-as row-col or x-y"
                );
                return Err(first.error(first.text, message));
            }
            _ => {}
        }
        Err(last.error(
            fields(last).last().unwrap_or(last.text),
            "this number has no pair; the list may be cut off",
        ))
    }
}

/// The first line of a list that opens with the board's size and then a true count, on one line or two.
/// `pairs` is how many of the `lines` have two numbers.
fn size_line<'a>(mut lines: impl Iterator<Item = Line<'a>>, pairs: u64) -> Option<u64> {
    let numbers = |line| fields(line).take(4).filter_map(number).collect::<Vec<_>>();
    let (first, second) = (lines.next()?, lines.next()?);
    // A closing `-1 -1` is a pair too.
    let counts = |count: i64, pairs: u64| {
        count > 0 && pairs.checked_sub(count.unsigned_abs()).is_some_and(|rest| rest < 2)
    };
    let is_size = match (&numbers(first)[..], &numbers(second)[..]) {
        ([_, _], &[count]) => counts(count, pairs - 1),
        ([_], &[count]) | (&[_, _, count], [_, _]) => counts(count, pairs),
        _ => false,
    };
    is_size.then_some(first.number)
}

/// The order that a line such as `x,y` or `row col` names.
fn heading(line: Line) -> Option<Order> {
    let is_across = |word: &[u8]| match &word.to_ascii_lowercase()[..] {
        b"x" | b"col" | b"column" => Some(true),
        b"y" | b"row" => Some(false),
        _ => None,
    };
    match fields(line).take(3).map(is_across).collect::<Vec<_>>()[..] {
        [Some(true), Some(false)] => Some(Order::XY),
        [Some(false), Some(true)] => Some(Order::RowColumn),
        _ => None,
    }
}
