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
    for case in ["clone", "dense", "threads", "auto", "tiles", "hashlife"] {
        run(capped(&program, &[Cap::Mebibytes(1024), Cap::ProcessorSeconds(60)]).arg(case), "").ok();
    }
}

#[test]
fn states_and_cells_go_in_bulk_and_patterns_are_values() {
    run(&mut c_caller("tests/library/callers/operations.c"), "").ok();
}

#[test]
fn a_torus_is_stepped_in_bands_and_a_search_is_run_in_parts() {
    run(&mut c_caller("tests/library/callers/sharing.c"), "").ok();
}

#[test]
fn a_tree_of_a_thousand_levels_works_on_a_stack_of_128_kib() {
    run(&mut c_caller("tests/library/callers/small_stack.c"), "").ok();
}

#[test]
#[cfg(target_os = "linux")]
fn a_panic_on_any_thread_becomes_a_status_with_its_message_and_prints_nothing() {
    let run = run(&mut c_caller("tests/library/panics.c"), "");
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
}
