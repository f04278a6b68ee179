//! The times in a sheet of answers. Only their order matters, so no calendar is needed, and a Persian date
//! serves as well as any other. All must be of one form and one zone.

use parlor_base::memory::collected;
use parlor_base::{Error, Result};
use parlor_text::persian::{digit, name_key};

/// As `name_key` spells them.
const MONTHS: [&str; 2] = [
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر ا\u{653}بان ا\u{653}ذر دی بهمن اسفند",
];
const MORNING: [&str; 4] = ["am", "a.m.", "ق.ظ", "قبل از ظهر"];
const AFTERNOON: [&str; 4] = ["pm", "p.m.", "ب.ظ", "بعد از ظهر"];
const LONGEST_TIME: usize = 100;
const SECOND: u64 = 1_000_000_000;

/// The day, and the nanoseconds into it. A plain number, such as a spreadsheet's, is its two parts.
pub type Moment = (u64, u64);

struct Time {
    /// The day, if it is written year first, day first or month first. `None` where it cannot be.
    days: [Option<u64>; 3],
    nanoseconds: u64,
    form: Form,
}

/// Times of two forms cannot be compared.
#[derive(PartialEq)]
enum Form {
    Number,
    Clock { zone: String },
    Dated { is_persian: bool, zone: Option<String> },
}

pub(super) fn has_clock(cell: &str) -> bool {
    cell.contains(':') && parse(cell).is_some()
}

/// When each of `cells` is, or `None` if it is no time. Each comes with its line.
pub(super) fn moments(cells: &[(u64, String)]) -> Result<Vec<Option<Moment>>> {
    let refusal = |line: u64, cause: &str| {
        let message = format!("{cause}; write each as 2022-12-21 20:30, or rank nobody");
        Err(Error::input(message).at(line, 0).with_setting("time_column", "none"))
    };
    let times = collected(cells.iter().map(|(_, cell)| parse(cell)))?;
    let readable =
        collected(cells.iter().zip(&times).filter_map(|(cell, time)| Some((cell.0, time.as_ref()?))))?;
    let mut unreadable = cells.iter().zip(&times).filter(|(cell, time)| !cell.1.is_empty() && time.is_none());
    if let Some(((line, _), _)) = unreadable.next().filter(|_| unreadable.count() >= readable.len()) {
        return refusal(*line, "most of the times cannot be read");
    }
    let Some(&(first_line, first)) = readable.first() else { return collected(cells.iter().map(|_| None)) };
    for &(line, time) in &readable {
        if time.form != first.form {
            return refusal(line, &format!("this time is of another form or zone than line {first_line}'s"));
        } else if matches!(time.form, Form::Clock { .. })
            && time.nanoseconds.abs_diff(first.nanoseconds) > 12 * 3600 * SECOND
        {
            return refusal(line, "the times have no dates, and may run past midnight");
        }
    }
    let moment = |time: &Time, order: usize| Some((time.days[order]?, time.nanoseconds));
    let orders = Vec::from_iter((0..3).filter(|&order| readable.iter().all(|it| it.1.days[order].is_some())));
    let Some(&order) = orders.first() else {
        return refusal(first_line, "some dates have the day first, and some the month");
    };
    let mut sorted = readable;
    sorted.sort_unstable_by_key(|&(_, time)| moment(time, order));
    if !orders.iter().all(|&other| sorted.is_sorted_by_key(|&(_, time)| moment(time, other))) {
        return refusal(first_line, "the dates may have the day or the month first, and their order differs");
    }
    collected(times.iter().map(|time| moment(time.as_ref()?, order)))
}

fn parse(cell: &str) -> Option<Time> {
    let ascii = |each| digit(each).and_then(|value| char::from_digit(value, 10)).unwrap_or(each);
    let text =
        String::from_iter(name_key(Some(cell).filter(|it| it.len() <= LONGEST_TIME)?).chars().map(ascii));
    let (whole, fraction) = text.split_once(['.', ',', '٫']).unwrap_or((&text, "0"));
    if let (Ok(day), Some(nanoseconds)) = (whole.parse(), billionths(fraction)) {
        return Some(Time { days: [Some(day); 3], nanoseconds, form: Form::Number });
    }
    let Some(colon) = text.find(':') else { return dated(&text, 0, None) };
    let before = text[..colon].trim_end_matches(|each: char| each.is_ascii_digit());
    let after = text[colon..].trim_start_matches(|each: char| each.is_ascii_digit() || ":.".contains(each));
    let nanoseconds = since_midnight(&text[before.len()..text.len() - after.len()], &text)?;
    let zone = MORNING.iter().chain(&AFTERNOON).fold(after.to_string(), |zone, word| zone.replace(word, ""));
    if before.contains(|each: char| each.is_ascii_digit()) {
        return dated(before, nanoseconds, Some(zone.trim().into()));
    }
    let clock = Time { days: [Some(0); 3], nanoseconds, form: Form::Clock { zone: zone.trim().into() } };
    dated(&zone, nanoseconds, Some(String::new())).or(numbers(&zone)?.len().le(&2).then_some(clock))
}

