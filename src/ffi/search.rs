//! The `parlor_search` handle: finding patterns.

use std::ffi::{c_char, c_void};
use std::sync::OnceLock;
use std::time::Instant;

use ::parlor_search::{Portfolio, Question, deadline_after};
use parlor_base::{Error, Result};
use parlor_engine::Settings;
use parlor_format::{B0Cells, Format, Loaded};
use parlor_pattern::{Board, Pattern};
use parlor_text::quote;

use crate::argument::{array, required, string};
use crate::callback::{parlor_progress_fn, parlor_read_fn, parlor_write_fn, reader, with_progress, writer};
use crate::error::parlor_error;
use crate::guard::{construct, guard};
use crate::options::parlor_options;
use crate::out::{Out, fill_string};
use crate::status::parlor_status;
use crate::universe::{blank, parlor_universe};

/// A search for a pattern: what is asked, and how far the answer has got. The manual's page on finding
/// patterns gives the goals and their settings. It begins at the first call that runs, describes, writes or
/// splits it, which fails with ARGUMENT if the settings do not go together.
pub struct parlor_search {
    question: Question,
    settings: Settings,
    b0: Option<B0Cells>,
    deadline: Option<Instant>,
    portfolio: OnceLock<Portfolio>,
}

impl parlor_search {
    fn begun(portfolio: Portfolio, settings: Settings, b0: Option<B0Cells>) -> Self {
        Self {
            question: portfolio.question().clone(),
            settings,
            b0,
            deadline: None,
            portfolio: portfolio.into(),
        }
    }

    fn question_mut(&mut self) -> Result<&mut Question> {
        match self.portfolio.get() {
            None => Ok(&mut self.question),
            Some(_) => {
                Err(Error::argument("the search has begun, so what it asks cannot change; make a new one"))
            }
        }
    }

    fn portfolio(&self) -> Result<&Portfolio> {
        if let Some(portfolio) = self.portfolio.get() {
            return Ok(portfolio);
        }
        let portfolio = Portfolio::new(self.question.clone(), self.settings)?;
        Ok(self.portfolio.get_or_init(|| portfolio))
    }

    /// `*out` is NULL unless `find` gives a pattern.
    fn give(
        search: Option<&Self>,
        out: Out<*mut parlor_universe>,
        find: impl FnOnce(&Self, &Portfolio) -> Result<Option<Pattern>>,
    ) -> Result<()> {
        let out = out.required("out")?;
        out.set(std::ptr::null_mut());
        let search = required(search, "search")?;
        if let Some(pattern) = find(search, search.portfolio()?)? {
            let loaded = Loaded { pattern, default_format: Format::Rle, ..blank(&Default::default()) };
            out.set(Box::into_raw(Box::new(parlor_universe::start(loaded, search.b0, search.settings)?)));
        }
        Ok(())
    }
}

/// Plans a search whose `goal` is "oscillator", "spaceship", "still-life", "predecessor", "grid" or
/// "catalyst". `start` is what to complete, go back from or catalyse, and gives the rule and board. With
/// NULL, `options` give the rule. They always give the threads and memory. Free it with parlor_search_free.
/// Errors: ARGUMENT, MEMORY, LIMIT; UNSUPPORTED for a tube, or a rule that is not of two states on the
/// nearest neighbours. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_new(
    options: Option<&parlor_options>,
    goal: *const c_char,
    start: Option<&parlor_universe>,
    out: Out<*mut parlor_search>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller passes a string or NULL.
        let goal = unsafe { string(goal, "goal") }?;
        let parlor_options { mut reading, settings, .. } = options.cloned().unwrap_or_default();
        reading.board = reading.chosen_board().or(Some(Board::Plane));
        let (start, frame) = match start {
            Some(given) => (given.universe.to_pattern()?, given.frame),
            None => (blank(&reading).pattern, None),
        };
        let question = Question::new(goal, start, frame, settings.budget)?;
        Ok(parlor_search { question, settings, b0: reading.b0, deadline: None, portfolio: OnceLock::new() })
    })
}

/// Sets one thing that is asked, before the search begins: "period" to "5", "velocity" to "2c/5", "box" to
/// "16x16" or to "X,Y,WxH", "all" to "true". The names are life_search's flags. "time-limit" may be set at
/// any time, and counts from then. If this fails, nothing has changed. Errors: ARGUMENT. Threads: exclusive.
/// Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_set(
    search: Option<&mut parlor_search>,
    name: *const c_char,
    value: *const c_char,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let search = required(search, "search")?;
        // SAFETY: the caller passes strings or NULL.
        match unsafe { (string(name, "name")?, string(value, "value")?) } {
            ("time-limit" | "time_limit", value) => {
                deadline_after(value).map(|deadline| search.deadline = Some(deadline))
            }
            (name, value) => search.question_mut()?.set(name, value),
        }
    })
}

/// Gives a "grid" search the bytes of its file: a grid for each generation, of cells that are 0, 1, * or a
/// name.
/// Errors: ARGUMENT, INPUT, MEMORY, LIMIT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_set_grid(
    search: Option<&mut parlor_search>,
    bytes: *const c_void,
    length: usize,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let question = required(search, "search")?.question_mut()?;
        // SAFETY: the caller vouches for the length.
        let text = parlor_text::utf8_bytes(unsafe { array(bytes.cast::<u8>(), length, "bytes") }?, length)?;
        question.set("grid", &String::from_utf8_lossy(&text))
    })
}

