//! The text forms that flags, files and the wire share.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A value in its text form, which `FromStr` reads and `Display` writes. They are implemented on
/// this wrapper, beside each type, so that they do not become part of the public API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelled<T>(pub T);

impl<T> Serialize for Spelled<T>
where
    Self: Display,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, T> Deserialize<'de> for Spelled<T>
where
    Self: FromStr<Err: Display>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
