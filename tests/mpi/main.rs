//! `life_mpi` against `game_of_life`. It is built by `make mpi`, and run by `mpirun`, or by what `MPIRUN` names.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod bands;
mod checkpoints;
mod finding;
mod soups;

use std::fs;
use std::iter::successors;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use support::{Run, life, root, run};

/// Any number of ranks may share the cores, and all their messages stay on this machine. Both Open MPI and MPICH
/// take the first.
const SETTINGS: [(&str, &str); 10] = [
    ("MPIEXEC_TIMEOUT", "300"),
    ("UCX_TLS", "self,sm"),
    ("OMPI_MCA_orte_execute_quiet", "1"),
    ("OMPI_ALLOW_RUN_AS_ROOT", "1"),
    ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
    ("OMPI_MCA_rmaps_base_oversubscribe", "1"),
    ("OMPI_MCA_mpi_yield_when_idle", "1"),
    ("OMPI_MCA_oob_tcp_if_include", "lo"),
    ("OMPI_MCA_pml", "ob1"),
    ("OMPI_MCA_btl", "self,vader"),
];

/// `life_mpi` at the root, with arguments that spaces separate.
fn mpirun(ranks: usize, arguments: &str) -> Command {
    assert!(root().join("life_mpi").exists(), "life_mpi is not built; use `make test-all`");
    let mut command = Command::new(std::env::var_os("MPIRUN").unwrap_or("mpirun".into()));
    command.envs(SETTINGS).current_dir(root());
    command.args(["-n", &ranks.to_string()]).arg(root().join("life_mpi"));
    command.args(arguments.split_whitespace());
    command
}

fn on_ranks(ranks: usize, arguments: &str) -> Run {
    run(&mut mpirun(ranks, arguments), "")
}

/// Also checks that the job was shared, and not left to rank 0.
#[track_caller]
fn assert_shared_alike(ranks: usize, arguments: &str, input: &str) {
    let (shared, alone) = (run(&mut mpirun(ranks, arguments), input), life(arguments, input));
    assert!(!shared.stderr.contains("alone"), "{arguments}: {}", shared.stderr);
    assert_eq!(shared.ok(), alone.ok(), "{arguments} on {ranks}");
}

/// A job that would not end by itself.
struct EndlessJob(Child);

impl EndlessJob {
    /// Returns once it has saved work to `file`.
    fn start(mut job: Command, file: &Path, has_work: impl Fn(&[u8]) -> bool) -> Self {
        let mut job = job.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        while !fs::read(file).is_ok_and(|saved| has_work(&saved)) {
            assert!(job.try_wait().unwrap().is_none(), "{:?}", job.wait_with_output());
            std::thread::sleep(Duration::from_millis(20));
        }
        Self(job)
    }

    /// Sends `signal` to one of its ranks, and gives its messages once it has ended.
    fn signal_a_rank(self, signal: i32) -> String {
        let stat = |id: i32| fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
        let parent = |&id: &i32| stat(id).split(' ').nth(3)?.parse().ok();
        let is_rank = |&id: &i32| {
            stat(id).contains("(life_mpi)") && successors(Some(id), parent).any(|id| id == self.0.id() as i32)
        };
        let ids =
            fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        // SAFETY: the rank descends from this test's job, which does not end by itself.
        unsafe { libc::kill(ids.filter(is_rank).max().unwrap(), signal) };
        let output = self.0.wait_with_output().unwrap();
        assert!(!output.status.success());
        String::from_utf8_lossy(&output.stderr).into()
    }
}

#[test]
#[ignore = "needs MPI"]
fn a_mistake_is_reported_once() {
    for (arguments, cause) in [
        ("--bogus", "unknown option"),
        ("missing.rle -g 1", "no such file"),
        ("--random --board 64x64 --rule nonsense -g 1", "is unknown"),
        ("--random --board 9000x9000 --memory 1M -g 1", "--memory"),
        ("--census --soup k --symmetry C9 --soups 9", "not a symmetry"),
        ("patterns/gun.txt", "no player"),
    ] {
        let message = on_ranks(3, arguments).refused();
        assert_eq!(message.matches(cause).count(), 1, "{arguments}: {message}");
    }
}

#[test]
#[ignore = "needs MPI"]
fn a_job_that_cannot_be_shared_is_run_alone() {
    for (arguments, input) in [
        ("-g 2^70 --info", "bo$2bo$3o!"),
        ("--random --seed 1 --board K40*,30 -g 9", ""),
        ("--random --seed 1 --board 40x30 --rule 345/2/4 -g 9", ""),
        ("--random --seed 1 --board 40x2 -g 9", ""),
        ("patterns/gun.txt -g 2^40", ""),
        ("--census --soups-from -", "3o!\n2o$2o!\n"),
    ] {
        let shared = run(&mut mpirun(3, arguments), input);
        assert!(shared.stderr.contains("rank 0 runs it alone"), "{shared:?}");
        assert_eq!(shared.ok(), life(arguments, input).ok(), "{arguments}");
    }
}

#[test]
#[ignore = "needs Open MPI, iproute2 and leave to make namespaces"]
fn two_hosts_agree_over_tcp() {
    for arguments in ["--random --seed 1 --board 3000x203 -g 100", "--census --soup k_tcp --soups 300"] {
        let mut hosts = Command::new("unshare");
        hosts.envs(SETTINGS).current_dir(root());
        hosts.args(["--map-root-user", "--net", "--mount", "sh", "tests/mpi/two_hosts.sh", "./life_mpi"]);
        assert_eq!(run(hosts.args(arguments.split(' ')), "").ok(), life(arguments, "").ok());
    }
}
