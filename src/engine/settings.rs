//! How a universe runs.

use std::sync::OnceLock;

use parlor_base::{Budget, Error, Result};
use parlor_kernel::Simd;
use parlor_text::quote;

/// A bounded board or a tube has one engine, refuses only `StreamLife`, and skips cycles only under `Auto`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    #[default]
    Auto,
    Dense,
    Tiles,
    HashLife,
    StreamLife,
}

impl EngineChoice {
    pub fn parse(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "dense" => Ok(Self::Dense),
            "tiles" => Ok(Self::Tiles),
            "hashlife" => Ok(Self::HashLife),
            "streamlife" => Ok(Self::StreamLife),
            _ => Err(Error::argument(format!(
                "{} is no engine; use auto, dense, tiles, hashlife or streamlife",
                quote(name)
            ))),
        }
    }
}

/// How a universe runs. No setting changes a result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub engine: EngineChoice,
    /// The most threads to use, the caller's included; 0 for as many as there are cores.
    pub threads: usize,
    pub budget: Budget,
    pub simd: Simd,
}

impl Settings {
    /// `threads`, with the default resolved.
    pub fn thread_limit(&self) -> usize {
        const MOST: usize = 256;
        if self.threads == 0 { cores() } else { self.threads }.min(MOST)
    }

    /// The limit for threads that wait for each other, of which more than there are cores only get in the way.
    pub(crate) fn core_limit(&self) -> usize {
        if self.threads == 1 { 1 } else { self.thread_limit().min(cores()) }
    }

    /// The threads to use for work that would repay `useful` of them.
    pub(crate) fn threads_for(&self, useful: usize) -> usize {
        if useful < 2 { 1 } else { useful.min(self.thread_limit()) }
    }
}

fn cores() -> usize {
    // Asking takes several system calls, and the engines would ask at every pass.
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}
