//! The C programs in `callers/`, which check their own results.

use crate::support::{Cap, build_c_against, c_caller, capped, run};

#[test]
fn a_universe_is_made_changed_run_and_read() {
    run(&mut c_caller("tests/library/callers/universe.c"), "").ok();
}

#[test]
fn a_failure_has_a_status_and_leaves_the_universe_usable() {
    run(&mut c_caller("tests/library/callers/failures.c"), "").ok();
}

#[test]
fn separate_handles_and_one_const_handle_work_from_many_threads() {
    run(&mut c_caller("tests/library/callers/threads.c"), "").ok();
}

#[test]
fn a_universe_outlasts_a_system_with_no_memory_or_threads_to_give() {
    let program = build_c_against("include", "tests/library/starved.c");
    run(&mut capped(program, &[Cap::Mebibytes(256), Cap::ProcessorSeconds(60)]), "").ok();
}
