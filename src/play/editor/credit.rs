//! How names, authors and comments follow the cells.

use parlor_pattern::Description;
use rustc_hash::FxHashSet;

/// The description of a `whole` once `part` is in it: the part's author and comments join its comments. A bare name,
/// such as "glider", credits nobody, and is left out.
pub(super) fn joined(whole: &Description, part: &Description) -> Description {
    let is_same = part.author == whole.author && (part.name.is_none() || part.name == whole.name);
    let heading = match (&part.name, &part.author) {
        _ if is_same => None,
        (name, Some(author)) => Some(format!("Includes {} by {author}", name.as_deref().unwrap_or("cells"))),
        (Some(name), None) if !part.comments.is_empty() => Some(format!("Includes {name}")),
        _ => None,
    };
    let known = FxHashSet::from_iter(&whole.comments);
    let mut joined = whole.clone();
    joined
        .comments
        .extend(heading.iter().chain(&part.comments).filter(|line| !known.contains(line)).cloned());
    joined
}

/// Some of a pattern's cells keep its credit, but not its name.
pub(super) fn of_part(whole: &Description) -> Description {
    Description { name: None, ..whole.clone() }
}
