//! The public puzzles: the contest's own, and verses saved in the ways that participants save them.

use std::fs;

use crate::support::{corpus, program, run};

#[test]
#[ignore = "needs the public test files"]
fn each_public_puzzle_gives_its_answer_or_its_refusal() {
    let cases =
        Vec::from_iter(fs::read_dir(corpus().join("yalda")).unwrap().map(|entry| entry.unwrap().path()));
    assert!(cases.len() >= 31);
    for case in cases {
        println!("{}", case.display());
        let decoded = run(program("yalda").current_dir(&case).args(["decode", "log.txt", "text.txt"]), "");
        if let Ok(answer) = fs::read_to_string(case.join("answer.txt")) {
            assert_eq!(decoded.ok(), answer);
        } else {
            let (message, wanted) = (decoded.refused(), fs::read_to_string(case.join("message-has.txt")));
            assert!(wanted.unwrap().lines().all(|words| message.contains(words)), "{message}");
        }
    }
}
