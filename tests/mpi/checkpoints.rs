//! A run in bands outlives its ranks.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::support::{GUN, Run, life, root, run, scratch};
use crate::{EndlessJob, mpirun, on_ranks};

const SOUP: &str = "--random --seed 1 --board 300x203";

fn generation_of(checkpoint: &[u8]) -> u64 {
    let heading = checkpoint.split(|&byte| byte == b'\n').next().unwrap();
    serde_json::from_slice::<serde_json::Value>(heading).unwrap()["generation"].as_u64().unwrap()
}

fn in_folder(folder: &Path, ranks: usize, arguments: &str, input: &str) -> Run {
    run(mpirun(ranks, arguments).current_dir(folder), input)
}

#[test]
#[ignore = "needs MPI"]
fn a_checkpoint_is_the_same_from_any_ranks_and_resumes_on_others() {
    let folder = scratch();
    let (one, other) = (folder.join("one"), folder.join("other"));
    on_ranks(2, &format!("{SOUP} -g 50 --checkpoint {}", one.display())).ok();
    on_ranks(5, &format!("{SOUP} -g 50 --checkpoint {}", other.display())).ok();
    assert!(fs::read(&one).unwrap() == fs::read(&other).unwrap());

    let resumed = on_ranks(3, &format!("{SOUP} -g 120 --checkpoint {}", one.display()));
    assert!(resumed.stderr.contains("resuming at generation 50"), "{resumed:?}");
    let expected = life(&format!("{SOUP} -g 120"), "").ok();
    assert_eq!(resumed.ok(), expected);
    assert_eq!(on_ranks(1, &format!("-g 120 --checkpoint {}", other.display())).ok(), expected);
}

#[test]
#[ignore = "needs MPI"]
fn a_rank_that_is_killed_or_stopped_loses_only_the_work_since_the_checkpoint() {
    for signal in [libc::SIGKILL, libc::SIGTERM] {
        let file = scratch().join("run.checkpoint");
        let saving = format!("{SOUP} --checkpoint {} --save-every 1", file.display());
        let job = EndlessJob::start(mpirun(3, &format!("{saving} -g 2^50")), &file, |_| true);
        let rival = on_ranks(1, &format!("{saving} -g 1"));
        let message = job.signal_a_rank(signal);
        assert!(rival.refused().contains("another run is using this file"));
        let saved = generation_of(&fs::read(&file).unwrap());
        assert!(saved > 0);
        assert_eq!(message.contains(&format!("stopped at generation {saved};")), signal == libc::SIGTERM);
        let goal = format!("-g {}", saved + 45);
        assert_eq!(on_ranks(2, &format!("{saving} {goal}")).ok(), life(&format!("{SOUP} {goal}"), "").ok());
    }
}

#[test]
#[ignore = "needs MPI"]
fn a_checkpoint_is_never_mistaken_or_spoiled() {
    let file = scratch().join("run.checkpoint");
    let saving = format!("--checkpoint {} --info", file.display());
    on_ranks(2, &format!("{SOUP} -g 50 {saving}")).ok();
    let saved = fs::read(&file).unwrap();
    let refusal = |arguments: &str| on_ranks(2, &format!("{arguments} {saving}")).refused();
    assert!(refusal("--random --seed 2 --board 300x203 -g 60").contains("another run"));
    assert!(refusal("-g 40").contains("past that generation"));

    // The new one cannot be written, since a folder has its name.
    fs::create_dir(file.with_extension("checkpoint.part")).unwrap();
    assert!(refusal("-g 2^50").contains("run.checkpoint.part"));
    assert!(fs::read(&file).unwrap() == saved);
    fs::remove_dir(file.with_extension("checkpoint.part")).unwrap();

    fs::write(&file, &saved[..saved.len() - 9]).unwrap();
    assert!(refusal("-g 60").contains("cut short"));
}

#[test]
#[ignore = "needs MPI"]
fn the_frozen_checkpoint_of_version_1_resumes() {
    let file = scratch().join("copy");
    fs::copy(root().join("tests/library/frozen/torus.checkpoint"), &file).unwrap();
    let expected = life("--random --seed 1 --board 70x30 --rule B36/S23 -g 100", "").ok();
    assert_eq!(on_ranks(2, &format!("-g 100 --checkpoint {}", file.display())).ok(), expected);
}

#[test]
#[ignore = "needs MPI"]
fn a_checkpoint_knows_its_start_by_its_content() {
    let folder = scratch();
    let resume = |ranks, start: &str, input: &str| {
        in_folder(&folder, ranks, &format!("{start} --board 90x61 -g 30 --checkpoint run"), input)
    };
    let expected = resume(2, "", GUN).ok();
    fs::write(folder.join("copy.rle"), GUN).unwrap();
    assert_eq!(resume(3, "copy.rle", "").ok(), expected);
    assert_eq!(resume(1, "", GUN).ok(), expected);
    for other in [GUN.replace("24bo", "23bo"), GUN.replace("y = 9", "y = 9, rule = B36/S23")] {
        assert!(resume(2, "", &other).refused().contains("another run"), "{other}");
    }
}

#[test]
#[ignore = "needs MPI"]
fn a_checkpoint_may_be_a_link_and_have_colons_in_its_path() {
    let folder = scratch();
    let target = folder.join("at 12:00/run:1");
    fs::create_dir(target.parent().unwrap()).unwrap();
    symlink("at 12:00/run:1", folder.join("link")).unwrap();
    let run_to = |generation| {
        let mut job = mpirun(2, &format!("{SOUP} -g {generation} --info --checkpoint link"));
        // MPICH has only ROMIO.
        run(job.current_dir(&folder).env("OMPI_MCA_io", "^ompio"), "").ok();
        assert_eq!(generation_of(&fs::read(&target).unwrap()), generation);
    };
    run_to(5);
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    run_to(9);
    assert!(folder.join("link").is_symlink());
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(target.parent().unwrap()).unwrap().count(), 1);
}

#[test]
#[ignore = "needs MPI"]
fn a_folder_that_the_ranks_do_not_share_is_refused_before_the_run() {
    let folder = scratch();
    fs::create_dir(folder.join("elsewhere")).unwrap();
    let arguments = format!("{SOUP} -g 2^50 --checkpoint run");
    let mut job = mpirun(1, &arguments);
    job.args([":", "-n", "1", "-wdir"]).arg(folder.join("elsewhere")).arg(root().join("life_mpi"));
    let message = run(job.args(arguments.split(' ')).current_dir(&folder), "").refused();
    assert!(message.contains("every machine can reach"), "{message}");
}

#[test]
#[ignore = "needs MPI"]
fn the_frozen_checkpoint_of_version_2_knows_its_pattern() {
    let folder = scratch();
    fs::copy(root().join("tests/library/frozen/gun.checkpoint"), folder.join("copy")).unwrap();
    let resumed = in_folder(&folder, 2, "--board 70x30 -g 100 --checkpoint copy", GUN);
    assert!(resumed.stderr.contains("resuming at generation 40"), "{resumed:?}");
    assert_eq!(resumed.ok(), life("--board 70x30 -g 100", GUN).ok());
}
