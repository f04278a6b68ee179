use super::*;

fn roster(file: &str, names: Option<&str>) -> Result<String> {
    let sheet =
        Entrants::read(file.as_bytes(), &ColumnChoice { names, ..ColumnChoice::default() }, Purpose::Roster)?;
    Ok(Vec::from_iter(sheet.entries.into_iter().map(|entry| entry.name)).join("|"))
}

fn answers(file: &str, choice: ColumnChoice) -> Result<String> {
    let entries = Entrants::read(file.as_bytes(), &choice, Purpose::Answers)?.entries;
    Ok(Vec::from_iter(entries.iter().map(|it| format!("{}={}{}", it.name, it.answer, it.time))).join("|"))
}

fn remedy(error: &Error) -> String {
    let remedy = error.remedy.as_ref();
    remedy.map_or(String::new(), |it| format!("{}={}", it.option, it.value.as_deref().unwrap_or_default()))
}

const FIVE: &str = "سارا احمدی\nعلی رضایی\nمینا کریمی\nحمید موسوی\nیلدا نوری\n";

#[test]
fn a_roster_gives_the_same_names_however_it_is_saved() {
    for file in [
        "Sara Ahmadi\nعلی",
        "\u{feff} Sara  Ahmadi \r\n\r\n# late\r\nعلی\u{200f}\r\n",
        "Participant\nSara Ahmadi\nعلی\n",
        "Name\n\"Sara Ahmadi\"\nعلی\n",
        "1. Sara Ahmadi <sara@example.org>\n2. علی\n",
        "1,Sara,Ahmadi,sara@example.org\n2,علی,,\n",
        "Yalda 1402;;\n;;\nE-mail;Full name;Table\ns@example.org;Sara Ahmadi;3\n;علی;4\n",
        "ردیف\tنام\tنام خانوادگي\n۱\tSara\tAhmadi\n۲\tعلی\n۳\n",
        "| name | city |\n|---|---|\n| Sara Ahmadi | Rasht |\n| علی | Yazd |\n",
        "Friday\n1,Sara Ahmadi\n2,علی\nTotal,2\n",
        "Nr,Vorname,Nachname\n1,Sara,Ahmadi\n2,علی\n",
        "name,role\nSara Ahmadi,student\nname,role\nعلی,student\n",
        r#"["Sara Ahmadi", "\u0639لی"]"#,
        r#"{"participants": ["Sara Ahmadi", "علی"]}"#,
        r#"[{"age": 9, "name": "Sara Ahmadi"}, {"name": "علی"}]"#,
    ] {
        assert_eq!(roster(file, None), Ok("Sara Ahmadi|علی".into()), "{file}");
    }
    for file in [
        "Student 1\n1042\na@example.org",
        "Group 1\nGroup 2",
        "Yalda\nAli\nSara\nAli 2",
        "یلدا دانش\nیلدا کامل\nAnn Last\nStudent",
    ] {
        assert_eq!(roster(file, None), Ok(file.replace('\n', "|")));
    }
}

#[test]
fn addresses_and_numbers_name_people_where_nothing_else_does() {
    assert_eq!(roster("E-mail\na@x.org\nb@x.org", None), Ok("a@x.org|b@x.org".into()));
    assert_eq!(roster("name,email\nSara,a@x.org\n,b@x.org", None), Ok("Sara|b@x.org".into()));
    assert_eq!(answers("1042,a\n1043,b", ColumnChoice::default()), Ok("1042=a|1043=b".into()));
}

#[test]
fn no_part_of_a_name_is_lost_whatever_its_label() {
    let names = FIVE.trim().replace('\n', "|");
    for header in [
        "اسم,فامیل",
        "نام,شهرت",
        "Name,Family",
        "نام کوچک,نام خانوادگی",
        "First,Last",
        "اسم,لقب",
        "Vorname,Name",
    ] {
        assert_eq!(
            roster(&format!("{header}\n{}", FIVE.replace(' ', ",")), None).unwrap(),
            names,
            "{header}"
        );
    }
}

#[test]
fn a_title_a_header_and_a_total_get_no_puzzle() {
    for (above, below) in [
        ("لیست شرکت کنندگان مسابقه یلدا\n", ""),
        ("Yalda Code 1402\n\nParticipants\n", "Total: 5\n"),
        ("شب یلدا\n", "۵ نفر\n"),
        ("مهمانی خانه مادربزرگ\nنام و نام\u{200c}خانوادگی\n", "جمع: ۵ نفر\n"),
        ("Anwesend:\n", "تعداد کل,5\n"),
    ] {
        let sheet = Entrants::read(
            format!("{above}{FIVE}{below}").as_bytes(),
            &ColumnChoice::default(),
            Purpose::Roster,
        );
        let notes = sheet.expect(above).notes;
        let read = "read 5 people from a list: 'سارا احمدی' is the first, and 'یلدا نوری' the last";
        assert_eq!(notes[notes.len() - 1].message, read, "{above}");
        assert!(notes[0].line == 1 && notes[0].message.contains("left out"), "{above}");
    }
}

