//! The JSON in a tally and at the head of a checkpoint. It names its kind of file and that kind's version, and
//! has a checksum of its values, which spacing and the order of keys do not change. Only version 1 may lack one.

use std::io::Read;

use serde_json::{Value, json};

use crate::error::{Error, Kind, Result};
use crate::random::mix;

fn add_text(sum: u64, text: &str) -> u64 {
    text.bytes().fold(mix(sum ^ text.len() as u64), |sum, byte| mix(sum ^ u64::from(byte)))
}

/// Saved files hold this, so it never changes. A fraction belongs in a string, which reads back exactly.
fn add_value(sum: u64, value: &Value) -> u64 {
    match value {
        Value::Array(items) => add_text(items.iter().fold(add_text(sum, "["), add_value), "]"),
        Value::Object(fields) => {
            let each = fields.iter().map(|(key, value)| add_value(add_text(0, key), value));
            mix(add_text(sum, "{") ^ each.fold(0, u64::wrapping_add))
        }
        Value::String(text) => add_text(add_text(sum, "\""), text),
        _ => add_text(sum, &value.to_string()),
    }
}

fn checksum(fields: &Value) -> Value {
    json!(format!("{:016x}", add_value(0, fields)))
}

/// A kind of file.
#[derive(Clone, Copy)]
pub struct Schema {
    pub name: &'static str,
    pub version: u64,
}

impl Schema {
    /// `fields` is an object, which is not to be changed afterwards.
    pub fn stamp(self, mut fields: Value) -> Value {
        fields["format"] = json!(format!("parlor {}", self.name));
        fields["version"] = json!(self.version);
        fields["checksum"] = checksum(&fields);
        fields
    }

    pub fn parse(self, source: impl Read) -> Result<Value> {
        let name = self.name;
        let foreign = || Error::input(format!("this is not a Parlor {name}; check the file's name"));
        let mut value: Value =
            serde_json::from_reader(source).map_err(|fault| match fault.line() as u64 {
                _ if fault.is_io() => std::io::Error::from(fault).into(),
                1 if !fault.is_eof() || fault.column() == 0 => foreign(),
                line if fault.is_eof() => self.damaged("it is cut short").at(line, 0),
                line => self.damaged("this is not JSON").at(line, fault.column() as u64),
            })?;
        if value["format"] != format!("parlor {name}") {
            return Err(foreign());
        }
        let saved = value.as_object_mut().and_then(|fields| fields.remove("checksum"));
        match self.record(&value).number("version")? {
            version if version > self.version => {
                let message = format!("this {name} is of version {version}; open it with a later Parlor");
                Err(Error::new(Kind::Unsupported, message))
            }
            1 if saved.is_none() => Ok(value),
            _ if saved == Some(checksum(&value)) => Ok(value),
            _ => Err(self.damaged("it has changed since it was saved")),
        }
    }

    pub fn record(self, value: &Value) -> Record<'_> {
        Record { schema: self, value }
    }

    pub fn damaged(self, cause: impl std::fmt::Display) -> Error {
        Error::input(format!("the {} is damaged: {cause}; use a copy, or start again", self.name))
    }
}

/// An object of such a file. A key that is missing, or holds the wrong thing, is an error that names it.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    schema: Schema,
    value: &'a Value,
}

impl<'a> Record<'a> {
    /// `read` gives `None` for a value that will not do.
    pub fn get<T>(self, key: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Result<T> {
        read(&self.value[key]).ok_or_else(|| self.schema.damaged(format!("a \"{key}\" is missing or wrong")))
    }

    pub fn has(self, key: &str) -> bool {
        !self.value[key].is_null()
    }

    pub fn number(self, key: &str) -> Result<u64> {
        self.get(key, Value::as_u64)
    }

    pub fn text(self, key: &str) -> Result<&'a str> {
        self.get(key, Value::as_str)
    }

    pub fn optional_text(self, key: &str) -> Result<Option<&'a str>> {
        self.has(key).then(|| self.text(key)).transpose()
    }

    pub fn record(self, key: &str) -> Result<Self> {
        self.get(key, |value| value.is_object().then_some(Self { value, ..self }))
    }

    pub fn records(self, key: &str) -> Result<impl Iterator<Item = Self>> {
        Ok(self.get(key, Value::as_array)?.iter().map(move |value| Self { value, ..self }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Schema = Schema { name: "note", version: 2 };

    fn saved() -> Value {
        NOTE.stamp(
            json!({"counts": [{"code": "xs4_33", "count": 71}, {"code": "xp2_7", "count": 9}], "by": null}),
        )
    }

    #[test]
    fn any_changed_bit_is_noticed() {
        let bytes = saved().to_string().into_bytes();
        for bit in 0..8 * bytes.len() {
            let mut changed = bytes.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(NOTE.parse(&changed[..]).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn values_that_change_places_are_noticed() {
        let swapped = saved().to_string().replace(":71", ":_").replace(":9}", ":71}").replace(":_", ":9");
        assert!(NOTE.parse(swapped.as_bytes()).unwrap_err().message.contains("has changed since"));
    }

    #[test]
    fn spacing_and_the_order_of_keys_are_free() {
        let respelled =
            format!("{:#}", saved()).replace("\"by\": null,", "").replace("\n}", ", \"by\": null}");
        assert_eq!(
            NOTE.parse(respelled.replace('\n', "\r\n").as_bytes()).unwrap()["counts"],
            saved()["counts"]
        );
    }

    #[test]
    fn only_version_one_may_lack_a_checksum() {
        let opens =
            |version| NOTE.parse(json!({"format": "parlor note", "version": version}).to_string().as_bytes());
        assert_eq!([0, 1, 2].map(|version| opens(version).is_ok()), [false, true, false]);
    }
}
