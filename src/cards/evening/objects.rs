//! Reading hands from JSON's objects, whose keys are labels, as in `{"player": "Sara", "cards": [5, 6]}`,
//! or players, as in `{"Sara": [5, 6]}`.

use parlor_base::memory::{TryPush, collected};
use parlor_base::{Error, Result};
use parlor_text::quote;
use parlor_text::table::{Row, Table, locate, offset, unescaped};

use super::Builder;
use super::header::holds_cards;
use super::label::{Label, are_saved, has, is_numbered, is_player, meaning, meaning_before_hand, place};
use super::rows::is_padding;
use crate::list::{is_digits, words};

/// Keys of a list of hands.
const HANDS: &str = "hands rounds deals games data values evening";

/// Keys of a list of numbers that is no hand.
const NO_HAND: &str = "columns best";

const MOST_KEYS_NOTED: usize = 20;

/// A key, and its value or one of its lists.
struct Member<'a> {
    key: &'a str,
    values: Vec<&'a str>,
    is_list: bool,
}

/// Whether the table starts with an object, perhaps in a code fence.
pub(super) fn are_in(table: &Table) -> bool {
    let (mut table, mut row) = (table.clone(), Row::default());
    (0..2).any(|_| table.next_filled(&mut row) == Ok(true) && !row.keys.is_empty())
}

pub(super) fn read<'a>(mut table: Table<'a>, builder: &mut Builder<'a>) -> Result<()> {
    let (file, mut row, mut end) = (builder.file, Row::default(), 0);
    let (mut object, mut noted) = (Vec::<Member>::new(), Vec::new());
    while table.next_filled(&mut row)? {
        if row.text.starts_with("```") {
            continue;
        }
        for (index, &value) in row.values.iter().enumerate() {
            let key = row.keys.get(index).copied().unwrap_or("hands");
            // The table gives no brackets, but they are in the text between its values.
            let gap = &file[end..offset(file, value)];
            end = offset(file, value) + value.len();
            if let Some(brace) = gap.rfind(['{', '}']) {
                read_object(&object, &mut noted, builder)?;
                object.clear();
                if is_digits(key) && gap[brace..].starts_with('{') && gap[..brace].trim_end().ends_with(':') {
                    return Err(in_columns(file, value));
                }
            }
            match object.last_mut() {
                Some(field) if index > 0 && field.key == key && !gap.contains('[') => {
                    field.values.try_push(value)?
                }
                _ => object.try_push(Member {
                    key,
                    values: vec![value],
                    is_list: gap.trim_end_matches(['"', '\'']).trim_end().ends_with('['),
                })?,
            }
        }
    }
    read_object(&object, &mut noted, builder)
}

/// `noted` has the keys that the user was told of.
fn read_object<'a>(object: &[Member<'a>], noted: &mut Vec<&'a str>, builder: &mut Builder<'a>) -> Result<()> {
    let file = builder.file;
    builder.is_saved |= are_saved(object.iter().map(|field| field.key));
    let has_cards = object.iter().any(|field| meaning(field.key) == Label::Card && !is_numbered(field.key));
    let (mut number, mut player, mut cards, mut hands) = (None, String::new(), Vec::new(), Vec::new());
    for field @ Member { key, values, is_list } in object {
        let (first, is_many) = (values[0], *is_list || words(values[0]).count() > 1);
        let is_hand = is_many && values.iter().any(|value| words(value).any(holds_cards));
        let mut is_new =
            || noted.len() < MOST_KEYS_NOTED && !noted.contains(key) && noted.try_push(key).is_ok();
        match (meaning(key), meaning_before_hand(key)) {
            _ if is_player(key) && !is_hand && values.len() > 1 => return Err(in_columns(file, values[1])),
            _ if is_player(key) && !is_hand => {
                player = if is_padding(first) { player } else { format!("{player} {}", unescaped(first)) };
            }
            (_, Label::Card) if is_many && place(key).is_some() => return Err(in_columns(file, first)),
            (_, Label::Card | Label::Hand) if is_many => hands.try_push((field, None))?,
            (Label::Card, _) if !is_many => cards.try_push((place(key), cards.len(), first))?,
            (_, Label::Hand) => number = Some(first),
            _ if is_many && has(key, HANDS) && (is_hand || *is_list) => hands.try_push((field, None))?,
            (_, Label::Unknown) if is_hand && !has_cards && !has(key, NO_HAND) => {
                hands.try_push((field, Some(unescaped(key))))?;
            }
            _ if is_new() => {
                builder.note(first, format!("the key {} was left out, as not being cards", quote(key)))
            }
            _ => {}
        }
    }
    cards.sort_unstable();
    let given = |value: &&str| !is_padding(value) && !value.is_empty();
    let cards = collected(cards.into_iter().map(|(_, _, card)| card).filter(given))?;
    builder.has_lone_cards |= cards.len() == 1 && object.len() > 1 && number.is_none();
    builder.add_hand(&cards, number, &player)?;
    for (Member { key, values, .. }, owner) in hands {
        let number = Some(*key).filter(|key| is_digits(key)).or(number.take());
        let cells = collected(values.iter().copied().filter(given))?;
        // In `["5 9 J", "A K"]`, each string is a hand.
        let is_list_of_hands = cells.iter().any(|cell| words(cell).count() > 1);
        for hand in cells.chunks(if is_list_of_hands { 1 } else { cells.len().max(1) }) {
            builder.add_hand(hand, number, owner.as_deref().unwrap_or(&player))?;
        }
    }
    Ok(())
}

fn in_columns(file: &str, value: &str) -> Error {
    let message = "the hands seem to be in columns; give an object or a list for each, as pandas does with orient='records'";
    locate(file, value, Error::input(message))
}
