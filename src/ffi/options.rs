//! The `parlor_options` handle.

use std::ffi::{CString, c_char, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicPtr, Ordering};

use parlor_base::{Budget, Error, Result, memory};
use parlor_engine::{EngineChoice, Settings};
use parlor_format::{B0Cells, ReadAs, ReadOptions, RuleFinder};
use parlor_pattern::Board;
use parlor_play::Style;
use parlor_text::quote;

use super::argument::{array, required, string};
use super::error::parlor_error;
use super::guard::{construct, guard};
use super::out::Out;
use super::status::parlor_status;

/// How a universe is read, run and drawn. Wherever options are taken, NULL means the defaults. They are
/// copied, so they may be changed or freed afterwards. A setter that fails changes nothing.
#[derive(Clone, Default)]
pub struct parlor_options {
    pub(super) reading: ReadOptions,
    pub(super) settings: Settings,
    pub(super) style: Style,
}

/// Makes options that hold the defaults. Free them with parlor_options_free.
/// Errors: ARGUMENT. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_options_new(
    out: Out<*mut parlor_options>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || Ok(parlor_options::default()))
}

/// Frees `options`. NULL does nothing. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_options_free(options: Option<Box<parlor_options>>) {
    drop(options);
}

/// # Safety
/// As for `string`.
unsafe fn set_from_text(
    options: Option<&mut parlor_options>,
    (text, name): (*const c_char, &str),
    error: Out<*mut parlor_error>,
    set: impl FnOnce(&mut parlor_options, &str) -> Result<()>,
) -> parlor_status {
    // SAFETY: the caller's promise is passed on.
    guard(error, || set(required(options, "options")?, unsafe { string(text, name) }?))
}

/// Chooses the board, whatever the input or the rule says: "WxH" for a torus, "plane", or a topology as
/// Golly spells it, such as "P80,25" or "K80*,25".
/// Errors: ARGUMENT, INPUT, UNSUPPORTED, LIMIT. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_board(
    options: Option<&mut parlor_options>,
    board: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let set = |options: &mut parlor_options, text: &str| {
        Board::parse(text).map(|board| options.reading.board = Some(board))
    };
    // SAFETY: the caller passes a string or NULL.
    unsafe { set_from_text(options, (board, "board"), error, set) }
}

/// Chooses the rule, in place of the input's: "B36/S23", "HighLife", "B2-a/S12", "345/2/4". The input's board
/// stays, unless the rule names one, as "B3/S23:T100,100" does.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED, LIMIT. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_rule(
    options: Option<&mut parlor_options>,
    rule: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let set = |options: &mut parlor_options, text: &str| {
        options
            .reading
            .parse_rule(text, options.settings.budget)
            .map(|rule| options.reading.rule = Some(rule))
    };
    // SAFETY: the caller passes a string or NULL.
    unsafe { set_from_text(options, (rule, "rule"), error, set) }
}

/// Supplies a rule that is neither spelled out nor built in: sets `*bytes` and `*length` to the text of Golly's file
/// NAME.rule, or of an old NAME.table or NAME.tree, which must last until the next call; or returns false if there is
/// none. `name` is never a path. It runs on the calling thread.
pub type parlor_rule_fn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        name: *const c_char,
        bytes: *mut *const c_void,
        length: *mut usize,
    ) -> bool,
>;

/// Says how rule files are found, since the library opens none. `find` and `context` must last as long as the
/// options do. Set it before the rule. NULL, the default, finds none.
/// Errors: ARGUMENT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_rule_finder(
    options: Option<&mut parlor_options>,
    find: parlor_rule_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // Options may be shared between threads, and a plain pointer may not.
    let context = AtomicPtr::new(context);
    let finder = find.map(|find| {
        Arc::new(move |name: &str| {
            let (name, mut bytes, mut length) = (CString::new(name).unwrap_or_default(), std::ptr::null(), 0);
            // SAFETY: the caller vouches for the callback, and for the bytes that it gives.
            unsafe {
                let is_found = find(context.load(Ordering::Relaxed), name.as_ptr(), &mut bytes, &mut length);
                is_found.then(|| memory::copied(array(bytes.cast::<u8>(), length, "bytes")?)).transpose()
            }
        }) as Arc<RuleFinder>
    });
    guard(error, || required(options, "options").map(|options| options.reading.rule_finder = finder))
}

