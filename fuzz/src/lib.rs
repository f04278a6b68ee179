//! The part of the C API that the targets use, with handles that free themselves.

extern crate parlor;

use std::ffi::{CStr, c_char, c_void};
use std::{process, ptr, slice};

type Raw = *mut c_void;
type Status = i32;
type Setter = unsafe extern "C" fn(Raw, *const c_char, *mut Raw) -> Status;
type FindRule = unsafe extern "C" fn(Raw, *const c_char, *mut *const u8, *mut usize) -> bool;
type Write = unsafe extern "C" fn(Raw, *const u8, usize) -> bool;

const PARLOR_ERROR_MEMORY: Status = 5;
const PARLOR_ERROR_INTERNAL: Status = 10;

unsafe extern "C" {
    fn parlor_error_message(error: Raw) -> *const c_char;
    fn parlor_error_free(error: Raw);
    fn parlor_options_new(out: *mut Raw, error: *mut Raw) -> Status;
    fn parlor_options_free(options: Raw);
    fn parlor_options_set_memory(options: Raw, bytes: usize, error: *mut Raw) -> Status;
    pub fn parlor_options_set_board(options: Raw, board: *const c_char, error: *mut Raw) -> Status;
    pub fn parlor_options_set_rule(options: Raw, rule: *const c_char, error: *mut Raw) -> Status;
    pub fn parlor_options_set_read_as(options: Raw, format: *const c_char, error: *mut Raw) -> Status;
    pub fn parlor_options_set_live(options: Raw, symbol: *const c_char, error: *mut Raw) -> Status;
    pub fn parlor_options_set_b0(options: Raw, convention: *const c_char, error: *mut Raw) -> Status;
    fn parlor_options_set_count_from(options: Raw, first: i64, error: *mut Raw) -> Status;
    fn parlor_universe_load(
        options: Raw,
        bytes: *const u8,
        length: usize,
        out: *mut Raw,
        error: *mut Raw,
    ) -> Status;
    fn parlor_universe_write(
        universe: Raw,
        format: *const c_char,
        write: Write,
        progress: Raw,
        context: Raw,
        error: *mut Raw,
    ) -> Status;
    fn parlor_options_set_rule_finder(options: Raw, find: FindRule, context: Raw, error: *mut Raw) -> Status;
    fn parlor_universe_step(
        universe: Raw,
        count: u64,
        progress: Raw,
        context: Raw,
        error: *mut Raw,
    ) -> Status;
    fn parlor_universe_free(universe: Raw);
    fn parlor_yalda_text_load(bytes: *const u8, length: usize, out: *mut Raw, error: *mut Raw) -> Status;
    fn parlor_yalda_text_free(text: Raw);
    fn parlor_yalda_log_load(
        bytes: *const u8,
        length: usize,
        keep_steps: bool,
        out: *mut Raw,
        error: *mut Raw,
    ) -> Status;
    fn parlor_yalda_log_free(log: Raw);
    fn parlor_yalda_decode(text: Raw, log: Raw, out: *mut Raw, note: Raw, error: *mut Raw) -> Status;
}

/// A `Setter` that takes no text.
///
/// # Safety
/// As for `parlor_options_set_count_from`.
pub unsafe extern "C" fn count_from_1(options: Raw, _: *const c_char, error: *mut Raw) -> Status {
    // SAFETY: the caller's promise is passed on.
    unsafe { parlor_options_set_count_from(options, 1, error) }
}

/// The library silences panics, so a finding is printed here.
pub fn require(holds: bool, finding: &str) {
    if !holds {
        eprintln!("{finding}");
        process::abort();
    }
}

/// Makes a call, whose failure must be no bug and have a message that is safe to print.
fn call(function: impl FnOnce(*mut Raw) -> Status) -> Result<(), Status> {
    let mut error = ptr::null_mut();
    let status = function(&mut error);
    // SAFETY: the error is NULL or the call's, and its message is copied before it is freed.
    let message = unsafe {
        let message = CStr::from_ptr(parlor_error_message(error)).to_string_lossy().into_owned();
        parlor_error_free(error);
        message
    };
    require(status != PARLOR_ERROR_INTERNAL && !message.contains(char::is_control), &message);
    if status == 0 { Ok(()) } else { Err(status) }
}

pub struct Handle(Raw, unsafe extern "C" fn(Raw));

impl Handle {
    fn new(
        free: unsafe extern "C" fn(Raw),
        make: impl FnOnce(*mut Raw, *mut Raw) -> Status,
    ) -> Result<Self, Status> {
        let mut out = ptr::null_mut();
        call(|error| make(&mut out, error)).map(|()| Self(out, free))
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the handle is paired with its own free function.
        unsafe { self.1(self.0) }
    }
}

