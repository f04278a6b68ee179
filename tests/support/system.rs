//! Terminals and resource limits for the programs under test.

use std::fs::File;
use std::os::fd::FromRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::{ffi, io};

use super::root;

/// A pseudo-terminal: the end that a test reads and types at, and the end that a program gets.
pub fn open_terminal() -> (File, File) {
    static NAMING: Mutex<()> = Mutex::new(());
    let _turn = NAMING.lock();
    // SAFETY: the descriptor is new and checked, and the lock guards ptsname's one buffer.
    let (screen, name) = unsafe {
        let screen = libc::posix_openpt(libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC);
        assert!(screen >= 0 && libc::grantpt(screen) == 0 && libc::unlockpt(screen) == 0);
        (File::from_raw_fd(screen), ffi::CStr::from_ptr(libc::ptsname(screen)).to_str().unwrap())
    };
    (screen, File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open(name).unwrap())
}

/// A cap on what a program may use, as `ulimit` sets.
#[derive(Clone, Copy)]
pub enum Cap {
    Mebibytes(u64),
    ProcessorSeconds(u64),
    FileBytes(u64),
}

/// A command for a built program, run at the root under `caps`. It is never under valgrind, which cannot
/// live within them.
pub fn capped(path: impl AsRef<Path>, caps: &[Cap]) -> Command {
    let (mut command, caps) = (Command::new(root().join(path)), caps.to_vec());
    let set = |cap: &Cap| {
        let (resource, most) = match *cap {
            Cap::Mebibytes(mebibytes) => (libc::RLIMIT_AS, mebibytes << 20),
            Cap::ProcessorSeconds(seconds) => (libc::RLIMIT_CPU, seconds),
            Cap::FileBytes(bytes) => (libc::RLIMIT_FSIZE, bytes),
        };
        // SAFETY: the limit outlives the call.
        match unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    };
    // SAFETY: between fork and exec, the closure only makes system calls.
    unsafe { command.current_dir(root()).pre_exec(move || caps.iter().try_for_each(set)) };
    command
}
