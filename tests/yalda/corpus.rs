//! The public puzzles: the contest's own, and verses saved in the ways that participants save them.

use std::fs;

use crate::support::{corpus, program, run, scratch};

#[test]
#[ignore = "needs ../shared"]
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

/// Whether what a command of `contest.tsv` printed is the right result, which that table gives in words.
fn is_right(file: &str, printed: &str) -> bool {
    let files = Vec::from_iter(printed.lines().filter(|line| line.starts_with("f/")));
    let has = |words: &str| printed.contains(words);
    match file {
        "answers.csv" => {
            has("read 9 people") && has("7 of 9 correct") && has("correct  2022/12/20 10:06  2 answers")
        }
        "answers-surname.csv" => {
            has("1 of 2 correct") && has("علی رضایی  correct") && has("علی نوری   wrong")
        }
        "roster-firstname.csv" => files == ["f/سارا_احمدی.txt", "f/علی_رضایی.txt"],
        "roster-surname.csv" | "roster-title.csv" | "roster-total.csv" => {
            files.len() == 30 && [files[0], files[29]] == ["f/سارا_احمدی.txt", "f/علی_نوری.txt"]
        }
        "cards-two-players.txt" => has("winner: Sara, tied with Ali"),
        "cards-numbered.csv" => has("add the header 'hand,cards'") && !has("best hand"),
        "cards-long.csv" => has("\n1     5 6 7 ") && has("\n2     7 7 7 ") && has("\n\nbest hand: 2 "),
        "cards-range.txt" => has("cards-range.txt:2:1: there is no card '56'") && !has("best hand"),
        _ => panic!("say what is right for {file}"),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_public_contest_and_evening_has_its_fair_result() {
    let table = fs::read_to_string(corpus().join("contest.tsv")).unwrap();
    assert!(table.lines().count() > 10);
    for (command, result) in table.lines().skip(1).map(|row| row.split_once('\t').unwrap()) {
        let (words, folder) = (Vec::from_iter(command.split(' ')), scratch());
        let inputs = Vec::from_iter(words.iter().filter(|word| word.contains('.')));
        for input in &inputs {
            fs::copy(corpus().join("contest").join(input), folder.join(input)).unwrap();
        }
        let ran = run(program(words[0]).current_dir(&folder).args(&words[1..]), "");
        let file = inputs.iter().find(|input| ***input != "verse.txt").unwrap();
        assert!(is_right(file, &format!("{}{}", ran.stdout, ran.stderr)), "{command}: {result}\n{ran:?}");
    }
}
