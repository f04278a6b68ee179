//! Timing whole processes, and printing the results as Markdown.

use std::borrow::BorrowMut;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{io, mem};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A path for a file that the benchmark makes.
pub fn scratch(name: &str) -> PathBuf {
    let folder = root().join("build/bench");
    fs::create_dir_all(&folder).expect("build/bench can be made");
    folder.join(name)
}

pub struct Sample {
    pub seconds: f64,
    pub peak_mb: f64,
    pub stdout: String,
}

impl Sample {
    /// As "seconds (megabytes)".
    pub fn cost(&self) -> String {
        format!("{} ({:.0})", figure(self.seconds), self.peak_mb)
    }
}

/// Runs `command` once. `None` if it fails.
pub fn try_once(command: &mut Command) -> Option<Sample> {
    let output = scratch("stdout");
    command.stdin(Stdio::null()).stdout(File::create(&output).ok()?).stderr(Stdio::null());
    let start = Instant::now();
    let id = command.spawn().ok()?.id();
    // SAFETY: all zeros is a valid `rusage`, and `wait4` writes only to its two outputs.
    let (status, usage) = unsafe {
        let mut status = -1;
        let mut usage = mem::zeroed::<libc::rusage>();
        libc::wait4(id as libc::pid_t, &mut status, 0, &mut usage);
        (status, usage)
    };
    let seconds = start.elapsed().as_secs_f64();
    let peak_mb = usage.ru_maxrss as f64 / 1024.0;
    let stdout = String::from_utf8_lossy(&fs::read(output).ok()?).into_owned();
    (status == 0).then_some(Sample { seconds, peak_mb, stdout })
}

pub fn once(command: &mut Command) -> Sample {
    try_once(command).unwrap_or_else(|| panic!("{command:?} failed"))
}

/// Makes `command` fail if it is still running after `seconds`.
pub fn with_time_limit(mut command: Command, seconds: f64) -> Command {
    let it_value = libc::timeval { tv_sec: seconds as _, tv_usec: (seconds.fract() * 1e6) as _ };
    let timer = libc::itimerval { it_value, it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 } };
    // SAFETY: between fork and exec, this makes one system call and allocates nothing.
    unsafe {
        command.pre_exec(move || match libc::setitimer(libc::ITIMER_REAL, &timer, std::ptr::null_mut()) {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        });
    }
    command
}

/// Each contender's fastest of 3 to 15 samples, or of fewer if they are very slow. They are taken in turns,
/// since a shared machine's speed drifts.
pub fn all_in_turns(contenders: usize, sample: &mut dyn FnMut(usize) -> Sample) -> Vec<Sample> {
    let start = Instant::now();
    let mut best: Vec<_> = (0..contenders).map(&mut *sample).collect();
    let has_time = |round: &u32| start.elapsed().as_secs() < if *round < 3 { 40 } else { 12 };
    for _ in (1..15).take_while(has_time) {
        for (index, best) in best.iter_mut().enumerate() {
            let next = sample(index);
            if next.seconds < best.seconds {
                *best = next;
            }
        }
    }
    best
}

pub fn in_turns<const N: usize>(mut sample: impl FnMut(usize) -> Sample) -> [Sample; N] {
    all_in_turns(N, &mut sample).try_into().ok().expect("there is one for each")
}

pub fn best<const N: usize>(mut commands: [impl BorrowMut<Command>; N]) -> [Sample; N] {
    in_turns(|index| once(commands[index].borrow_mut()))
}

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// Three significant figures.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

pub fn times(ratio: f64) -> String {
    format!("{}x", figure(ratio))
}
