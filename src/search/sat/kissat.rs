//! Armin Biere's Kissat, which is written in C, behind a safe interface.
#![allow(unsafe_code)] // Calls into C.

use std::ffi::{CStr, c_void};
use std::ptr;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicPtr};

use parlor_base::lock;
use pindakaas_kissat as c;

use super::encode::Formula;

/// Stops a solver from another thread. Kissat never calls the callback that it offers for that.
#[derive(Default)]
pub struct Interrupt {
    is_raised: AtomicBool,
    /// Null, or a solver that will not be released while the lock is held.
    solver: Mutex<AtomicPtr<c_void>>,
}

impl Interrupt {
    pub fn raise(&self) {
        self.is_raised.store(true, Relaxed);
        let mut solver = lock(&self.solver);
        if !solver.get_mut().is_null() {
            // SAFETY: the solver lives while the lock is held, and this call only sets a flag meant for it.
            unsafe { c::kissat_terminate(*solver.get_mut()) };
        }
    }

    pub fn is_raised(&self) -> bool {
        self.is_raised.load(Relaxed)
    }
}

pub enum Verdict {
    /// The values of the first variables, from 0.
    Satisfiable(Vec<bool>),
    Unsatisfiable,
    Unknown,
}

struct Solver<'a> {
    raw: *mut c_void,
    interrupt: &'a Interrupt,
}

impl Drop for Solver<'_> {
    fn drop(&mut self) {
        *lock(&self.interrupt.solver).get_mut() = ptr::null_mut();
        // SAFETY: nothing else has the solver now.
        unsafe { c::kissat_release(self.raw) };
    }
}

/// Gives up after so many `conflicts`. Kissat aborts if memory runs out, so the caller makes sure of that
/// first.
pub fn solve(
    formula: Formula,
    wanted: usize,
    (options, conflicts): (&[(&CStr, i32)], u32),
    interrupt: &Interrupt,
) -> Verdict {
    const SATISFIABLE: i32 = 10;
    const UNSATISFIABLE: i32 = 20;
    // SAFETY: it has no preconditions, and never returns null.
    let solver = Solver { raw: unsafe { c::kissat_init() }, interrupt };
    *lock(&interrupt.solver).get_mut() = solver.raw;
    // SAFETY: the solver is live. It is given options, then whole clauses, then solved once, and asked for
    // values only if it has them, which is the order that it requires. The budget keeps variables far below
    // its limit of 2^28.
    unsafe {
        // A build with assertions would otherwise check each clause that it learns.
        for &(name, value) in [(c"check", 0)].iter().chain(options) {
            c::kissat_set_option(solver.raw, name.as_ptr(), value);
        }
        c::kissat_set_conflict_limit(solver.raw, conflicts);
        c::kissat_reserve(solver.raw, formula.variables as i32);
        for literals in formula.literals.chunks(1 << 12) {
            if interrupt.is_raised() {
                return Verdict::Unknown;
            }
            literals.iter().for_each(|&literal| c::kissat_add(solver.raw, literal));
        }
        drop(formula);
        match c::kissat_solve(solver.raw) {
            SATISFIABLE => {
                let value = |variable| variable != 0 && c::kissat_value(solver.raw, variable) > 0;
                Verdict::Satisfiable((0..wanted as i32).map(value).collect())
            }
            UNSATISFIABLE => Verdict::Unsatisfiable,
            _ => Verdict::Unknown,
        }
    }
}
