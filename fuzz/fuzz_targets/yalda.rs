//! Any bytes as a Yalda log, and whatever follows a `~` as the scrambled text.
#![no_main]

use parlor_fuzz::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'~');
    let (log, text) = (parts.next().unwrap_or_default(), parts.next().unwrap_or(b"abc"));
    let [plain, traced] = [false, true].map(|keep_steps| decode(log, text, keep_steps).err());
    require(plain == traced, "keeping the steps changed the outcome");
});
