//! Names and comments, kept to their own lines and harmless to a terminal.

use parlor_base::Result;
use parlor_pattern::Description;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::output::Output;

/// Golly reads a very long line as several, so a longer comment is written in pieces of this many characters.
const MAX_LENGTH: usize = 2000;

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

/// `text` as lines that each start with `tag`. An empty text gives one.
pub fn lines<'a>(tag: &'a str, text: &'a str) -> impl Iterator<Item = String> + 'a {
    let mut characters = text.chars().map(harmless);
    (0..text.chars().count().div_ceil(MAX_LENGTH).max(1)).map(move |_| {
        let piece: String = characters.by_ref().take(MAX_LENGTH).collect();
        format!("{}\n", format!("{tag} {piece}").trim_end())
    })
}

/// Writes the `#N`, `#O` and `#C` lines of RLE and macrocell files.
pub fn write(description: &Description, output: &mut Output) -> Result<()> {
    let name = description.name.iter().map(|name| ("#N", name));
    let author = description.author.iter().map(|author| ("#O", author));
    let comments = description.comments.iter().map(|comment| ("#C", comment));
    let mut all = name.chain(author).chain(comments).flat_map(|(tag, text)| lines(tag, text));
    all.try_for_each(|line| output.put(line.as_bytes()))
}