#[test]
fn a_roster_in_doubt_is_refused_with_the_option_that_settles_it() {
    for (file, cause, line, setting) in [
        (format!("Teilnehmer\n{FIVE}"), "one word", 1, "1"),
        (format!("Unsere Gäste\n{FIVE}"), "alphabet", 1, "1"),
        (format!("امشب خانه مادربزرگ در رشت\n{FIVE}"), "so many words", 1, "1"),
        (format!("کلاس خانم احمدی\n{FIVE}"), "speaks of a list", 1, "1"),
        (format!("خانه مادربزرگ\n\n{FIVE}"), "empty line", 1, "1"),
        (format!("name\n{FIVE}حاضرین ۵\n"), "may be a total", 7, "1"),
        (format!("{FIVE}پایان\n"), "may be a total", 6, "1"),
        ("Vorname,Nachname\nSara,Ahmadi\n".into(), "a header or a person", 1, "1,2"),
        ("name,hobby\nSara Ahmadi,chess\n".into(), "column 2 ('hobby')", 0, "name"),
    ] {
        let error = roster(&file, None).unwrap_err();
        assert!(error.message.contains(cause) && error.line == line, "{file}: {error:?}");
        assert_eq!(remedy(&error), format!("roster_columns={setting}"));
        assert!(roster(&file, Some(setting)).is_ok(), "{file}");
    }
    assert!(roster("Ali\nMina\nname\nSara\n", None).unwrap_err().message.contains("above the header"));
}

#[test]
fn columns_are_chosen_by_label_or_by_number() {
    let file = "Vorname,Stadt,Nachname\nSara,Rasht,Ahmadi\n";
    assert_eq!(roster(file, Some("vorname, NACHNAME")), Ok("Sara Ahmadi".into()));
    assert_eq!(roster(file, Some("3,1")), Ok("Nachname Vorname|Ahmadi Sara".into()));
    for missing in ["0", "4", "Name", ""] {
        assert!(roster(file, Some(missing)).unwrap_err().message.contains("there is no column"), "{missing}");
    }
    let choice = ColumnChoice { names: Some("4"), answer: Some("A"), time: Some("end") };
    assert_eq!(answers("start,end,A,B\n9:00,9:05,x,Sara\n", choice), Ok("Sara=x9:05".into()));
}

#[test]
fn answers_keep_their_own_separators() {
    for file in [
        "Sara,\"a; b, c\"\nAli,\nMina,d؛ e\n",
        "name,answer\nSara,a; b, c\nAli\nMina,d؛ e\nTotal,3\n",
        "Score\tWhat did the virus hide?\tYour name\n1\ta; b, c\tSara\n0\t\tAli\n1\td؛ e\tMina\n",
        "Sara: a; b, c\nAli:\nMina:d؛ e\n",
        r#"[{"name": "Sara", "answer": "a; b, c"}, {"name": "Ali"}, {"answer": "d؛ e", "name": "Mina"}]"#,
    ] {
        let found = answers(file, ColumnChoice::default()).expect(file).replace(", ", ",");
        assert_eq!(found, "Sara=a; b,c|Ali=|Mina=d؛ e", "{file}");
    }
}

#[test]
fn times_are_found_by_their_label_or_by_themselves() {
    for file in [
        "اسم,فامیل,جواب,زمان\nSara,Ahmadi,a,1401/9/30 9:00\n",
        "Zeitstempel,Wer,Was\n1401/9/30 9:00,Sara Ahmadi,a\n",
        "1401/9/30 9:00,Sara Ahmadi,a\n",
        "date,time,name,answer\n1401/9/30,9:00,Sara Ahmadi,a\n",
    ] {
        assert_eq!(
            answers(file, ColumnChoice::default()),
            Ok("Sara Ahmadi=a1401/9/30 9:00".into()),
            "{file}"
        );
    }
}

#[test]
fn answers_that_could_be_misread_are_refused() {
    for (file, cause, line, option) in [
        ("name,answer\nSara,a\n,b\n", "no name", 3, ""),
        ("Sara,Ahmadi,a\n", "cannot tell", 0, "answer_column="),
        ("name,age,city\nSara,9,Yazd\n", "cannot tell", 0, "answer_column="),
        ("شب یلدا\n", "cannot tell", 0, "answer_column="),
        ("Sara: a\nb\nAli: c\n", "no name and colon", 2, ""),
        ("start time,end time,name,answer\n9:00,9:05,Sara,a\n", "hold times", 0, "time_column="),
        ("name,email,answer\nAli,a@x.org,a\nali,b@x.org,b\n", "two people", 3, "name_columns=name"),
        ("name,answer\nSara,\"a\n", "not closed", 2, ""),
        ("name,answer\n", "no names", 0, ""),
        (r#"{"Sara": "a", "Ali": "b"}"#, "an object for each", 1, ""),
    ] {
        let error = answers(file, ColumnChoice::default()).expect_err(file);
        assert!(error.message.contains(cause) && error.line == line, "{file}: {error:?}");
        assert_eq!(remedy(&error), option, "{file}");
    }
}

proptest::proptest! {
    #![proptest_config(parlor_seeded::seeded(1000))]

    #[test]
    fn any_sheet_gives_people_or_an_error(file in "(name|time|answer|Total|نام|9:05|a@b.c|[1aé:#{}\\[\\]\"\n\n ,,;/]){0,20}") {
        for purpose in [Purpose::Roster, Purpose::Answers] {
            if let Ok(sheet) = Entrants::read(file.as_bytes(), &ColumnChoice::default(), purpose) {
                proptest::prop_assert!(!sheet.entries.is_empty() && sheet.entries.iter().all(|it| !it.name.is_empty()));
            }
        }
    }
}
