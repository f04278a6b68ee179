//! Names and comments, kept to their own lines and harmless to a terminal.

use parlor_base::{Error, Kind, Result};
use parlor_pattern::{Description, Pattern};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::b0;
use super::output::Output;

/// Golly reads a very long line as several, so a longer comment is written in pieces of this many characters.
const MAX_LENGTH: usize = 2000;

/// The memory that a file's comments may take. Any more are left out, with a note.
pub const MAX_BYTES: usize = 1 << 20;

/// A caller's text as the comments that a file would give back.
pub fn comment_lines(text: &str) -> Result<Vec<String>> {
    if text.len() + text.lines().count() * size_of::<String>() > MAX_BYTES {
        return Err(Error::new(Kind::Limit, "the text is over 1 MiB, the limit for comments; shorten it"));
    }
    let lines = text.lines().map(|line| decode(line.as_bytes()));
    Ok(lines.filter(|line| b0::says_inverted(line.trim()).is_none()).collect())
}

/// Bytes that are not UTF-8 are taken as Latin-1, as in files from before Unicode.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    let chunks = bytes.utf8_chunks();
    chunks.flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| char::from(byte))))
}

pub fn decode(bytes: &[u8]) -> String {
    characters(bytes).map(harmless).collect::<String>().trim_end().to_string()
}

/// Control codes, line separators and overrides of direction become spaces.
fn harmless(character: char) -> char {
    use GeneralCategory::{Control, LineSeparator, ParagraphSeparator};
    let acts = matches!(character.general_category(), Control | LineSeparator | ParagraphSeparator)
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if acts { ' ' } else { character }
}

/// What starts the lines of the name, of the author, and of a comment.
pub type Tags = [&'static str; 3];

pub const RLE: Tags = ["#N ", "#O ", "#C "];
/// Life 1.06 and MCell.
pub const DESCRIBED: Tags = ["#D Name: ", "#D Author: ", "#D "];
pub const PLAINTEXT: Tags = ["!Name: ", "!Author: ", "!"];

/// `text` as lines that each start with `tag`. An empty text gives one.
fn lines<'a>(tag: &'a str, text: &'a str) -> impl Iterator<Item = String> + 'a {
    let mut characters = text.chars().map(harmless);
    (0..text.chars().count().div_ceil(MAX_LENGTH).max(1)).map(move |_| {
        let piece: String = characters.by_ref().take(MAX_LENGTH).collect();
        // The reader drops one space after a tag.
        let space = if piece.starts_with(' ') && !tag.ends_with(' ') { " " } else { "" };
        format!("{}\n", format!("{tag}{space}{piece}").trim_end())
    })
}

pub fn write(pattern: &Pattern, tags: Tags, output: &mut Output) -> Result<()> {
    let Description { name, author, comments } = &pattern.description;
    let name = name.iter().map(|name| (tags[0], name.as_str()));
    let author = author.iter().map(|author| (tags[1], author.as_str()));
    // Plaintext holds no rule, and so always the true cells.
    let mark = b0::missing_mark(pattern).filter(|_| tags != PLAINTEXT);
    let comments =
        mark.into_iter().chain(comments.iter().map(String::as_str)).map(|comment| (tags[2], comment));
    let mut all = name.chain(author).chain(comments).flat_map(|(tag, text)| lines(tag, text));
    all.try_for_each(|line| output.put(line.as_bytes()))
}
