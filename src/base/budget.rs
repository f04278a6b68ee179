//! How much memory a handle, and each part of it, may hold.

use std::path::Path;
use std::sync::OnceLock;
use std::{fmt, fs};

use crate::error::{Error, Kind, Result};

/// The bytes that some part of a handle may hold, out of the caller's limit for all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    bytes: usize,
    limit: usize,
}

impl Budget {
    pub const UNLIMITED: Self = Self::new(usize::MAX);

    pub const fn new(limit: usize) -> Self {
        Self { bytes: limit, limit }
    }

    pub fn bytes(self) -> usize {
        self.bytes
    }

    /// A part of `bytes`, under the same limit.
    pub fn part(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    /// What is left once `bytes` are spent.
    pub fn less(self, bytes: usize) -> Self {
        self.part(self.bytes.saturating_sub(bytes))
    }

    /// How many of the `wanted` threads fit, if each needs `bytes_each` and a stack. It is at least the caller's own.
    pub fn threads(self, wanted: usize, bytes_each: usize) -> usize {
        const STACK: usize = 256 << 10;
        // What the process takes beside any budget covers a few.
        const FREE_STACKS: usize = 8;
        let with_stacks = self.bytes.saturating_add(FREE_STACKS * STACK) / bytes_each.saturating_add(STACK);
        wanted.min(with_stacks).min(self.bytes / bytes_each.max(1)).max(1)
    }

    /// Fails unless `bytes` fit. `what` completes "... needs 3 GiB".
    pub fn check(self, bytes: u128, what: impl fmt::Display) -> Result<()> {
        if bytes <= self.bytes as u128 { Ok(()) } else { Err(self.refusal(bytes, &what)) }
    }

    #[cold]
    fn refusal(self, bytes: u128, what: &dyn fmt::Display) -> Error {
        let needed = Size(bytes);
        let limit = Size(self.limit as u128);
        let beside = if bytes <= self.limit as u128 { " beside what else the job holds" } else { "" };
        Self::advise(format!("{what} needs {needed} of memory{beside}, and {limit} is allowed"))
    }

    /// The error for something whose full size is not known.
    #[cold]
    pub fn exceeded(self, what: impl fmt::Display) -> Error {
        Self::advise(format!("{what} does not fit in {} of memory", Size(self.limit as u128)))
    }

    fn advise(cause: String) -> Error {
        Error::new(Kind::Memory, cause + "; raise the limit").with_option("memory")
    }
}

/// Half of the machine's memory, or of what the process's control groups allow.
impl Default for Budget {
    fn default() -> Self {
        // Asking reads several files, which would cost a small universe more than all else that it does.
        static AVAILABLE: OnceLock<u64> = OnceLock::new();
        let available = *AVAILABLE.get_or_init(|| machine_memory().min(group_limit(Path::new("/"))));
        Self::new(usize::try_from(available / 2).unwrap_or(usize::MAX / 2))
    }
}

#[allow(unsafe_code)] // A call into C.
fn machine_memory() -> u64 {
    // SAFETY: `sysconf` takes any name, and only reads.
    let [pages, page_size] =
        [libc::_SC_PHYS_PAGES, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    const WHERE_UNKNOWN: u64 = 4 << 30;
    u64::try_from(pages).map_or(WHERE_UNKNOWN, |pages| pages.saturating_mul(page_size as u64))
}

/// The least of the limits on the process's own control group and each above it, as a container or a batch job has.
fn group_limit(root: &Path) -> u64 {
    let number_in = |path: &Path| fs::read_to_string(path).ok()?.trim().parse().ok();
    let mut least = u64::MAX;
    // Each line is "number:controllers:group", where version 2 names no controllers.
    for line in fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default().lines() {
        let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let (mount, file) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes")
            }
            _ => continue,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        least = groups
            .filter_map(|group| number_in(&root.join(mount).join(group).join(file)))
            .fold(least, u64::min);
    }
    least
}

/// A number of bytes, shown as "1.5 GiB".
pub struct Size(pub u128);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let unit = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let amount = format!("{:.1}", self.0 as f64 / 1024f64.powi(unit as i32));
        write!(f, "{} {}", amount.trim_end_matches(".0"), UNITS[unit])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_gives_what_is_needed_and_the_callers_limit() {
        let error = Budget::new(100 << 20).check(3 << 29, "the board").unwrap_err();
        assert_eq!(
            error.message,
            "the board needs 1.5 GiB of memory, and 100 MiB is allowed; raise the limit"
        );
        let error = Budget::new(2 << 20).part(1 << 19).check(1 << 20, "the board").unwrap_err();
        assert!(
            error.message.contains("1 MiB of memory beside what else the job holds, and 2 MiB is allowed")
        );
    }

    #[test]
    fn a_small_budget_has_room_for_fewer_threads_but_always_for_one() {
        let threads = |bytes_each| Budget::new(20 << 20).threads(64, bytes_each);
        assert_eq!([0, 1 << 20, 8 << 20, usize::MAX].map(threads), [64, 17, 2, 1]);
    }

    #[test]
    fn the_machines_memory_is_what_linux_reports() {
        let total = fs::read_to_string("/proc/meminfo").unwrap();
        let kibibytes: u64 = total.split_whitespace().nth(1).unwrap().parse().unwrap();
        // In a container, that file may show the group's limit instead.
        assert!(machine_memory() >= kibibytes * 1000);
    }

    #[test]
    fn the_tightest_control_group_above_the_process_counts() {
        let root = std::env::temp_dir().join(format!("parlor-cgroups-{}", std::process::id()));
        let put = |path: &str, text: &str| {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), text).unwrap();
            group_limit(&root)
        };
        put("proc/self/cgroup", "4:cpu,memory:/old\n0::/slurm/job/step\n");
        put("sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
        assert_eq!(put("sys/fs/cgroup/other/memory.max", "10\n"), u64::MAX);
        assert_eq!(put("sys/fs/cgroup/memory.max", "7000\n"), 7000);
        assert_eq!(put("sys/fs/cgroup/slurm/job/memory.max", "5000\n"), 5000);
        assert_eq!(put("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "3000\n"), 3000);
        fs::remove_dir_all(root).unwrap();
    }
}
