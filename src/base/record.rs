//! The JSON in a tally and at the head of a checkpoint. It names its kind of file, and that kind's version.

use std::io::Read;

use serde_json::{Value, json};

use crate::error::{Error, Kind, Result};

/// A kind of file.
#[derive(Clone, Copy)]
pub struct Schema {
    pub name: &'static str,
    pub version: u64,
}

impl Schema {
    /// `fields` is an object.
    pub fn stamp(self, mut fields: Value) -> Value {
        fields["format"] = json!(format!("parlor {}", self.name));
        fields["version"] = json!(self.version);
        fields
    }

    pub fn parse(self, source: impl Read) -> Result<Value> {
        let name = self.name;
        let foreign = || Error::input(format!("this is not a Parlor {name}; check the file's name"));
        let value: Value = serde_json::from_reader(source).map_err(|fault| match fault.line() as u64 {
            _ if fault.is_io() => std::io::Error::from(fault).into(),
            1 if !fault.is_eof() || fault.column() == 0 => foreign(),
            line if fault.is_eof() => self.damaged("it is cut short").at(line, 0),
            line => self.damaged("this is not JSON").at(line, fault.column() as u64),
        })?;
        if value["format"] != format!("parlor {name}") {
            return Err(foreign());
        }
        match self.record(&value).number("version")? {
            version if version > self.version => {
                let message = format!("this {name} is of version {version}; open it with a later Parlor");
                Err(Error::new(Kind::Unsupported, message))
            }
            _ => Ok(value),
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
