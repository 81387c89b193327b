//! The values that a policy's file and its sheet share.

use serde::{Deserialize, Deserializer, de};

use crate::model::moment::Moment;
use crate::model::score::policy::Amount;
use crate::model::setting::Setting;
use crate::model::upload::millionths;
use crate::model::{Message, Packed, Points};

impl Setting for Points {
    fn parse(text: &str) -> Result<Self, Message> {
        let is_plain = text.trim().chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',');
        let count = millionths(text).filter(|_| is_plain && text.matches(['.', ',']).count() < 2);
        count.map(Self::of_millionths).ok_or_else(|| message!("bad-policy-points", text))
    }
}

impl Setting for Amount {
    fn parse(text: &str) -> Result<Self, Message> {
        let amount = match text.trim().strip_suffix('%').map(Points::parse) {
            Some(percent) => {
                percent.ok().filter(|it| it.0 <= Points::whole(100).0).map(Self::Percent)
            }
            None => Points::parse(text).ok().map(Self::Points),
        };
        amount.ok_or_else(|| message!("bad-amount", text))
    }
}

/// In seconds.
pub struct Grace(pub i64);

impl Setting for Grace {
    fn parse(text: &str) -> Result<Self, Message> {
        let plain = text.trim().to_lowercase();
        let (number, unit) = plain.split_at(plain.find(char::is_alphabetic).unwrap_or(plain.len()));
        let unit = match unit {
            "" if number == "0" => 0.0,
            "s" | "sec" | "second" | "seconds" | "초" => 1.0,
            "m" | "min" | "mins" | "minute" | "minutes" | "분" => 60.0,
            "h" | "hour" | "hours" | "시간" => 3600.0,
            "d" | "day" | "days" | "일" => 86_400.0,
            _ => f64::NAN,
        };
        let seconds = number.trim().parse().map_or(f64::NAN, |number: f64| number * unit);
        (0.0..1e8)
            .contains(&seconds)
            .then_some(Self(seconds as i64))
            .ok_or(message!("bad-grace", text))
    }
}

/// One of TOML's own dates, or a string.
pub struct When(pub Moment);

impl<'de> Deserialize<'de> for When {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = scalar(&toml::Value::deserialize(deserializer)?);
        Moment::parse(&text, None).map(Self).map_err(|fault| de::Error::custom(Packed(fault)))
    }
}

pub fn scalar(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Datetime(moment) => moment.to_string(),
        toml::Value::Integer(number) => number.to_string(),
        toml::Value::Float(number) => number.to_string(),
        other => other.type_str().to_owned(),
    }
}
