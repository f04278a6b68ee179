//! Any bytes as a pattern file, by detection and under one option that their length picks.
#![no_main]

use parlor_fuzz::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let formats = [
        c"rle",
        c"mc",
        c"life106",
        c"mcell",
        c"apgcode",
        c"cells",
        c"grid",
        c"x-y",
        c"wide-grid",
        c"dblife",
        c"pbm",
    ];
    let told = match bytes.len() % 17 {
        11 => load(bytes, &[(parlor_options_set_board, c"9x7")]),
        12 => load(bytes, &[(parlor_options_set_board, c"plane")]),
        13 => load(bytes, &[(parlor_options_set_live, c"0")]),
        14 => load(bytes, &[(parlor_options_set_rule, c"LifeHistory")]),
        15 => load(bytes, &[(parlor_options_set_b0, c"from-golly")]),
        16 => load(bytes, &[(count_from_1, c"")]),
        index => load(bytes, &[(parlor_options_set_read_as, formats[index])]),
    };
    [load(bytes, &[]), told].iter().flatten().for_each(check_round_trips);
});
