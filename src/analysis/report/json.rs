//! A report as JSON. Numbers other than counts are strings, since they may be too large for a reader's own.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::facts::displacement;
use super::{CensusLine, Emission, LongLived, Report, Value};

impl Report {
    /// One line.
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string") + "\n"
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in self.facts() {
            map.serialize_entry(&key.name().replace(' ', "_"), &value)?;
        }
        self.entries().iter().try_for_each(|entries| map.serialize_entry("objects", entries))?;
        if let Self::Soups(census) = self {
            map.serialize_entry("long_lived", &census.long_lived)?;
        }
        map.end()
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(_) | Self::Integer(_) | Self::Real(..) => serializer.collect_str(self),
            Self::Integers(numbers) => {
                serializer.collect_map(numbers.iter().map(|(name, number)| (name, number.to_string())))
            }
            Self::Emissions(all) => serializer.collect_seq(all),
            Self::None => serializer.serialize_none(),
        }
    }
}

impl Serialize for Emission {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("count", &self.count)?;
        map.serialize_entry("every", &self.every.to_string())?;
        map.serialize_entry("apgcode", &*self.apgcode)?;
        self.name.iter().try_for_each(|name| map.serialize_entry("name", name))?;
        map.serialize_entry("period", &self.motion.period.to_string())?;
        if let Some((speed, direction)) = self.speed().zip(self.direction()) {
            map.serialize_entry(
                "displacement",
                &displacement([self.motion.dx.into(), self.motion.dy.into()]),
            )?;
            map.serialize_entry("speed", &speed)?;
            map.serialize_entry("direction", direction)?;
        }
        map.end()
    }
}

impl Serialize for CensusLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("count", &self.count)?;
        map.serialize_entry("apgcode", &*self.apgcode)?;
        self.seed.iter().try_for_each(|seed| map.serialize_entry("seed", &seed.to_string()))?;
        if !self.soups.is_empty() {
            map.serialize_entry("soups", &Vec::from_iter(self.soups.iter().map(|soup| &**soup)))?;
        }
        self.name.iter().try_for_each(|name| map.serialize_entry("name", name))?;
        map.end()
    }
}

impl Serialize for LongLived {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("soup", &*self.soup), ("lifespan", &self.lifespan.to_string())])
    }
}
