//! Stores a [`Value`] through serde as the text that it prints, such as `{2|-1/2}`.
//!
//! A value's own serde form is a graph: compact, but not for reading, and not a string, which a key in
//! JSON must be. Name this module in `#[serde(with = …)]` for a value, or [`keys`] for a map.
//!
//! ```
//! use std::collections::HashMap;
//!
//! use lastmove_partisan::{Value, as_text};
//!
//! #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
//! struct Survey {
//!     #[serde(with = "as_text")]
//!     hottest: Value,
//!     #[serde(with = "as_text::keys")]
//!     counts: HashMap<Value, u32>,
//! }
//!
//! let survey = Survey { hottest: "{2|-1/2}".parse()?, counts: [(Value::up(), 3)].into() };
//! let json = serde_json::to_string(&survey)?;
//! assert_eq!(json, r#"{"hottest":"{2|-1/2}","counts":{"^":3}}"#);
//! assert_eq!(serde_json::from_str::<Survey>(&json)?, survey);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Value;

/// Writes the value as a string.
///
/// # Errors
/// If the serializer fails.
pub fn serialize<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_string().serialize(serializer)
}

/// Reads a string as [`str::parse`] does, within the default budget.
///
/// # Errors
/// If it is not a string, or not a value.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}

/// Stores a map whose keys are values, with each key as its text.
pub mod keys {
    use std::collections::{BTreeMap, HashMap};

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::Value;

    /// Writes the entries in the order of their keys' texts, so equal maps are written alike.
    ///
    /// # Errors
    /// If the serializer fails.
    pub fn serialize<'m, T: Serialize + 'm, S: Serializer>(
        map: impl IntoIterator<Item = (&'m Value, &'m T)>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let entries = map.into_iter().map(|(key, item)| (key.to_string(), item));
        BTreeMap::from_iter(entries).serialize(serializer)
    }

    /// Reads any kind of map.
    ///
    /// # Errors
    /// If a key is not a value, or two different texts are one value.
    pub fn deserialize<'de, M, T, D>(deserializer: D) -> Result<M, D::Error>
    where
        M: FromIterator<(Value, T)>,
        T: Deserialize<'de>,
        D: Deserializer<'de>,
    {
        let mut texts = HashMap::new();
        let entry = |(text, item): (String, T)| {
            let key: Value = text.parse().map_err(D::Error::custom)?;
            match texts.insert(key.clone(), text.clone()) {
                None => Ok((key, item)),
                Some(other) => {
                    Err(D::Error::custom(format!("the keys `{other}` and `{text}` are one value")))
                }
            }
        };
        BTreeMap::deserialize(deserializer)?.into_iter().map(entry).collect()
    }
}
