//! Exact points, and how they are shown.

use std::fmt;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

pub const MILLION: u64 = 1_000_000;

/// An exact score. It shows rounded to hundredths, half up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Points(pub BigRational);

impl Points {
    pub fn of_millionths(count: u64) -> Self {
        Self(BigRational::new(count.into(), MILLION.into()))
    }

    pub fn whole(count: i64) -> Self {
        Self(BigRational::from_integer(count.into()))
    }

    /// Rounded, for what may be negative.
    pub fn signed(&self) -> f64 {
        (&self.0 * Self::whole(100).0).round().to_i64().unwrap_or(0) as f64 / 100.0
    }

    pub fn sum<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(parts.into_iter().map(|part| &part.0).sum())
    }

    /// These points out of `max`, as points out of `other`.
    pub fn rescaled(&self, max: &Self, other: &Self) -> Self {
        if max.0.is_zero() { Self::default() } else { Self(&self.0 / &max.0 * &other.0) }
    }

    pub fn approximate(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    pub fn rounded(&self) -> Rounded {
        Rounded((&self.0 * BigRational::from_integer(100.into())).round().to_u64().unwrap_or(0))
    }
}

/// Hundredths of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounded(u64);

impl Rounded {
    pub fn of(points: f64) -> Self {
        Self((points * 100.0 + 1e-9).round() as u64)
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded().fmt(f)
    }
}

impl serde::Serialize for Rounded {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}
