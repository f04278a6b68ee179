//! What a column's label says that the column holds.

use parlor_text::persian::digit;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Label {
    Empty,
    Card,
    /// "Hand": the hand's number, or perhaps the hand itself.
    Hand,
    /// Something about the hand, such as its player or its total.
    Other,
    Unknown,
}

const CARD: &str =
    "card cards karte karten carte cartes carta cartas کارت كارت کارتها ورق value st nd rd th middle last";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";
const HAND: &str = "hand round deal game no nr num number # runde دست دور شماره ردیف";
const SUMMARY: &str = "total totals subtotal sum average avg mean جمع مجموع میانگین";
const OTHER: &str = "id index row unnamed name player dealer winner seat table date time timestamp note notes \
    comment comments remarks count size score points bet bonus distance suit position order خال نام بازیکن تاریخ امتیاز توضیحات";
const PLAYER: &str = "player name who نام بازیکن";

pub(super) fn meaning(label: &str) -> Label {
    let is_quantity = has(label, "number num no #") && has(label, "card cards") && !is_numbered(label);
    match () {
        _ if label.is_empty() => Label::Empty,
        _ if is_quantity || is_summary(label) || has(label, OTHER) => Label::Other,
        _ if has(label, CARD) || has(label, ORDINALS) => Label::Card,
        _ if has(label, HAND) => Label::Hand,
        _ if is_numbered(label) => Label::Card,
        _ => Label::Unknown,
    }
}

/// Where in the hand a label such as "card 2" or "second" puts its card, as a key to sort by.
pub(super) fn place(label: &str) -> Option<u32> {
    let append = |number: u32, digit| number.saturating_mul(10).saturating_add(digit);
    let by_word = || {
        let mut words = ORDINALS.split(' ').zip(1..).chain([("middle", 2), ("last", u32::MAX)]);
        words.find(|(word, _)| has(label, word)).map(|(_, place)| place)
    };
    label.chars().filter_map(digit).reduce(append).or_else(by_word)
}

/// Whether these are the labels, or the keys, under which a hand is saved.
pub(super) fn are_saved<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let saved = ["hand", "cards", "average", "distance", "bonus"];
    saved.iter().all(|own| labels.clone().any(|label| label == *own))
}

pub(super) fn is_player(label: &str) -> bool {
    has(label, PLAYER)
}

/// What the label before a typed hand, as in `Sara: 5 6`, says. It is `Unknown` for anybody's name, even
/// "St John" or "Player 2", and `Hand` for `3.` or `Hand 3:`.
pub(super) fn meaning_before_hand(label: &str) -> Label {
    let word = label.trim_end_matches(|last: char| digit(last).is_some() || last == ' ' || last == '#');
    match meaning(word) {
        Label::Empty => Label::Hand,
        Label::Other if has(word, "player dealer seat بازیکن") => Label::Unknown,
        Label::Other if is_summary(word) => Label::Other,
        _ if word.contains(' ') => Label::Unknown,
        meaning => meaning,
    }
}

pub(super) fn is_summary(cell: &str) -> bool {
    has(cell, SUMMARY)
}

/// Whether it is like "c1" or "Kaart 12", rather than a title with a date.
pub(super) fn is_numbered(label: &str) -> bool {
    let is_digit = |character| digit(character).is_some();
    label.ends_with(is_digit) && label.matches(is_digit).count() <= 2
}

/// Whether any word of `text` is among the `known`. "HandNo" and "hand_no" are two words each.
pub(super) fn has(text: &str, known: &str) -> bool {
    let is_known = |word: &str| known.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let words = text.split(|character: char| !character.is_alphabetic() && character != '#');
    words.filter(|word| !word.is_empty()).any(|word| {
        let capital = word.rfind(char::is_uppercase).unwrap_or(0);
        is_known(word) || capital > 1 && (is_known(&word[..capital]) || is_known(&word[capital..]))
    })
}
