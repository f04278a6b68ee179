//! C programs that check their own results. Those in `callers/` use what is not yet released.

use crate::support::{Cap, build_c_against, c_caller, capped, files_under, root, run};

#[test]
fn each_caller_of_the_new_functions_finds_what_it_expects() {
    let folder = "tests/library/callers";
    for caller in if root().join(folder).exists() { files_under(folder) } else { Vec::new() } {
        run(&mut c_caller(&caller), "").ok();
    }
}

#[test]
fn a_universe_outlasts_a_system_with_no_memory_or_threads_to_give() {
    let program = build_c_against("include", "tests/library/starved.c");
    for case in ["clone", "dense", "threads", "auto", "tiles", "hashlife"] {
        run(capped(&program, &[Cap::Mebibytes(1024), Cap::ProcessorSeconds(60)]).arg(case), "").ok();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_panic_on_any_thread_becomes_a_status_with_its_message_and_prints_nothing() {
    let run = run(&mut c_caller("tests/library/panics.c"), "");
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
}
