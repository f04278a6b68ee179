//! Sharing work among threads that are joined before the call returns.
//!
//! `std::thread::scope` would do, but it leaves memory behind when C's main thread calls it.

use std::panic;
use std::sync::{Mutex, PoisonError};

use crate::error::Result;

/// Runs `work` on every item, with a thread for each of `workers`; the first is the calling thread. Threads
/// take items as they come free, so one that is slow, or cannot start, holds up no more than an item.
/// `poll` runs on the calling thread before each of its items, and its error stops them all.
pub fn share<W: Send, I: Iterator + Send>(
    items: I,
    workers: &mut [W],
    poll: &mut dyn FnMut() -> Result<()>,
    work: impl Fn(&mut W, I::Item) + Sync,
) -> Result<()> {
    let items = Mutex::new(Some(items));
    let queue = || items.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || queue().as_mut()?.next();
    let (own, others) = workers.split_first_mut().expect("the calling thread is a worker");
    let mut take_part = || loop {
        poll().inspect_err(|_| *queue() = None)?;
        let Some(item) = next() else { return Ok(()) };
        work(own, item);
    };
    if others.is_empty() {
        return take_part();
    }
    let (work, mut outcome) = (&work, Ok(()));
    let mut helpers: Vec<_> = others
        .iter_mut()
        .map(|worker| move || std::iter::from_fn(next).for_each(|item| work(worker, item)))
        .collect();
    together(&mut || outcome = take_part(), &mut helpers.iter_mut().map(|helper| helper as Task));
    outcome
}

pub type Task<'a> = &'a mut (dyn FnMut() + Send);

/// Runs `own` on the calling thread, and each of `others` on a thread of its own, if one can start.
pub fn together(own: &mut dyn FnMut(), others: &mut dyn Iterator<Item = Task>) {
    let outcome = crossbeam_utils::thread::scope(|scope| {
        others.for_each(|other| drop(scope.builder().spawn(|_| other())));
        own();
    });
    outcome.unwrap_or_else(|panic| panic::resume_unwind(panic));
}
