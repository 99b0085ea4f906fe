//! One share of work that is spread over several runs.

use std::{fmt, str::FromStr};

use crate::SetupError;

/// Share `I` of `N`, counted from 1. It reads and prints as `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
pub struct Shard {
    index: u32,
    count: u32,
}

fn not_a_shard(text: impl fmt::Display) -> SetupError {
    SetupError::new(format!("a shard is I/N with I from 1 to N, not `{text}`"))
}

impl Shard {
    /// The only share of one: all the work.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Which share this is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Share `index` of `count`.
    ///
    /// # Errors
    /// Unless `index` is from 1 to `count`.
    pub fn new(index: u32, count: u32) -> Result<Self, SetupError> {
        let shard = Self { index, count };
        if (1..=count).contains(&index) { Ok(shard) } else { Err(not_a_shard(shard)) }
    }

    /// Every `N`-th item, starting from the `I`-th.
    pub fn select<I: Iterator>(self, items: I) -> impl Iterator<Item = I::Item> {
        items.skip(self.index as usize - 1).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let numbers = || {
            text.split_once('/')
                .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()))
        };
        let (index, count) = numbers().ok_or_else(|| not_a_shard(text))?;
        Self::new(index, count)
    }
}

impl TryFrom<String> for Shard {
    type Error = SetupError;

    fn try_from(text: String) -> Result<Self, SetupError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