/// Says what format the input is in, where detection would choose wrongly: a format's name, such as "rle",
/// or "grid", "wide-grid" (two characters to a cell), "row-col" or "x-y".
/// Errors: ARGUMENT. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_read_as(
    options: Option<&mut parlor_options>,
    format: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let set = |options: &mut parlor_options, text: &str| {
        ReadAs::parse(text).map(|format| options.reading.read_as = Some(format))
    };
    // SAFETY: the caller passes a string or NULL.
    unsafe { set_from_text(options, (format, "format"), error, set) }
}

/// Says which symbol of a grid is the live cell: one character, in UTF-8.
/// Errors: ARGUMENT. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_live(
    options: Option<&mut parlor_options>,
    symbol: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let set = |options: &mut parlor_options, text: &str| {
        let refusal =
            |_| Error::argument(format!("{} is not one character; give the live symbol", quote(text)));
        text.parse().map(|symbol| options.reading.live = Some(symbol)).map_err(refusal)
    };
    // SAFETY: the caller passes a string or NULL.
    unsafe { set_from_text(options, (symbol, "symbol"), error, set) }
}

/// Says whether a list's coordinates count from 0 or from 1. By default, their values show which.
/// Errors: ARGUMENT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_options_set_count_from(
    options: Option<&mut parlor_options>,
    first: i64,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let options = required(options, "options")?;
        if !matches!(first, 0 | 1) {
            return Err(Error::argument(format!("a list cannot count from {first}; give 0 or 1")));
        }
        options.reading.count_from = Some(first);
        Ok(())
    })
}

/// Says what the cells in a file mean under a rule with B0 on a bounded board: "true" for the cells as they are,
/// "golly" for Golly's inverted ones, or "from-golly" or "to-golly" to only read or only write those. A file that
/// says which it holds, as Parlor's do since 1.2, is always read so. The default is "golly", except that a file
/// which Parlor 1.0 or 1.1 could have written is then refused.
/// Errors: ARGUMENT. Threads: exclusive. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_b0(
    options: Option<&mut parlor_options>,
    convention: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let set = |options: &mut parlor_options, text: &str| {
        B0Cells::parse(text).map(|b0| options.reading.b0 = Some(b0))
    };
    // SAFETY: the caller passes a string or NULL.
    unsafe { set_from_text(options, (convention, "convention"), error, set) }
}

/// Chooses the pattern to read from a zip file that holds several, by its path there or by its file's name.
/// Errors: ARGUMENT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_member(
    options: Option<&mut parlor_options>,
    name: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let set = |options: &mut parlor_options, text: &str| {
        options.reading.member = Some(text.into());
        Ok(())
    };
    // SAFETY: the caller passes a string or NULL.
    unsafe { set_from_text(options, (name, "name"), error, set) }
}

/// Chooses the engine: "auto" (the default), "dense" for a bounded board, "tiles", "hashlife" or
/// "streamlife" for the plane. All give the same cells. Only "auto" skips ahead when a board repeats.
/// Errors: ARGUMENT. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_options_set_engine(
    options: Option<&mut parlor_options>,
    engine: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    let set = |options: &mut parlor_options, text: &str| {
        EngineChoice::parse(text).map(|engine| options.settings.engine = engine)
    };
    // SAFETY: the caller passes a string or NULL.
    unsafe { set_from_text(options, (engine, "engine"), error, set) }
}

/// Limits the threads that a universe works on, the caller's included. 0, the default, allows one a core.
/// Errors: ARGUMENT. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_options_set_threads(
    options: Option<&mut parlor_options>,
    threads: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || required(options, "options").map(|options| options.settings.threads = threads))
}

/// Limits the memory that a universe holds. 0, the default, allows half of the machine's or container's.
/// Errors: ARGUMENT. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_options_set_memory(
    options: Option<&mut parlor_options>,
    bytes: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        required(options, "options")?.settings.budget =
            if bytes == 0 { Budget::default() } else { Budget::new(bytes) };
        Ok(())
    })
}

/// The bytes that a universe may hold under `options`, or for NULL by default. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_options_memory(options: Option<&parlor_options>) -> usize {
    options.map_or_else(Budget::default, |options| options.settings.budget).bytes()
}