/// Has a "catalyst" search try `still_life`, in each way that it can be turned. With none, it tries the usual
/// ones.
/// Errors: ARGUMENT, UNSUPPORTED, MEMORY, LIMIT. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_search_add_catalyst(
    search: Option<&mut parlor_search>,
    still_life: Option<&parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let search = required(search, "search")?;
        let (pattern, budget) =
            (required(still_life, "still_life")?.universe.to_pattern()?, search.settings.budget);
        search.question_mut()?.add_still_life(pattern, budget)
    })
}

/// Runs until it has another solution, which has been run and checked. Free that with parlor_universe_free.
/// Success with `*out` NULL proves that there is none, or no other that was asked for. After CANCELLED, which
/// also stands for the time limit and for having nowhere left to look, it can be called again. Meanwhile,
/// `progress` and other threads may make the calls that take the search as const, and may split and merge it.
/// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_next(
    search: *mut parlor_search,
    progress: parlor_progress_fn,
    context: *mut c_void,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a handle or NULL, which is only borrowed as shared, and vouches for the
    // callback.
    guard(error, || unsafe {
        parlor_search::give(search.as_ref(), out, |search, portfolio| {
            with_progress(progress, context, |progress| portfolio.next_before(search.deadline, progress))
        })
    })
}

/// Gives the furthest that it has got, which is no solution, or NULL. Free it with parlor_universe_free.
/// Errors: ARGUMENT, MEMORY, LIMIT. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_search_partial(
    search: Option<&parlor_search>,
    out: Out<*mut parlor_universe>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || parlor_search::give(search, out, |_, portfolio| portfolio.partial()))
}

/// Writes a line to `buffer`. `topic` is "goal" for what is sought and within what bounds, or "activity" for
/// what its methods are doing. Errors: ARGUMENT, LIMIT, BUFFER. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_describe(
    search: Option<&parlor_search>,
    topic: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    needed: Out<usize>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    // SAFETY: the caller passes a string or NULL, and vouches for the capacity.
    guard(error, || unsafe {
        let search = required(search, "search")?;
        let line = match string(topic, "topic")? {
            "goal" => search.portfolio()?.goal(),
            "activity" => search.portfolio()?.activity(),
            other => {
                return Err(Error::argument(format!("{} is no topic; give goal or activity", quote(other))));
            }
        };
        fill_string(&line, buffer, capacity, needed)
    })
}

/// Streams it to `write`. `format` is "json" for all that parlor_search_read needs, with a version, or "cnf"
/// for its problem as DIMACS. Errors: ARGUMENT, MEMORY, LIMIT, IO. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_write(
    search: Option<&parlor_search>,
    format: *const c_char,
    write: parlor_write_fn,
    context: *mut c_void,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        let search = required(search, "search")?;
        // SAFETY: the caller vouches for the string and the callback.
        let (format, mut sink) = unsafe { (string(format, "format")?, writer(write, context)?) };
        match format {
            "json" => search.portfolio()?.write(&mut sink),
            "cnf" => search.portfolio()?.write_cnf(&mut sink),
            other => Err(Error::argument(format!(
                "a search cannot be written as {}; give json or cnf",
                quote(other)
            ))),
        }
    })
}

/// Reads a search that was written, to go on with it. It first gives again the solutions that it had. Unless
/// `like` is NULL, it must ask just what that does. Free it with parlor_search_free.
/// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, LIMIT, IO. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_read(
    options: Option<&parlor_options>,
    like: Option<&parlor_search>,
    read: parlor_read_fn,
    context: *mut c_void,
    out: Out<*mut parlor_search>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        let parlor_options { reading, settings, .. } = options.cloned().unwrap_or_default();
        // SAFETY: the caller vouches for the callback.
        let portfolio = Portfolio::read(&mut unsafe { reader(read, context) }?, settings)?;
        if like.is_some_and(|like| !portfolio.asks(&like.question)) {
            let cause = format!("this holds another search ({})", portfolio.goal());
            return Err(Error::input(cause + "; ask the same as before, or name another file"));
        }
        Ok(parlor_search::begun(portfolio, settings, reading.b0))
    })
}

/// Lends one in `ways` of its waiting work as a search of its own, to be run elsewhere and then merged. A
/// part ends with CANCELLED unless it settles the whole question. Free it with parlor_search_free.
/// Errors: ARGUMENT, MEMORY, LIMIT. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_split(
    search: *mut parlor_search,
    ways: usize,
    out: Out<*mut parlor_search>,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    construct(out, error, || {
        // SAFETY: the caller passes a handle or NULL, which is only borrowed as shared.
        let search = required(unsafe { search.as_ref() }, "search")?;
        Ok(parlor_search::begun(search.portfolio()?.split(ways)?, search.settings, search.b0))
    })
}

/// Takes back a `part` that was split from it, or a copy of that, with its solutions and whatever it has not
/// done.
/// Errors: ARGUMENT, MEMORY, LIMIT. Threads: shared. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlor_search_merge(
    search: *mut parlor_search,
    part: *const parlor_search,
    error: Out<*mut parlor_error>,
) -> parlor_status {
    guard(error, || {
        // SAFETY: the caller passes handles or NULL, which are only borrowed as shared.
        let (search, part) =
            unsafe { (required(search.as_ref(), "search")?, required(part.as_ref(), "part")?) };
        search.portfolio()?.merge(part.portfolio()?)
    })
}

/// Frees `search`, and ends its threads. NULL does nothing. Threads: exclusive. Since 1.2.
#[unsafe(no_mangle)]
pub extern "C" fn parlor_search_free(search: Option<Box<parlor_search>>) {
    drop(search);
}
