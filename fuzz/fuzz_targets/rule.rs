//! Any text as a rule and as a board. One that is taken must come back from its saved spelling.
#![no_main]

use std::ffi::CString;

use parlor_fuzz::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = CString::new(bytes) else { return };
    for setter in [parlor_options_set_rule, parlor_options_set_board] {
        load(b"o!", &[(setter, &text)]).iter().for_each(check_round_trips);
    }
});
