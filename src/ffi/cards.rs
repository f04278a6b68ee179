//! The card games' functions on lists. A list is borrowed, and may be NULL if its count is 0.

use std::ffi::{CStr, c_char};

use parlor_base::Result;
use parlor_cards::hand::Mean;
use parlor_cards::{command, hand, parse_list, rounds};

use super::argument::{array, check_array};
use super::error::parlor_error;
use super::guard::guard;
use super::out::{Out, array_mut, fill, fill_string};
use super::status::parlor_status;

/// Bytes enough for any average or distance that parlor_cards_format_average writes.
#[allow(dead_code)] // Only C uses it.
pub const PARLOR_CARDS_AVERAGE_SIZE: usize = 48;

/// Sets `*result` to what `answer` makes of a list from C.
///
/// # Safety
/// As for `array`.
unsafe fn ask<T>(
    list: *const i64,
    count: usize,
    result: Out<T>,
    error: Out<*mut parlor_error>,
    answer: impl FnOnce(&[i64]) -> Result<T>,
) -> parlor_status {
    guard(error, || {
        let result = result.required("result")?;
        // SAFETY: the caller's promise is passed on.
        result.set(answer(unsafe { array(list, count, "list") }?)?);
        Ok(())
    })
}

/// Writes `round` and the next two to the caller's array of three, `rounds`.
/// Errors: ARGUMENT, OVERFLOW. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_rounds(
    round: i64,
    rounds: *mut i64,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        // SAFETY: the caller vouches for three items.
        unsafe { array_mut(rounds, 3, "rounds") }?.copy_from_slice(&rounds::from(round)?);
        Ok(())
    })
}

/// Copies the first list and then the second into the caller's `buffer`, which may overlap them. Here and
/// below, a list is only borrowed, and may be NULL if its count is 0.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_concat_rounds(
    first: *const i64,
    first_count: usize,
    second: *const i64,
    second_count: usize,
    buffer: *mut i64,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the three lengths, and the lists are copied before the buffer is written.
    guard(error, || unsafe {
        let both =
            rounds::concat(array(first, first_count, "first")?, array(second, second_count, "second")?)?;
        fill(&both, buffer, capacity, needed)
    })
}

/// Sets `*result` to whether `round` is in the list.
/// Errors: ARGUMENT. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_contains_round(
    rounds: *const i64,
    count: usize,
    round: i64,
    result: Out<bool>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the count.
    unsafe { ask(rounds, count, result, error, |rounds| Ok(rounds.contains(&round))) }
}

/// Sets `*result` to the double nearest the hand's mean. The sum cannot overflow.
/// Errors: ARGUMENT, EMPTY_HAND. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_card_average(
    hand: *const i64,
    count: usize,
    result: Out<f64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the count.
    unsafe { ask(hand, count, result, error, |hand| Ok(Mean::of(hand)?.nearest())) }
}

/// Sets `*result` to whether the mean of the first and last cards, or the middle card as dealt (the later of
/// two), is exactly the hand's mean.
/// Errors: ARGUMENT, EMPTY_HAND. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_approx_average(
    hand: *const i64,
    count: usize,
    result: Out<bool>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the count.
    unsafe { ask(hand, count, result, error, hand::approx_average) }
}

/// Sets `*result` to whether the cards at even and at odd positions have exactly the same mean.
/// Errors: ARGUMENT, EMPTY_HAND, SINGLE_CARD. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_average_even_odd(
    hand: *const i64,
    count: usize,
    result: Out<bool>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the count.
    unsafe { ask(hand, count, result, error, hand::average_even_odd) }
}

/// Copies the hand into the caller's `buffer`, which may be the hand itself, doubling the last card if it is
/// a jack (11). An empty hand stays empty.
/// Errors: ARGUMENT, BUFFER, MEMORY. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_maybe_double_last(
    hand: *const i64,
    count: usize,
    buffer: *mut i64,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for both lengths, and the hand is copied before the buffer is written.
    guard(error, || unsafe {
        fill(&hand::maybe_double_last(array(hand, count, "hand")?)?, buffer, capacity, needed)
    })
}

/// Whether a player's hand `number`, from 1, is a bonus hand of Black Joe. Every 11th is, and counts as
/// parlor_cards_maybe_double_last makes it. Cannot fail. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_cards_is_bonus_hand(number: u64) -> bool {
    hand::is_bonus(number)
}

/// Sets `*result` to how far the hand's mean is from 7, the aim in Black Joe. It is never negative.
/// Errors: ARGUMENT, EMPTY_HAND. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_distance(
    hand: *const i64,
    count: usize,
    result: Out<f64>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the count.
    unsafe { ask(hand, count, result, error, |hand| Ok(Mean::of(hand)?.distance().nearest())) }
}

/// Reads `length` bytes of UTF-8, such as "5 9 J", "27,28" or "[27, 28]", into the caller's `buffer`. Persian
/// and Arabic digits count too, and cards as people write them: "T", "Jack", "5H".
/// Errors: ARGUMENT, INPUT (a word that is no card), OVERFLOW, BUFFER, MEMORY. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_parse(
    text: *const c_char,
    length: usize,
    buffer: *mut i64,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for both lengths.
    guard(error, || unsafe {
        fill(&parse_list(array(text.cast(), length, "text")?)?, buffer, capacity, needed)
    })
}

/// Writes to the caller's `buffer` the shortest decimal that reads back as `value`, such as "6.0", whatever
/// the locale.
/// Errors: ARGUMENT (also unless `value` is finite), BUFFER, MEMORY. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_format_average(
    value: f64,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller vouches for the capacity.
    guard(error, || unsafe { fill_string(&hand::decimal(value)?, buffer, capacity, needed) })
}

/// Sets `*result` to the `cards` command that `name` stands for, such as "rounds" for the exercise's
/// "get_rounds". It is never freed.
/// Errors: ARGUMENT, INPUT (there is none, with the nearest). Threads: any. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_cards_command(
    name: *const c_char,
    result: Out<*const c_char>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let result = result.required("result")?;
        check_array(name, 1, "name")?;
        // SAFETY: not NULL, and the caller vouches for the terminator.
        result.set(command(unsafe { CStr::from_ptr(name) }.to_bytes())?.as_ptr());
        Ok(())
    })
}
