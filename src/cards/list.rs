//! Reading a list of cards or rounds, as it is typed or as a spreadsheet's cell holds it.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use parlor_base::memory::TryPush;
use parlor_base::{Error, Kind, Result};
use parlor_text::persian::{NON_JOINER, digit, is_blank, is_list_separator, name_key};
use parlor_text::place_after;
use parlor_text::quote;
use parlor_text::table::{Number, locate, may_be_thousands, number, offset};

use super::hand::JACK;

const KING: i64 = 13;
pub(super) const DECK: RangeInclusive<i64> = 1..=KING;

/// Each as `name_key` spells it.
const RANKS: [(&[&str], i64); 5] = [
    (&["a", "ace", "ا\u{653}س", "اس", "تک"], 1),
    (&["t"], 10),
    (&["j", "jack", "سرباز"], JACK),
    (&["q", "queen", "بی بی", "بیبی"], 12),
    (&["k", "king", "شاه"], KING),
];

/// A suit changes nothing in these games. The last two choose how a sign is drawn.
const SUIT_SIGNS: [char; 10] = ['♠', '♥', '♦', '♣', '♤', '♡', '♢', '♧', '\u{fe0e}', '\u{fe0f}'];
const SUIT_LETTERS: [char; 8] = ['S', 'H', 'D', 'C', 's', 'h', 'd', 'c'];
const SUIT_WORDS: [&str; 9] = ["of", "spades", "hearts", "diamonds", "clubs", "پیک", "دل", "خشت", "گشنیز"];

/// Numbers and cards between spaces, commas or semicolons, perhaps all in brackets.
pub fn parse_list(bytes: &[u8]) -> Result<Vec<i64>> {
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if text.len() < bytes.len() {
        let (line, column) = place_after(text.chars());
        return Err(no_card(&bytes[text.len()..]).at(line, column));
    }
    let mut cards = Vec::new();
    let text = with_queens_joined(text.into());
    append_list(&text, &text, card, &mut cards)?;
    Ok(cards)
}

/// The queen is often typed as two words. Joining them moves nothing to another column.
pub(super) fn with_queens_joined(text: Cow<str>) -> Cow<str> {
    let joined = format!("بی{NON_JOINER}بی");
    ["بی بی", "بي بي"].into_iter().fold(text, |text, apart| {
        if text.contains(apart) { text.replace(apart, &joined).into() } else { text }
    })
}

/// Adds the cards in `list`, which is a part of `file`, as `read` takes each.
pub(super) fn append_list(
    file: &str,
    list: &str,
    read: fn(&str) -> Result<i64>,
    cards: &mut Vec<i64>,
) -> Result<()> {
    for word in words(list) {
        // "1,000" is more likely a thousand than the cards 1 and 000.
        if let ([.., b'0'..=b'9', b','], [b'0', b'0'..=b'9', b'0'..=b'9']) =
            (&list.as_bytes()[..offset(list, word)], word.as_bytes())
        {
            let message = format!("{} looks like part of a number; leave out its commas", quote(word));
            return Err(locate(file, word, Error::input(message)));
        }
        cards.try_push(read(word).map_err(|error| locate(file, word, error))?)?;
    }
    Ok(())
}

pub(super) fn words(list: &str) -> impl Iterator<Item = &str> {
    // A comma may follow the brackets, as in a call of the exercise's functions.
    let list = list.trim_matches(is_blank).trim_end_matches(',');
    let inside = |(opening, closing)| list.strip_prefix(opening)?.strip_suffix(closing);
    let list = [("(", ")"), ("'(", ")"), ("[", "]"), ("{", "}")].into_iter().find_map(inside).unwrap_or(list);
    list.split(|character: char| character.is_whitespace() || is_list_separator(character))
        .map(|word| word.trim_matches(is_blank))
        .filter(|word| !word.is_empty() && !is_suit(word))
}

pub(super) fn is_suit(word: &str) -> bool {
    !word.starts_with(|first: char| first.is_ascii_digit())
        && (word.chars().all(|each| SUIT_SIGNS.contains(&each))
            || SUIT_WORDS.iter().any(|suit| suit.eq_ignore_ascii_case(word)))
}

