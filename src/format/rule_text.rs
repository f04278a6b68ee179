//! A rule file within a pattern file.
//!
//! In RLE it follows the `!`, as in Golly. The cells cannot be read without their rule, so the reader looks ahead for
//! it. The other formats have no place for one, so there it comes first, as comments that start with `#@`.

use std::ops::Range;

use memchr::memmem;
use parlor_base::{Budget, Error, Result};
use parlor_pattern::rule::{Rule, RuleTree};
use parlor_text::place_past;

use super::draft::after;
use super::input::{Input, Line};
use super::output::Output;
use super::{Format, rle};

/// How far to look for a rule that would only replace one that is built in.
const NEAR: usize = 64 << 20;

/// What reading a rule file may take in memory, for each of its bytes.
const MEMORY_PER_BYTE: u128 = 20;

/// Refuses a rule file of so many bytes if it might not be read within `budget`. A small one counts with the program.
pub fn check_size(bytes: u64, budget: Budget) -> Result<()> {
    if bytes < 1 << 17 { Ok(()) } else { budget.check(MEMORY_PER_BYTE * u128::from(bytes), "the rule file") }
}

/// Tells a large table what it may spend on getting faster.
pub fn allow_memory(rule: &Rule, budget: Budget) {
    if let Rule::Tree(tree) = rule {
        tree.matcher.iter().for_each(|matcher| matcher.allow(budget));
    }
}

#[derive(Default)]
pub struct RuleText {
    text: Vec<u8>,
    /// Its lines in the pattern's file.
    pub lines: Range<u64>,
}

/// The name on an `@RULE` line.
pub fn name_on(line: &[u8]) -> Option<&[u8]> {
    let rest = after(line, "@RULE").filter(|rest| rest.first().is_some_and(u8::is_ascii_whitespace))?;
    Some(rest.split(|&byte| byte == b'#').next()?.trim_ascii())
}

impl RuleText {
    /// Adds its next line, less any marks before it.
    pub fn push(&mut self, line: Line, budget: Budget) -> Result<()> {
        check_size((self.text.len() + line.text.len()) as u64, budget)?;
        if self.text.is_empty() {
            self.lines = line.number..line.number;
        }
        self.text.try_reserve(line.text.len() + 1)?;
        self.text.extend(line.text.iter().chain(b"\n"));
        self.lines.end += 1;
        Ok(())
    }

    /// The rule of this name, if the text defines it.
    pub fn rule(&self, name: &str) -> Result<Option<Rule>> {
        let own = Line::all(&self.text, 1).next().and_then(|line| name_on(line.text));
        if !own.is_some_and(|own| own.eq_ignore_ascii_case(name.as_bytes())) {
            return Ok(None);
        }
        Rule::from_pattern_file(name, &self.text).map_err(|error| {
            let line = self.lines.start + error.line.saturating_sub(1);
            Error::new(error.kind, format!("in the file's own @RULE: {error}")).at(line, 1)
        })
    }

    /// Finds the rule of this name in the rest of an RLE file, and consumes nothing.
    pub fn ahead(input: &mut Input, name: &[u8]) -> Result<Self> {
        let budget = input.allowance().budget;
        let near = NEAR.min(budget.bytes() / 8);
        let goes_on = input.peek(near)?.len() >= near && Rule::parse(&String::from_utf8_lossy(name)).is_err();
        let reach = if goes_on { (8 * NEAR).min(budget.bytes() / 2) } else { near };
        let place = input.place();
        let rest = input.peek(reach)?;
        let start = memmem::find_iter(&rest[..reach.min(rest.len())], "@RULE").find_map(|at| {
            // Only a forum's marks may stand before it.
            let start = at - rest[..at].iter().rev().take(80).position(|&byte| byte == b'\n')?;
            let line = Line::all(&rest[start..rest.len().min(at + 1024)], 0).next()?;
            name_on(rle::unwrapped(line.text))?.eq_ignore_ascii_case(name).then_some(start)
        });
        let mut rule = Self::default();
        let Some(start) = start else { return Ok(rule) };
        let rest = input.peek(start + 2 * NEAR)?;
        let lines = Line::all(&rest[start..], place_past(place, &rest[..start]).0);
        // Its last lines are the pattern's if they are comments or a script.
        let mut whole = (0, 0);
        for (index, line) in lines.enumerate() {
            let (text, is_closed) = rle::before_closing_tag(line.text);
            if index > 0 && name_on(text).is_some() {
                break;
            }
            rule.push(Line { text, ..line }, budget)?;
            if !(text.is_empty() || text.starts_with(b"#C ") || text.starts_with(b"[[")) {
                whole = (rule.text.len(), rule.lines.end);
            }
            if is_closed {
                break;
            }
        }
        rule.text.truncate(whole.0);
        rule.lines.end = whole.1;
        Ok(rule)
    }
}

/// The rule file that goes into a file of this format, if the format holds rules at all.
pub fn to_write(rule: &Rule, format: Format) -> Option<&str> {
    let Rule::Tree(tree) = rule else { return None };
    let is_asked = matches!(format, Format::RleWithRule | Format::MacrocellWithRule);
    tree.file.as_deref().filter(|_| tree.came_with_pattern || is_asked || names_another_rule(tree))
}

/// Whether the rule's name would run as another of LifeViewer's where its file is missing.
fn names_another_rule(tree: &RuleTree) -> bool {
    let Ok(other) = Rule::parse_named(&tree.name, true, &mut |_| Ok(None)) else { return false };
    let next = |block: usize| tree.next(std::array::from_fn(|cell| (block >> cell & 1) as u8)) == 1;
    !other
        .rule
        .life_like()
        .is_some_and(|other| tree.states == 2 && (0..512).all(|block| other.next(block) == next(block)))
}

/// In RLE, call it after the cells, and otherwise before the line that names the rule.
pub fn write(rule: &Rule, format: Format, output: &mut Output) -> Result<()> {
    let Some(file) = to_write(rule, format) else { return Ok(()) };
    let (gap, tag) =
        if matches!(format, Format::Rle | Format::RleWithRule) { ("\n", "") } else { ("", "#@ ") };
    output.put(gap.as_bytes())?;
    file.split_inclusive('\n').flat_map(|line| [tag, line]).try_for_each(|piece| output.put(piece.as_bytes()))
}
