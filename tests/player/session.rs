//! A program on a terminal of its own, and an emulator that shows what it has drawn.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::num::NonZeroU16;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::support::{open_terminal, program, root};

/// Reached only by a test that is failing, however slow the machine.
const PATIENCE: Duration = Duration::from_secs(40);

/// Live cells as (column, row).
pub type Live = BTreeSet<(usize, usize)>;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

/// The player, with arguments that hold no spaces.
pub fn player(arguments: &str) -> Command {
    let mut command = program("game_of_life");
    command.args(arguments.split_whitespace()).current_dir(root()).stdin(Stdio::null());
    command.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("TMUX").env_remove("STY");
    command
}

pub struct Session {
    child: Child,
    /// The end of the terminal that a user sits at, and the program's end.
    near: File,
    far: File,
    usual_modes: [libc::tcflag_t; 3],
    emulator: vt100::Parser,
    /// Every byte that the program has written.
    pub output: Vec<u8>,
}

impl Session {
    /// The player on a terminal just tall enough for the 80x25 board, once it has drawn a frame.
    pub fn play(arguments: &str) -> Self {
        Self::play_at(arguments, 80, 26)
    }

    pub fn play_at(arguments: &str, columns: u16, rows: u16) -> Self {
        let mut session = Self::start(&mut player(arguments), columns, rows);
        session.expect("gen ");
        session
    }

    pub fn start(command: &mut Command, columns: u16, rows: u16) -> Self {
        let (near, far) = open_terminal();
        set_size(&near, columns, rows);
        let take_terminal = || {
            // SAFETY: these are plain system calls. Signals that the test's runner ignores must reach the program.
            let failed = unsafe {
                for signal in
                    [libc::SIGINT, libc::SIGQUIT, libc::SIGHUP, libc::SIGTSTP, libc::SIGTTIN, libc::SIGTTOU]
                {
                    libc::signal(signal, libc::SIG_DFL);
                }
                libc::setsid() < 0 || libc::ioctl(1, libc::TIOCSCTTY as _, 0) < 0
            };
            if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
        };
        // SAFETY: between fork and exec, the closure only makes system calls.
        unsafe { command.pre_exec(take_terminal) };
        // No game may find or leave a recovery file among the user's own.
        if command.get_envs().all(|(name, _)| name != "XDG_STATE_HOME") {
            let test = std::thread::current().name().unwrap().replace("::", "-");
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("player-state").join(test);
            fs::remove_dir_all(&folder).ok();
            command.env("XDG_STATE_HOME", folder);
        }
        let usual_modes = modes(&far);
        let child =
            command.stdout(far.try_clone().unwrap()).stderr(far.try_clone().unwrap()).spawn().unwrap();
        Self {
            child,
            near,
            far,
            usual_modes,
            emulator: vt100::Parser::new(side(rows), side(columns), 0),
            output: Vec::new(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn rows(&self) -> Vec<String> {
        self.screen().rows(0, self.screen().size().1.get()).collect()
    }

    /// All the words on the screen, with one space after each, so that line breaks do not matter.
    pub fn words(&self) -> String {
        self.rows().join(" ").split_whitespace().flat_map(|word| [word, " "]).collect()
    }

    /// Where the screen shows `glyph`, above the status line.
    pub fn find(&self, glyph: char) -> Live {
        let rows = self.rows();
        let mut places = Live::new();
        for (y, row) in rows[..rows.len() - 1].iter().enumerate() {
            places.extend(row.chars().enumerate().filter(|cell| cell.1 == glyph).map(|(x, _)| (x, y)));
        }
        places
    }

    pub fn generation(&self) -> u128 {
        let words = self.words();
        words.rsplit_once("gen ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok()).unwrap_or(0)
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.near.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// A press and a release of the left button, at a place counted from 0.
    pub fn click(&mut self, column: usize, row: usize) -> &mut Self {
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(side(rows), side(columns));
        set_size(&self.near, columns, rows);
        self
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(self.id() as i32, signal) };
        self
    }

    /// Signals the job that has the terminal, which is one that the test's shell started.
    pub fn signal_job(&mut self, signal: i32) -> &mut Self {
        // SAFETY: the descriptor is open, and the group is checked to be one.
        unsafe {
            let job = libc::tcgetpgrp(self.near.as_raw_fd());
            assert!(job > 1 && libc::killpg(job, signal) == 0);
        }
        self
    }

    /// Reads what the program has written, or waits a moment. Returns whether there was anything.
    pub fn read(&mut self) -> bool {
        let mut waiting = libc::pollfd { fd: self.near.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        let mut bytes = [0; 1 << 16];
        // SAFETY: one descriptor is passed, and it is open.
        let is_ready = unsafe { libc::poll(&mut waiting, 1, 20) } > 0;
        let length = if is_ready { self.near.read(&mut bytes).unwrap_or(0) } else { 0 };
        self.emulator.process(&bytes[..length]);
        self.output.extend(&bytes[..length]);
        length > 0
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !holds(self) {
            let is_over = !self.read() && self.child.try_wait().unwrap().is_some() && !self.read();
            assert!(!is_over && began.elapsed() < PATIENCE, "never saw {what}:\n{}", self.rows().join("\n"));
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        self.until(&format!("{words:?}"), |session| session.words().contains(words))
    }

    #[track_caller]
    pub fn expect_no(&mut self, words: &str) -> &mut Self {
        self.until(&format!("the end of {words:?}"), |session| !session.words().contains(words))
    }

    #[track_caller]
    pub fn expect_cells(&mut self, cells: &Live) -> &mut Self {
        self.until("the right cells", |session| session.find('O') == *cells)
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        modes(&self.far) == self.usual_modes
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    /// Waits for the program to end, which must leave the terminal as it found it.
    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "it did not end:\n{}", self.rows().join("\n"));
            self.read();
        }
        while self.read() {}
        assert!(self.is_restored(), "the terminal was not restored");
        self.child.wait().unwrap()
    }

    /// Every test that plays ends here, so that valgrind has its say.
    #[track_caller]
    pub fn quit(&mut self, keys: &str) {
        assert_eq!(self.press(keys).end().code(), Some(0), "{}", self.rows().join("\n"));
    }

    /// Closes the user's end, as when a window is shut, and waits for the program to end.
    pub fn hang_up(&mut self) -> ExitStatus {
        self.near = File::open("/dev/null").unwrap();
        self.child.wait().unwrap()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn side(length: u16) -> NonZeroU16 {
    length.try_into().unwrap()
}

fn set_size(terminal: &File, columns: u16, rows: u16) {
    let size = libc::winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the request takes a `winsize`, which outlives the call.
    assert_eq!(unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCSWINSZ, &size) }, 0);
}

fn modes(terminal: &File) -> [libc::tcflag_t; 3] {
    // SAFETY: a `termios` of zeros is valid, and it outlives the call that fills it.
    let modes = unsafe {
        let mut modes = std::mem::zeroed();
        assert_eq!(libc::tcgetattr(terminal.as_raw_fd(), &mut modes), 0);
        modes
    };
    [modes.c_iflag, modes.c_oflag, modes.c_lflag]
}