/// `clock` is like `9:05:30.25`, and `text` may say which half of the day it is in.
fn since_midnight(clock: &str, text: &str) -> Option<u64> {
    let (clock, fraction) = clock.split_once('.').unwrap_or((clock, "0"));
    let (hour, minute, second) = match numbers(clock)?[..] {
        [hour @ 0..24, minute @ 0..60] => (hour, minute, 0),
        [hour @ 0..24, minute @ 0..60, second @ 0..=60] => (hour, minute, second),
        _ => return None,
    };
    let says = |words: [&str; 4]| words.iter().any(|word| text.contains(word));
    let hour = match () {
        _ if says(AFTERNOON) => hour % 12 + 12,
        _ if says(MORNING) => hour % 12,
        _ => hour,
    };
    Some(((hour * 60 + minute) * 60 + second) * SECOND + billionths(fraction)?)
}

fn dated(date: &str, nanoseconds: u64, zone: Option<String>) -> Option<Time> {
    let month_of = |word: &str| {
        let is_named = |month: &str| word == month || month.is_ascii() && word.starts_with(month);
        MONTHS.iter().find_map(|months| months.split(' ').position(is_named))
    };
    let named =
        date.split(|each: char| !each.is_alphabetic()).filter(|word| !word.is_empty()).find_map(month_of);
    let orders = match (named, &numbers(date)?[..]) {
        // Nobody who writes points puts a short year first.
        (None, &[day @ (..100), month, year]) if date.contains('.') => [(year, month, day); 3],
        (None, &[a, b, c]) => [(a, b, c), (c, b, a), (c, a, b)],
        (Some(before), &[year @ (32..), day] | &[day, year]) => [(year, before as u64 + 1, day); 3],
        _ => return None,
    };
    let is_persian = orders.iter().any(|(year, ..)| (1300..1500).contains(year));
    let days = orders.map(|(year, month, day)| {
        let year = if year < 100 { 2000 + year } else { year };
        let is_valid = year < 10_000 && (1..=12).contains(&month) && (1..=31).contains(&day);
        is_valid.then(|| (year * 12 + month) * 31 + day)
    });
    days.iter().any(Option::is_some).then_some(Time {
        days,
        nanoseconds,
        form: Form::Dated { is_persian, zone },
    })
}

fn numbers(text: &str) -> Option<Vec<u64>> {
    let runs = text.split(|each: char| !each.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().ok()).collect()
}

/// The digits after a point.
fn billionths(digits: &str) -> Option<u64> {
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| format!("{digits:0<9.9}").parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(times: &str) -> Result<Vec<Option<Moment>>> {
        moments(&Vec::from_iter((1..).zip(times.split('|').map(String::from))))
    }

    #[test]
    fn times_of_any_one_form_are_put_in_order() {
        for times in [
            "2022/12/20 9:59|2022/12/20 10:00|2023/1/2 0:00",
            "12/20/2022 23:59:59|12/21/2022 0:00:01|1/1/2023 0:00:00",
            "30.11.22 10:00|1.12.22 9:00|21.12.22 8:00",
            "2022/12/20 12:05:00 AM GMT+3:30|2022/12/20 11:00:00 AM GMT+3:30|2022/12/20 1:00:00 PM GMT+3:30",
            "2022-12-20T10:00:00.25Z|2022-12-20T10:00:00.3Z|2022-12-20T10:00:01Z",
            "۱۴۰۱/۰۹/۳۰ ۱۱:۰۰ ق.ظ|۱۴۰۱/۰۹/۳۰ ۱:۰۰ ب.ظ|۱۴۰۱/۱۰/۰۱ ۱:۰۰ ق.ظ",
            "23:00 - 1401/9/30|1:00 - 1401/10/1",
            "۳۰ ا\u{653}ذر ۱۴۰۱، ۲۳:۰۰|۱ دی ۱۴۰۱، ۰۱:۰۰",
            "Nov 30, 2022 11:00 PM|1 December 2022 01:00",
            "9:05|10:00|20:15",
            "44915.4|44915.41|44916",
            "2022-12-20|2022-12-21",
        ] {
            let moments = Vec::from_iter(read(times).unwrap().into_iter().map(Option::unwrap));
            assert!(moments.is_sorted_by(|earlier, later| earlier < later), "{times}");
        }
        assert_eq!(read("9:00|x||9:01").unwrap()[1..3], [None, None]);
    }

    #[test]
    fn times_whose_order_is_in_doubt_are_refused() {
        for (times, cause) in [
            ("1/2/2023 10:00|2/1/2023 10:00", "their order differs"),
            ("13/1/2023 10:00|1/13/2023 10:00", "some the month"),
            ("23:58|0:03", "past midnight"),
            ("2022-12-20 10:00 +0330|2022-12-20 9:00 +0000", "another form or zone"),
            ("2022/12/20 10:00|1401/9/29 9:00", "another form or zone"),
            ("early|late|9:00", "cannot be read"),
        ] {
            assert!(read(times).unwrap_err().message.contains(cause), "{times}");
        }
    }
}
