//! Debugs and stores a position as the text that it prints as, so that reading checks it.

/// Implements `Debug` by `Display`. With the calling crate's `serde` feature, it also implements serde's traits by
/// `Display` and `FromStr`.
#[doc(hidden)]
#[macro_export]
macro_rules! shown_and_stored_as_text {
    ($position:ty) => {
        impl std::fmt::Debug for $position {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
        #[cfg(feature = "serde")]
        impl serde::Serialize for $position {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $position {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