/// Any whole number, or a card as people write it: `J`, `Jack`, `سرباز`, `5♥` or `5H`.
pub(super) fn card(word: &str) -> Result<i64> {
    whole_number(word).or_else(|error| {
        let rank = |word: &str| {
            let key = name_key(Some(word).filter(|word| word.len() < 16)?);
            let named = RANKS.iter().find(|(names, _)| names.contains(&&*key)).map(|&(_, rank)| rank);
            named.or(whole_number(word).ok()).filter(|rank| DECK.contains(rank))
        };
        rank(word.trim_matches(SUIT_SIGNS)).or_else(|| rank(word.strip_suffix(SUIT_LETTERS)?)).ok_or(error)
    })
}

/// A card that is in the deck.
pub(super) fn dealt_card(word: &str) -> Result<i64> {
    let message = || format!("there is no card {}; write 1 to 13, or A, T, J, Q or K", quote(word));
    Some(card(word)?).filter(|card| DECK.contains(card)).ok_or_else(|| Error::input(message()))
}

fn whole_number(word: &str) -> Result<i64> {
    // "5.000" may be five thousand, and "5." the number of a line.
    match number(word).filter(|_| !may_be_thousands(word) && !word.ends_with(['.', '٫'])) {
        Some(Number::Whole(card)) => Ok(card),
        Some(Number::TooLarge) => Err(Error::new(
            Kind::Overflow,
            format!("{} overflows 64 bits; give a number nearer 0", quote(word)),
        )),
        Some(Number::Fraction) | None => Err(no_card(word)),
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|character| digit(character).is_some())
}

fn no_card(word: impl AsRef<[u8]>) -> Error {
    let is_bracketed = word.as_ref().iter().any(|byte| b"()[]{}".contains(byte));
    let advice = if is_bracketed {
        "put one pair of brackets around the whole list"
    } else {
        "write a whole number, or A, T, J, Q or K"
    };
    Error::input(format!("{} is not a card; {advice}", quote(word)))
}

pub(super) fn line_of(file: &str, part: &str) -> u64 {
    place_after(file[..offset(file, part)].chars()).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_may_be_typed_in_many_ways() {
        for list in [
            "1,11,13",
            " 1 11\t13 ",
            "(1 11 13)",
            "'(1 11 13)",
            "[1, 11, 13,]",
            "[1, 11, 13],",
            "a J k",
            "A♠ ♥J 13♦\u{fe0f}",
            "1H js KD",
            "Ace of spades, JACK ♥, king",
            "آس دل، سرباز، شاه پیک",
            "۱، ١١؛\u{200f}۱۳",
            "+1;11.0;13",
            "1.000000e+00 1.100000e+01 13",
        ] {
            assert_eq!(parse_list(list.as_bytes()), Ok(vec![1, 11, 13]), "{list}");
        }
        assert_eq!(parse_list("T th ۱۰♣ بی بی بي\u{200c}بي تك".as_bytes()), Ok(vec![10, 10, 10, 12, 12, 1]));
        for list in ["", " ", "()", "[ ]"] {
            assert_eq!(parse_list(list.as_bytes()), Ok(vec![]), "{list}");
        }
    }

    #[test]
    fn all_of_64_bits_is_read_and_more_overflows() {
        assert_eq!(parse_list(b"-9223372036854775808 9223372036854775807"), Ok(vec![i64::MIN, i64::MAX]));
        for list in ["9223372036854775808", "-9223372036854775809"] {
            assert_eq!(parse_list(list.as_bytes()).unwrap_err().kind, Kind::Overflow);
        }
    }

    #[test]
    fn a_word_that_is_no_card_is_named_with_its_column() {
        let cases: [(&[u8], &str, u64); 9] = [
            ("۵ joker".as_bytes(), "'joker' is not a card", 3),
            (b"5H 56H", "'56H'", 4),
            (b"5 6.5", "'6.5'", 3),
            (b"5.000", "'5.000'", 1),
            (b"1,000", "part of a number", 3),
            (b"(1 2", "brackets", 1),
            (b"[1 2)", "brackets", 1),
            (b"5 - 6", "'-'", 3),
            (b"5 \xff", "'\\xff'", 3),
        ];
        for (list, cause, column) in cases {
            let error = parse_list(list).unwrap_err();
            assert!(error.message.contains(cause) && error.kind == Kind::Input, "{error}");
            assert_eq!((error.line, error.column), (1, column), "{error}");
        }
    }
}