/// Reads a universe within a small budget.
pub fn load(bytes: &[u8], settings: &[(Setter, &CStr)]) -> Result<Handle, Status> {
    // SAFETY: every pointer is to something that outlives its call.
    unsafe {
        let options = Handle::new(parlor_options_free, |out, error| parlor_options_new(out, error))?;
        call(|error| parlor_options_set_memory(options.0, 4 << 20, error))?;
        settings.iter().try_for_each(|(set, value)| call(|error| set(options.0, value.as_ptr(), error)))?;
        Handle::new(parlor_universe_free, |out, error| {
            parlor_universe_load(options.0, bytes.as_ptr(), bytes.len(), out, error)
        })
    }
}

/// Steps a few cells under the rule that `file` defines.
pub fn run_under_rule_file(mut file: &[u8]) -> Result<(), Status> {
    const PATTERN: &[u8] = b"x = 3, y = 2, rule = Fuzzed:T5,4\n2A$.2A!";
    unsafe extern "C" fn find(
        file: Raw,
        _: *const c_char,
        bytes: *mut *const u8,
        length: *mut usize,
    ) -> bool {
        // SAFETY: the context is the slice below, and the library vouches for its outputs.
        unsafe {
            let file: &[u8] = *file.cast();
            (*bytes, *length) = (file.as_ptr(), file.len());
        }
        true
    }
    // SAFETY: every pointer is to something that outlives its call.
    unsafe {
        let options = Handle::new(parlor_options_free, |out, error| parlor_options_new(out, error))?;
        call(|error| parlor_options_set_rule_finder(options.0, find, (&raw mut file).cast(), error))?;
        let universe = Handle::new(parlor_universe_free, |out, error| {
            parlor_universe_load(options.0, PATTERN.as_ptr(), PATTERN.len(), out, error)
        })?;
        call(|error| parlor_universe_step(universe.0, 3, ptr::null_mut(), ptr::null_mut(), error))
    }
}

/// The universe in `format`, if that is short.
fn save(universe: &Handle, format: &CStr) -> Option<Vec<u8>> {
    unsafe extern "C" fn collect(saved: Raw, bytes: *const u8, length: usize) -> bool {
        // SAFETY: the context is the vector below, and the library vouches for the length.
        let (saved, bytes) = unsafe { (&mut *saved.cast::<Vec<u8>>(), slice::from_raw_parts(bytes, length)) };
        saved.extend_from_slice(bytes);
        saved.len() < 1 << 16
    }
    let mut saved = Vec::new();
    let context = (&raw mut saved).cast();
    // SAFETY: every pointer is to something that outlives the call.
    call(|error| unsafe {
        parlor_universe_write(universe.0, format.as_ptr(), collect, ptr::null_mut(), context, error)
    })
    .ok()?;
    Some(saved)
}

/// Whatever is written must read back, and RLE and macrocell must come back the same.
pub fn check_round_trips(universe: &Handle) {
    let [rle, macrocell, others @ ..] =
        [c"rle", c"mc", c"cells", c"plaintext", c"life106", c"mcl"].map(|format| save(universe, format));
    for saved in others.iter().flatten() {
        let refusal = load(saved, &[(parlor_options_set_board, c"plane")]).err();
        let finding = format!("refused:\n{}", String::from_utf8_lossy(saved));
        require(refusal.is_none_or(|status| status == PARLOR_ERROR_MEMORY), &finding);
    }
    for saved in [&rle, &macrocell].into_iter().flatten() {
        let shown = String::from_utf8_lossy(saved);
        match load(saved, &[]).map(|back| save(&back, c"rle")) {
            Ok(again) => require(
                rle.as_ref().zip(again).is_none_or(|(rle, again)| *rle == again),
                &format!("changed:\n{shown}"),
            ),
            Err(status) => require(status == PARLOR_ERROR_MEMORY, &format!("refused:\n{shown}")),
        }
    }
}

/// Reads a Yalda log and a scrambled text, and decodes it.
pub fn decode(log: &[u8], text: &[u8], keep_steps: bool) -> Result<Handle, Status> {
    // SAFETY: every pointer is to something that outlives its call.
    unsafe {
        let log = Handle::new(parlor_yalda_log_free, |out, error| {
            parlor_yalda_log_load(log.as_ptr(), log.len(), keep_steps, out, error)
        })?;
        let text = Handle::new(parlor_yalda_text_free, |out, error| {
            parlor_yalda_text_load(text.as_ptr(), text.len(), out, error)
        })?;
        Handle::new(parlor_yalda_text_free, |out, error| {
            parlor_yalda_decode(text.0, log.0, out, ptr::null_mut(), error)
        })
    }
}
