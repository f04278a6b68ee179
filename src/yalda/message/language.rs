//! What a message says to a contestant. It tells how the puzzle was made, and names no program that solves it.

use parlor_base::{Error, Result};
use parlor_text::quote;

use crate::Text;

const ENGLISH_GUIDE: &str = "\
To find the verse, undo the shuffles, last first. Each line of
the log is one shuffle: new[k] = old[line[k]]. In the text, ␣
is a space, [U+002A] is the character with that code, and line
breaks do not count.";

/// The formula has a line of its own, where it runs from left to right.
const PERSIAN_GUIDE: &str = "\
برای یافتن بیت، جابه\u{200c}جایی\u{200c}ها را از آخر به اول برگردانید.
هر خط از بخش log یک جابه\u{200c}جایی است:
new[k] = old[line[k]]
در بخش text، نشانه ␣ یک فاصله است و شکستن خط به حساب نمی\u{200c}آید.
هر کد در کروشه، مانند [U+002A]، یک نویسه با همان کد است.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    English,
    Persian,
}

impl Language {
    /// With no `name`, it is Persian if most of the verse's letters are of that alphabet.
    pub fn choose(name: Option<&str>, verse: &Text) -> Result<Self> {
        let letters = || verse.0.iter().filter(|each| each.is_alphabetic());
        let persian =
            letters().filter(|each| matches!(each, '\u{600}'..='\u{6ff}' | '\u{fb50}'..='\u{fefc}'));
        match name.map(str::to_lowercase).as_deref() {
            None if 2 * persian.count() > letters().count() => Ok(Self::Persian),
            None | Some("en" | "english") => Ok(Self::English),
            Some("fa" | "persian" | "farsi") => Ok(Self::Persian),
            Some(other) => {
                Err(Error::argument(format!("there are no messages in {}; use fa or en", quote(other))))
            }
        }
    }

    /// What comes before the contestant's name.
    pub(crate) fn greeting(self) -> &'static str {
        self.either("For", "برای")
    }

    pub(super) fn guide(self) -> &'static str {
        self.either(ENGLISH_GUIDE, PERSIAN_GUIDE)
    }

    pub(super) fn log_is_beside(self) -> &'static str {
        self.either(
            "It is in the file that comes with this message:",
            "در فایلی است که همراه این پیام آمده است:",
        )
    }

    fn either(self, english: &'static str, persian: &'static str) -> &'static str {
        if self == Self::English { english } else { persian }
    }
}
