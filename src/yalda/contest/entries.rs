//! Reading a roster, or a table of answers: a participant a row, with or without a header.

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Kind, Result};
use parlor_text::one_line;
use parlor_text::persian::{digit, name_key};
use parlor_text::table::{Form, Row, Table, unescaped};

use crate::Text;

const MOST_ENTRIES: usize = 100_000;
const MOST_COLUMNS: usize = 1000;
const LONGEST_NAME: usize = 1000;
const MOST_TITLES: usize = 10;

const NAME: &str = "name names surname firstname lastname fullname نام اسم اسامی";
const PERSON: &str =
    "participant participants contestant student students player players person roster شرکت دانشجو";
/// It names a participant where nothing else does.
const ACCOUNT: &str = "email username user id ایمیل";
const ANSWER: &str =
    "answer answers attempt response reply solution submission verse text پاسخ جواب بیت شعر متن";
const FILLER: &str = "first last full given family address your the of list what is decoded \
    و خانوادگی کامل کننده کنندگان شما";

pub(super) struct Entry {
    pub line: u64,
    pub name: String,
    /// Empty on a roster.
    pub answer: String,
}

pub(super) fn roster(file: &[u8]) -> Result<Vec<Entry>> {
    let mut rows = rows(file)?;
    // JSON's list of names is one row.
    if let [Cells { form: Form::Bracketed, keys, values, line }] = &rows[..]
        && keys.is_empty()
    {
        let alone = |name: &String| Cells {
            line: *line,
            form: Form::Words,
            keys: vec![],
            values: vec![name.clone()],
        };
        rows = collected(values.iter().map(alone))?;
    }
    entries(&rows, |row, labels| Ok((name_in(row, labels), String::new())))
}

pub(super) fn answers(file: &[u8]) -> Result<Vec<Entry>> {
    entries(&rows(file)?, |row, labels| {
        let column = labels.iter().rposition(|label| means(label, ANSWER));
        let has_names =
            labels.iter().any(|label| [NAME, PERSON, ACCOUNT].iter().any(|words| means(label, words)));
        match (column, &row.values[..], row.form) {
            // Separators in a last column's answer may have gone unquoted.
            (Some(column), values, Form::Fields(separator)) if has_names && column + 1 == labels.len() => {
                Ok((name_in(row, labels), values[column.min(values.len())..].join(&separator.to_string())))
            }
            (Some(column), values, _) if has_names => {
                Ok((name_in(row, labels), values.get(column).cloned().unwrap_or_default()))
            }
            (_, [name, answer], _) if labels.len() <= 2 && row.keys.is_empty() && column != Some(0) => {
                Ok((name.clone(), answer.clone()))
            }
            (_, [line], _) if labels.is_empty() && line.contains(':') => Ok(line
                .split_once(':')
                .map(|(name, answer)| (name.into(), answer.into()))
                .unwrap_or_default()),
            (_, [name], Form::Fields(_)) if labels.len() <= 2 => Ok((name.clone(), String::new())),
            _ => Err(Error::input(
                "cannot tell the name from the answer; save a table whose header has 'name' and 'answer'",
            )),
        }
    })
}

/// `read` gives a row's name and answer, by the labels of its columns if it has any.
fn entries(
    rows: &[Cells],
    read: impl Fn(&Cells, &[String]) -> Result<(String, String)>,
) -> Result<Vec<Entry>> {
    let header = header(rows);
    let labels = header.map_or(&[][..], |header| &rows[header].values);
    let mut entries = Vec::new();
    for row in rows[header.map_or(0, |header| header + 1)..].iter().filter(|row| row.values != labels) {
        let placed = |error: Error| error.at(row.line, 0);
        let (name, answer) =
            read(row, if row.keys.is_empty() { labels } else { &row.keys }).map_err(placed)?;
        let name = one_line(&name)?;
        if name.is_empty() {
            return Err(placed(Error::input("this row has no name; add one, or remove the row")));
        } else if name.len() > LONGEST_NAME {
            let message =
                format!("this name has more than {LONGEST_NAME} bytes; give one participant a line");
            return Err(placed(Error::new(Kind::Limit, message)));
        }
        entries.try_push(Entry { line: row.line, name, answer })?;
    }
    if entries.is_empty() {
        return Err(Error::input("there are no names; give one participant a line"));
    }
    Ok(entries)
}

