//! A `Time` in a file: seconds, which a person can write, or its units where seconds would not be exact.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Time;

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number of seconds")]
enum Saved {
    Secs(f64),
    Exact { units: i64 },
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_i64(self.0);
        }
        let secs = self.as_secs_f64();
        let saved = if Self::from_secs_f64(secs) == *self { Saved::Secs(secs) } else { Saved::Exact { units: self.0 } };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return i64::deserialize(deserializer).map(Self);
        }
        Ok(match Saved::deserialize(deserializer)? {
            Saved::Secs(secs) if secs.is_nan() => {
                return Err(serde::de::Error::custom("NaN is not a number of seconds"));
            }
            Saved::Secs(secs) => Self::from_secs_f64(secs),
            Saved::Exact { units } => Self(units),
        })
    }
}
