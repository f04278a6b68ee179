//! The one guard that every fallible C function runs under.

use std::panic::{self, AssertUnwindSafe};
use std::ptr;
use std::sync::Once;

use parlor_base::{Error, Kind, Result};

use super::error::parlor_error;
use super::out::Out;
use super::status::{PARLOR_OK, parlor_status, status_of};

/// Runs `body`, and turns its error or panic into a status and a `parlor_error`.
pub(super) fn guard(error: Out<*mut parlor_error>, body: impl FnOnce() -> Result<()>) -> parlor_status {
    silence_panics();
    report(error, panic::catch_unwind(AssertUnwindSafe(body)))
}

/// `guard` for a constructor: `*out` is the new handle, or NULL on failure.
pub(super) fn construct<T>(
    out: Out<*mut T>,
    error: Out<*mut parlor_error>,
    make: impl FnOnce() -> Result<T>,
) -> parlor_status {
    guard(error, || {
        let out = out.required("out")?;
        out.set(ptr::null_mut());
        out.set(Box::into_raw(Box::new(make()?)));
        Ok(())
    })
}

fn report(out: Out<*mut parlor_error>, outcome: std::thread::Result<Result<()>>) -> parlor_status {
    let error = match outcome {
        Ok(Ok(())) => return PARLOR_OK,
        Ok(Err(error)) => error,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Error::new(Kind::Internal, format!("a bug in Parlor ({cause}); please report it"))
        }
    };
    let status = status_of(error.kind);
    if out.is_wanted() {
        out.set(Box::into_raw(Box::new(error.into())));
    }
    status
}

/// The library never prints, and the default hook would. A hook with no captures allocates nothing.
fn silence_panics() {
    static ONCE: Once = Once::new();
    if !cfg!(test) {
        ONCE.call_once(|| panic::set_hook(Box::new(|_| {})));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::PARLOR_ERROR_INTERNAL;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(Out::NULL, || panic!("on purpose")), PARLOR_ERROR_INTERNAL);
    }
}
