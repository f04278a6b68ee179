//! What a header declares. This reads cbindgen's output, and is no parser of C.

use std::fs;

use crate::support::root;

pub const HEADER: &str = "include/parlor.h";

/// A function, with its result's type and each parameter's type and name.
pub struct Function {
    pub name: String,
    pub result: String,
    pub parameters: Vec<(String, String)>,
    pub comment: String,
}

/// Each constant, type and function on one line, with the comment above it.
pub fn declarations(header: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(root().join(header)).unwrap();
    let declaration = |paragraph: &str| {
        let (comment, code): (Vec<_>, Vec<_>) =
            paragraph.lines().map(str::trim).partition(|line| line.starts_with("//"));
        let comment: Vec<_> = comment.iter().map(|line| line.trim_start_matches('/').trim()).collect();
        (code.join(" "), comment.join(" "))
    };
    let all = text.split("\n\n").map(declaration);
    all.filter(|(code, _)| code.starts_with("#define PARLOR_") || code.ends_with(';')).collect()
}

/// "const char *name" as ("const char *", "name").
fn type_and_name(text: &str) -> (String, String) {
    let (kind, name) = text.split_at(text.rfind([' ', '*']).unwrap() + 1);
    (kind.trim().into(), name.into())
}

pub fn functions() -> Vec<Function> {
    let function = |(code, comment): (String, String)| {
        let (head, parameters) =
            code.strip_suffix(");").filter(|_| !code.starts_with("typedef"))?.split_once('(')?;
        let (result, name) = type_and_name(head);
        let parameters = parameters.split(',').filter(|&each| each != "void").map(type_and_name).collect();
        Some(Function { name, result, parameters, comment })
    };
    declarations(HEADER).into_iter().filter_map(function).collect()
}
