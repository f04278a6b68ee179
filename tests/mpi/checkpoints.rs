//! A run in bands outlives its ranks.

use std::fs;

use crate::support::{life, root, scratch};
use crate::{mpirun, on_ranks, signal_a_rank};

const SOUP: &str = "--random --seed 1 --board 300x203";

fn generation_of(checkpoint: &[u8]) -> u64 {
    let heading = checkpoint.split(|&byte| byte == b'\n').next().unwrap();
    serde_json::from_slice::<serde_json::Value>(heading).unwrap()["generation"].as_u64().unwrap()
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
        let message = signal_a_rank(mpirun(3, &format!("{saving} -g 2^50")), &file, |_| true, signal);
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
    assert_eq!(on_ranks(2, &format!("-g 60 {saving}")).code, Some(2));
    assert!(fs::read(&file).unwrap() == saved);

    fs::write(&file, &saved[..saved.len() - 9]).unwrap();
    assert!(refusal("-g 60").contains("cut short"));
}

#[test]
#[ignore = "needs MPI"]
fn the_frozen_checkpoint_resumes() {
    let file = scratch().join("copy");
    fs::copy(root().join("tests/library/frozen/torus.checkpoint"), &file).unwrap();
    let expected = life("--random --seed 1 --board 70x30 --rule B36/S23 -g 100", "").ok();
    assert_eq!(on_ranks(2, &format!("-g 100 --checkpoint {}", file.display())).ok(), expected);
}
