//! History, Super and Investigator rules, whose further states mark the cells of a two-state rule.

use super::argument::required;
use super::error::parlor_error;
use super::guard::guard;
use super::out::Out;
use super::status::parlor_status;
use super::universe::parlor_universe;

/// For a caller who will ask only about live cells. Under a rule such as LifeHistory, it clears the
/// markings and keeps no new ones, so that steps are as fast as under the two-state rule. The rule keeps
/// its name, and markings are kept again once a cell is given a state above 1. Under other rules, and where
/// walls or the like act on the live cells, it does nothing.
/// Errors: ARGUMENT, MEMORY, OVERFLOW. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_universe_skip_markings(
    universe: Option<&mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || required(universe, "universe")?.universe.skip_markings())
}
