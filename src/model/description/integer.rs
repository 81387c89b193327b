//! An integer of any size, which is quick while it is small.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::ToPrimitive;

use crate::model::random::Random;

pub const MOST_DIGITS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Int {
    Small(i64),
    /// Only what `Small` cannot hold.
    Big(Box<BigInt>),
}

use Int::{Big, Small};

impl Int {
    pub const ZERO: Self = Small(0);

    fn of(big: BigInt) -> Self {
        big.to_i64().map_or_else(|| Big(big.into()), Small)
    }

    fn big(&self) -> BigInt {
        match self {
            Small(small) => (*small).into(),
            Big(big) => (**big).clone(),
        }
    }

    #[cold]
    fn with_big(&self, other: &Self, operation: fn(BigInt, BigInt) -> BigInt) -> Self {
        Self::of(operation(self.big(), other.big()))
    }

    #[cold]
    fn compare_big(&self, other: &Self) -> Ordering {
        self.big().cmp(&other.big())
    }

    /// Digits, perhaps after a minus sign.
    pub fn parse(text: &str) -> Option<Self> {
        let big = || (text.len() <= MOST_DIGITS + 2).then(|| text.parse().ok().map(Self::of))?;
        text.parse().ok().map(Small).or_else(big)
    }

    /// The nearest that a count can be.
    pub fn count(&self) -> usize {
        match self {
            Small(small) => (*small).max(0) as usize,
            Big(big) if big.sign() == Sign::Minus => 0,
            Big(_) => i64::MAX as usize,
        }
    }

    pub fn bits(&self) -> u64 {
        match self {
            Small(small) => (64 - small.unsigned_abs().leading_zeros()).into(),
            Big(big) => big.bits(),
        }
    }

    pub fn is_huge(&self) -> bool {
        self.bits() > MOST_DIGITS as u64 * 10 / 3
    }

    pub fn power(&self, exponent: usize) -> Option<Self> {
        let fits = self.bits().saturating_sub(1).saturating_mul(exponent as u64)
            <= MOST_DIGITS as u64 * 10 / 3;
        let exponent = u32::try_from(exponent).ok().filter(|_| fits)?;
        let small = if let Small(small) = self { small.checked_pow(exponent) } else { None };
        Some(small.map_or_else(|| Self::of(self.big().pow(exponent)), Small))
    }

    /// Times ten to the `digits`.
    pub fn shifted(&self, digits: usize) -> Self {
        if digits == 0 { self.clone() } else { self * &Small(10).power(digits).unwrap_or(Small(1)) }
    }

    /// Rounded down. `None` for a division by zero.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let towards_zero = match (self, divisor) {
            (_, Small(0)) => return None,
            (Small(a), Small(b)) if *b != -1 => Small(a / b),
            _ => Self::of(self.big() / divisor.big()),
        };
        let is_above =
            (*self < Self::ZERO) != (*divisor < Self::ZERO) && &towards_zero * divisor != *self;
        Some(&towards_zero - &Small(is_above.into()))
    }

    #[inline]
    pub fn plus(&self, more: i64) -> Self {
        self + &Small(more)
    }

    /// Divided by two so many times, towards zero.
    pub fn halved(&self, times: u64) -> Self {
        match self {
            Small(small) => Small((i128::from(*small) / (1 << times.min(64))) as i64),
            Big(big) => Self::of(BigInt::from_biguint(big.sign(), big.magnitude() >> times)),
        }
    }

    /// The nearest to it from `low` to `high`.
    #[inline]
    pub fn within(&self, low: &Self, high: &Self) -> Self {
        self.max(low).min(high).clone()
    }

    /// Plain numbers sort several times faster.
    pub fn sort(all: &mut [Self]) {
        let small = |it: &Self| if let Small(small) = it { Some(*small) } else { None };
        let Some(mut plain) = all.iter().map(small).collect::<Option<Vec<_>>>() else {
            return all.sort_unstable();
        };
        plain.sort_unstable();
        all.iter_mut().zip(plain).for_each(|(it, small)| *it = Small(small));
    }

    #[inline]
    pub fn uniform(low: &Self, high: &Self, random: &mut Random) -> Self {
        match high - low {
            Small(span) => low.plus((random.next() % (span.max(0) as u64 + 1)) as i64),
            span => {
                let words = (0..span.bits() / 32 + 3).map(|_| random.next() as u32);
                low + &Self::of(BigInt::from(BigUint::new(words.collect())) % (span.big() + 1))
            }
        }
    }
}

impl From<usize> for Int {
    fn from(count: usize) -> Self {
        Small(count.min(i64::MAX as usize) as i64)
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $checked:ident,)*) => {$(
        impl $name for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: Self) -> Int {
                if let (Small(a), Small(b)) = (self, other) && let Some(small) = a.$checked(*b) {
                    return Small(small);
                }
                self.with_big(other, BigInt::$method)
            }
        }
    )*};
}

arithmetic! { Add add checked_add, Sub sub checked_sub, Mul mul checked_mul, }

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => self.compare_big(other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(small) => small.fmt(f),
            Big(big) => big.fmt(f),
        }
    }
}

impl serde::Serialize for Int {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
