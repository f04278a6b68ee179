//! Any bytes as one of Golly's rule files. A rule that is taken must run.
#![no_main]

use parlor_fuzz::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run_under_rule_file(bytes);
});
