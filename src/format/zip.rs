//! A zip file as Golly users share one: a pattern, and the rule files that it needs. The archive is held in memory,
//! and only those members are expanded, within the same limit as gzip.

use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use parlor_base::memory::TryPush;
use parlor_base::{Budget, Error, Kind, Result};
use parlor_pattern::rule::Rule;
use parlor_text::quote;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::gzip::{expansion_limit, too_swollen};
use super::input::MAX_HELD;
use super::rule_text;

const PATTERNS: [&str; 8] = [".rle", ".mc", ".mcl", ".lif", ".life", ".cells", ".l", ".pbm"];
const RULES: [&str; 3] = [".rule", ".table", ".tree"];

/// The most names that a message lists.
const MAX_LISTED: usize = 40;

/// Whether a file starts with a member, or with the end of an archive that has none.
pub fn is_zip(head: &[u8]) -> bool {
    matches!(head, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

pub struct Zip {
    archive: ZipSliceArchive<Vec<u8>>,
}

pub struct Member<'a>(ZipFileHeaderRecord<'a>);

impl<'a> Member<'a> {
    pub fn path(&self) -> &'a [u8] {
        self.0.file_path().as_bytes()
    }

    /// Without its folders.
    fn name(&self) -> &'a [u8] {
        self.path().rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default()
    }

    /// Whether its name ends in one of `extensions`, or in that and `.gz`.
    fn is_among(&self, extensions: &[&str]) -> bool {
        let name = self.name().to_ascii_lowercase();
        let name = name.strip_suffix(b".gz").unwrap_or(&name);
        extensions.iter().any(|extension| name.ends_with(extension.as_bytes()))
    }
}

fn damaged<E>(_: E) -> Error {
    Error::input("the zip file is damaged or cut off; get a whole copy of it")
}

fn listed(members: &[Member]) -> String {
    let names = members.iter().take(MAX_LISTED).map(|member| {
        format!("'{}'", super::comment::decode(&member.path()[..member.path().len().min(200)]))
    });
    let more = (members.len() > MAX_LISTED).then(|| format!("and {} more", members.len() - MAX_LISTED));
    names.chain(more).collect::<Vec<_>>().join(", ")
}

impl Zip {
    pub fn read(source: impl Read, budget: Budget) -> Result<Self> {
        let mut bytes = Vec::new();
        source.take(MAX_HELD.min(budget.bytes()) as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_HELD {
            return Err(Error::new(
                Kind::Limit,
                "the zip file is over 1 GiB, which is the limit; unpack it first",
            ));
        } else if bytes.len() > budget.bytes() {
            return Err(budget.exceeded("the zip file"));
        }
        Ok(Self { archive: ZipArchive::from_slice(bytes).map_err(damaged)? })
    }

    pub fn bytes(&self) -> usize {
        self.archive.get_ref().len()
    }

    /// Those that are `wanted`, less folders and the hidden files that macOS adds.
    fn members(&self, wanted: impl Fn(&Member) -> bool) -> Result<Vec<Member<'_>>> {
        let mut members = Vec::new();
        for entry in self.archive.entries() {
            let member = Member(entry.map_err(damaged)?);
            if !matches!(member.name(), [] | [b'.', ..]) && wanted(&member) {
                members.try_push(member)?;
            }
        }
        Ok(members)
    }

    /// The pattern with this path or name, or else the only one.
    pub fn pattern(&self, name: Option<&str>) -> Result<Member<'_>> {
        let mut patterns = self.members(|member| member.is_among(&PATTERNS))?;
        if patterns.is_empty() {
            patterns = self.members(|member| member.is_among(&[".txt", ".csv"]))?;
        }
        if let Some(name) = name {
            let mut named = self.members(|member| member.path() == name.as_bytes())?;
            if named.is_empty() {
                named = self.members(|member| member.name().eq_ignore_ascii_case(name.as_bytes()))?;
            }
            if named.is_empty() && !patterns.is_empty() {
                let message =
                    format!("the zip file has no {}, but {}; name one", quote(name), listed(&patterns));
                return Err(Error::input(message).with_option("member"));
            }
            patterns = named;
        }
        match patterns.len() {
            0 => Err(Error::input(
                "the zip file holds no pattern, such as an .rle file; if it is a workbook, save the sheet as CSV",
            )),
            1 => Ok(patterns.remove(0)),
            count => {
                let message = format!("the zip file holds {count} patterns: {}; name one", listed(&patterns));
                Err(Error::input(message).with_option("member"))
            }
        }
    }

    /// The member's bytes, which are checked as they end.
    pub fn open(&self, member: &Member) -> Result<impl Read + use<'_>> {
        let Member(record) = member;
        let size = record.uncompressed_size_hint();
        if size > expansion_limit(self.bytes() as u64) {
            return Err(too_swollen());
        }
        let entry = self.archive.get_entry(record.wayfinder()).map_err(damaged)?;
        let expanded: Box<dyn Read> = match (record.compression_method(), record.flags().is_encrypted()) {
            (CompressionMethod::STORE, false) => Box::new(entry.data()),
            (CompressionMethod::DEFLATE, false) => Box::new(DeflateDecoder::new(entry.data())),
            _ => {
                let message = format!(
                    "{} has a password, or is compressed otherwise than by deflate; unpack it first",
                    quote(member.path())
                );
                return Err(Error::new(Kind::Unsupported, message));
            }
        };
        Ok(Checked(entry.verifying_reader(expanded.take(size))))
    }

    /// The rule of this name, if a member defines it.
    pub fn rule(&self, name: &str, budget: Budget) -> Result<Option<Rule>> {
        for file in RULES.map(|extension| format!("{name}{extension}")) {
            let members = self.members(|member| member.name().eq_ignore_ascii_case(file.as_bytes()))?;
            let Some(member) = members.first() else { continue };
            let mut reader = self.open(member)?;
            rule_text::check_size(member.0.uncompressed_size_hint(), budget)?;
            let mut text = Vec::new();
            reader.read_to_end(&mut text)?;
            let rule = Rule::from_pattern_file(name, &text).map_err(|error| {
                Error::new(
                    error.kind,
                    format!("in {}, line {}: {error}", quote(member.path()), error.line.max(1)),
                )
            })?;
            if rule.is_some() {
                return Ok(rule);
            }
        }
        Ok(None)
    }
}

/// Its source is in memory, so whatever fails is the archive's fault.
struct Checked<R>(R);

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.0.read(buffer).map_err(damaged)?)
    }
}