/// With no header, the name is the whole row, less a row's number and mail addresses.
fn name_in(row: &Cells, labels: &[String]) -> String {
    if labels.len() > 1 {
        let under = |words: &str| {
            let is_chosen = |label: &str| means(label, words) && (words == ACCOUNT || !means(label, ACCOUNT));
            let cells = row.values.iter().zip(labels).filter(|(_, label)| is_chosen(label));
            Vec::from_iter(cells.map(|(cell, _)| cell.as_str())).join(" ")
        };
        return [NAME, PERSON, ACCOUNT]
            .map(under)
            .into_iter()
            .find(|name| !name.trim().is_empty())
            .unwrap_or_default();
    }
    let whole = row.values.join(" ");
    let is_address = |word: &&str| word.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    let is_number = |word: &&str| word.trim_end_matches(['.', ')']).chars().all(|each| digit(each).is_some());
    let words =
        Vec::from_iter(whole.split_whitespace().skip_while(is_number).filter(|word| !is_address(word)));
    if words.is_empty() { whole } else { words.join(" ") }
}

/// Whether `label` has one of `words`, and nothing that could make it somebody's name, as in "Student 3".
fn means(label: &str, words: &str) -> bool {
    let label = name_key(label).replace("e-mail", "email").replace("'s ", " ");
    let is_among = |word: &str, list: &str| list.split(' ').any(|known| known == word);
    let mut parts =
        label.split(|character: char| !character.is_alphanumeric()).filter(|part| !part.is_empty());
    parts.clone().any(|part| is_among(part, words))
        && parts.all(|part| [NAME, PERSON, ACCOUNT, ANSWER, FILLER].iter().any(|list| is_among(part, list)))
}

/// The header's index. Titles may come above it.
fn header(rows: &[Cells]) -> Option<usize> {
    let is_header = |index: usize| {
        let Cells { values, keys, .. } = &rows[index];
        let has = |words| values.iter().any(|cell| means(cell, words));
        // Further down, a lone word such as "Student" may be all that somebody gave for a name.
        let is_likely = index == 0 && (has(PERSON) || values.len() == 1) || has(ANSWER);
        keys.is_empty() && (has(NAME) || is_likely && (has(PERSON) || has(ACCOUNT)))
    };
    (0..rows.len().min(MOST_TITLES + 1)).rfind(|&index| is_header(index))
}

/// A row that is not empty, with its escapes undone. Spaces do not part its cells.
struct Cells {
    line: u64,
    form: Form,
    values: Vec<String>,
    keys: Vec<String>,
}

fn rows(file: &[u8]) -> Result<Vec<Cells>> {
    let text = Text::load(file)?.to_utf8()?;
    // A table goes by the separator of most lines, but every answer may hold the verse's own semicolon.
    let first_rows = cut(&text, MOST_TITLES + 1).unwrap_or_default();
    let named = header(&first_rows).map(|header| first_rows[header].form);
    let first_met = || text.chars().find(|each| "\t;|,".contains(*each)).map(Form::Fields);
    let Some(Form::Fields(separator)) = named.or_else(first_met).filter(|_| !text.starts_with("sep=")) else {
        return cut(&text, usize::MAX);
    };
    let one_line_up = |error: Error| {
        let (line, column) = (error.line.saturating_sub(1), error.column);
        error.at(line, column)
    };
    let mut rows = cut(&format!("sep={separator}\n{text}"), usize::MAX).map_err(one_line_up)?;
    rows.iter_mut().for_each(|row| row.line -= 1);
    Ok(rows)
}

