//! The words, in English and Persian, by which a label or a title is known. They only spare the organiser a
//! question: what has none of them is kept or asked about, and never dropped. They are spelled as `words` gives
//! them, and so with no madda.

use parlor_text::persian::{digit, is_combining, name_key};

const NAME: &str = "name names surname forename firstname lastname fullname نام اسم اسامی فامیل فامیلی شهرت";
/// These are people's names too, so they count only where the whole label is known.
const NAME_PART: &str = "first last middle full given family خانوادگی";
const PERSON: &str = "participant contestant student player person member کننده دانشجو اموز بازیکن";
const ACCOUNT: &str = "email mail username user phone mobile telegram \
    ایمیل کاربری تلفن موبایل تماس تلگرام دانشجویی ملی";
const ANSWER: &str =
    "answer answers attempt response reply solution submission verse text پاسخ جواب بیت شعر متن";
const TIME: &str = "time timestamp date datetime submitted زمان ساعت تاریخ";
const OTHER: &str = "id no number row index age birth gender city class grade group team table school role \
    score points note notes comment comments remarks status father \
    ردیف شماره کد سن تولد جنسیت شهر کلاس پایه گروه تیم میز مدرسه دانشگاه رشته امتیاز نمره توضیحات وضعیت پدر";
/// What a title or a total says of the people.
const LIST: &str = "list roster participants contestants students players people persons members attendees \
    guests users contest competition party sheet department university class group \
    total totals subtotal sum count average \
    لیست فهرست کنندگان دانشجویان اموزان افراد اعضا اعضای مهمانان مسابقه جشن مهمانی دانشکده دانشگاه انجمن کلاس گروه \
    جمع مجموع تعداد نفر میانگین";
const FILLER: &str = "the of and your s address required please enter what is decoded all grand \
    و شما خود را وارد کنید کوچک کامل شرکت دانش ادرس نشانی ارسال ثبت کل های ها";
/// Yalda is also a girl's name, but nobody is called "Yalda night".
const OCCASION: &str = "yalda code night یلدا کد شب";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Label {
    Name,
    /// "Student" may head names, or numbers, or stand in a column of roles.
    Person,
    /// An address or a number that is one person's.
    Account,
    Answer,
    Time,
    Other,
}

impl Label {
    pub fn may_name(self) -> bool {
        matches!(self, Self::Name | Self::Person | Self::Account)
    }
}

/// In order of precedence: "user name" is an account, and "team name" something else.
const LABELS: [(&str, Label); 9] = [
    ("birth تولد", Label::Other),
    (ACCOUNT, Label::Account),
    (TIME, Label::Time),
    (OTHER, Label::Other),
    (ANSWER, Label::Answer),
    (NAME, Label::Name),
    (NAME_PART, Label::Name),
    (PERSON, Label::Person),
    ("participants contestants students players کنندگان دانشجویان", Label::Person),
];

/// What a label means whose every word is known. "Student 3" is somebody.
pub(super) fn exact_label(cell: &str) -> Option<Label> {
    const LONGEST: usize = 200;
    let words = words(Some(cell).filter(|cell| cell.len() <= LONGEST)?);
    words.iter().all(|word| is_known(word)).then(|| first_label(&words))?
}

/// As `exact_label`, or else by any word, as in a form's question. That never shows a column to be names, and
/// never drops one that speaks of names.
pub(super) fn label(cell: &str) -> Option<Label> {
    let words = words(cell);
    let by_any = || first_label(&words).filter(|label| !matches!(label, Label::Name | Label::Person));
    exact_label(cell).or_else(|| by_any().filter(|_| !has(&words, NAME)))
}

/// Whether most of its words speak of the list, as a title's, a header's or a total's do.
pub(super) fn is_about_the_list(text: &str) -> bool {
    let mut words = words(text);
    words.retain(|word| !word.contains(|each| digit(each).is_some()));
    let of_occasion = words.iter().filter(|word| is_among(word, OCCASION)).count();
    let known = || words.iter().filter(|word| is_known(word) || is_among(word, OCCASION)).count();
    (has(&words, LIST) || has(&words, NAME) || of_occasion > 1) && 2 * known() > words.len()
}

pub(super) fn mentions_the_list(text: &str) -> bool {
    let words = words(text);
    has(&words, LIST) || has(&words, NAME)
}

fn first_label(words: &[String]) -> Option<Label> {
    LABELS.iter().find(|(list, _)| has(words, list)).map(|&(_, label)| label)
}

fn is_known(word: &str) -> bool {
    LABELS.iter().map(|&(list, _)| list).chain([LIST, FILLER]).any(|list| is_among(word, list))
}

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

fn is_among(word: &str, list: &str) -> bool {
    // Nearly every word is a name, and the first test is far the quicker.
    list.contains(word) && list.split(' ').any(|known| known == word)
}

/// In lower case and Persian letters, with no marks.
fn words(text: &str) -> Vec<String> {
    let text =
        name_key(text).replace("e-mail", "email").replace(|each| is_combining(each) || each == 'ـ', "");
    text.split(|each: char| !each.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// What the spellings of one name share, whatever their case, keyboard, spaces, marks and punctuation.
pub fn person_key(name: &str) -> String {
    Some(words(name).concat()).filter(|key| !key.is_empty()).unwrap_or_else(|| name.into())
}

/// The same for its words in any order, since the surname may come first.
pub fn unordered_key(name: &str) -> String {
    let mut words = words(name);
    words.sort_unstable();
    words.concat()
}
