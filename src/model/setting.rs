//! Values in a settings file.

use std::fmt;
use std::time::Duration;

use serde::de::{self, Deserialize, Deserializer};

use super::message::{Message, Packed};
use super::program::parse_input_path;
use super::{Ignore, Mode, parse_file_name, parse_tolerance, units};

/// A value that is read as the flag of the same name is, whether given as a string or a number.
#[derive(Clone, Copy, Debug)]
pub struct Parsed<T>(pub T);

pub trait Setting: Sized {
    fn parse(text: &str) -> Result<Self, Message>;
}

#[derive(Clone, Copy, Debug)]
pub struct Size(pub u64);
#[derive(Clone, Copy, Debug)]
pub struct Factor(pub f64);
pub struct FileName(pub String);
pub struct InputPath(pub String);
pub struct Tolerance(pub f64);

/// From 0 to 1.
pub struct Share(pub f64);

impl Setting for Duration {
    fn parse(text: &str) -> Result<Self, Message> {
        units::parse_duration(text)
    }
}

impl Setting for Size {
    fn parse(text: &str) -> Result<Self, Message> {
        units::parse_size(text).map(Self)
    }
}

impl Setting for Tolerance {
    fn parse(text: &str) -> Result<Self, Message> {
        parse_tolerance(text).map(Self)
    }
}

impl Setting for Factor {
    fn parse(text: &str) -> Result<Self, Message> {
        units::parse_factor(text).map(Self)
    }
}

impl Setting for FileName {
    fn parse(text: &str) -> Result<Self, Message> {
        parse_file_name(text).map(Self)
    }
}

impl Setting for Ignore {
    fn parse(text: &str) -> Result<Self, Message> {
        text.parse()
    }
}

impl Setting for Share {
    fn parse(text: &str) -> Result<Self, Message> {
        let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |it| (it, 100.0));
        let share = number.trim().parse().ok().map(|number: f64| number / whole);
        let share = share.filter(|share| (0.0..=1.0).contains(share));
        share.map(Self).ok_or_else(|| message!("bad-share", text))
    }
}

impl Setting for Mode {
    fn parse(text: &str) -> Result<Self, Message> {
        text.parse()
    }
}

impl<'de, T: Setting> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Scalar;
        impl de::Visitor<'_> for Scalar {
            type Value = String;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string or a number")
            }
            fn visit_str<E>(self, value: &str) -> Result<String, E> {
                Ok(value.to_owned())
            }
            fn visit_i64<E>(self, value: i64) -> Result<String, E> {
                Ok(value.to_string())
            }
            fn visit_f64<E>(self, value: f64) -> Result<String, E> {
                Ok(value.to_string())
            }
        }
        T::parse(&deserializer.deserialize_any(Scalar)?)
            .map(Self)
            .map_err(|fault| de::Error::custom(Packed(fault)))
    }
}

impl Setting for InputPath {
    fn parse(text: &str) -> Result<Self, Message> {
        parse_input_path(text).map(Self)
    }
}