fn cut(text: &str, most: usize) -> Result<Vec<Cells>> {
    let (mut table, mut row, mut rows) = (Table::new(text), Row::default(), Vec::new());
    while rows.len() < most && table.next_filled(&mut row)? {
        if rows.len() == MOST_ENTRIES || row.values.len() > MOST_COLUMNS && row.form != Form::Words {
            let message =
                format!("a table has at most {MOST_ENTRIES} rows and {MOST_COLUMNS} columns; split it");
            return Err(Error::new(Kind::Limit, message).at(row.line, 0));
        }
        let plain = |value: &&str| match row.form {
            Form::Bracketed => unescaped(value).into_owned(),
            _ => value.replace("\"\"", "\""),
        };
        let mut values = collected(row.values.iter().map(plain))?;
        if row.form == Form::Words {
            values = vec![values.join(" ")];
        }
        if !row.text.starts_with("# ") && !row.text.starts_with("```") {
            rows.try_push(Cells {
                line: row.line,
                form: row.form,
                values,
                keys: collected(row.keys.iter().map(plain))?,
            })?;
        }
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(entries: Result<Vec<Entry>>) -> Vec<String> {
        entries.unwrap().iter().map(|entry| format!("{}={}", entry.name, entry.answer)).collect()
    }

    #[test]
    fn a_roster_gives_the_same_names_however_it_is_saved() {
        for file in [
            "Sara Ahmadi\nعلی",
            "\u{feff} Sara  Ahmadi \r\n\r\n# late\r\nعلی\u{200f}\r\n",
            "Name\n\"Sara Ahmadi\"\nعلی\n",
            "1. Sara Ahmadi <sara@example.org>\n2. علی\n",
            "1,Sara,Ahmadi,sara@example.org\n2,علی,,\n",
            "Yalda 1402;;\n;;\nE-mail;Full name;Table\ns@example.org;Sara Ahmadi;3\n;علی;4\n",
            "ردیف\tنام\tنام خانوادگي\n۱\tSara\tAhmadi\n۲\tعلی\n",
            "| name | city |\n|---|---|\n| Sara Ahmadi | Rasht |\n| علی | Yazd |\n",
            r#"["Sara Ahmadi", "\u0639لی"]"#,
            r#"[{"age": 9, "name": "Sara Ahmadi"}, {"name": "علی"}]"#,
        ] {
            assert_eq!(listed(roster(file.as_bytes())), ["Sara Ahmadi=", "علی="], "{file}");
        }
        assert_eq!(
            listed(roster(b"Student 1\n1042\na@example.org")),
            ["Student 1=", "1042=", "a@example.org="]
        );
    }

    #[test]
    fn answers_keep_their_own_separators() {
        for file in [
            "Sara,\"a; b, c\"\nAli,\nMina,d؛ e\n",
            "name,answer\nSara,a; b, c\nAli\nMina,d؛ e\n",
            "Timestamp\tYour answer\tYour name\n9:00\ta; b, c\tSara\n9:05\t\tAli\n9:10\td؛ e\tMina\n",
        ] {
            let found = listed(answers(file.as_bytes())).join("|").replace(", ", ",");
            assert_eq!(found, "Sara=a; b,c|Ali=|Mina=d؛ e", "{file}");
        }
        assert_eq!(listed(answers(b"Sara Ahmadi: a b\nAli:c")), ["Sara Ahmadi= a b", "Ali=c"]);
    }

    #[test]
    fn a_row_that_could_be_misread_is_refused_with_its_line() {
        for (file, cause, line) in [
            ("name,answer\nSara,a\n,b\n", "no name", 3),
            ("1,Sara,a\n", "cannot tell", 1),
            ("name,age,city\nSara,9,Yazd\n", "cannot tell", 2),
            ("شب یلدا\n", "cannot tell", 1),
            ("name,answer\nSara,\"a\n", "not closed", 2),
            ("name,answer\n", "no names", 0),
        ] {
            let error = answers(file.as_bytes()).err().unwrap();
            assert!(error.message.contains(cause) && error.line == line, "{file}: {error:?}");
        }
    }
}
