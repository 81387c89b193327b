//! Dates and times, as people, spreadsheets and learning systems write them.

use std::fmt;
use std::sync::LazyLock;

use chrono::{Month, NaiveDate, NaiveTime, Weekday};
use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::Message;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub date: NaiveDate,
    pub time: Option<NaiveTime>,
    /// In seconds east of UTC.
    pub offset: Option<i64>,
}

/// How to read a date like `3/10/2026`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let clock = r"(?P<h>\d{1,2})(?::(?P<m>\d\d)(?::(?P<s>\d\d)(?:\.\d+)?)?|시(?: *(?P<m2>\d{1,2})분)?(?: *(?P<s2>\d{1,2})초)?)";
    let zone = r"(?P<zone>z\b|utc|gmt|kst)? *(?:(?P<sign>[+-])(?P<zh>\d{1,2}):?(?P<zm>\d\d)?\b)?";
    let whole = format!(r"(?P<half>오전|오후)? *{clock} *(?P<half2>[ap]\.?m\b\.?)? *{zone}");
    Regex::new(&whole).expect("a valid pattern")
});
static DATE_PARTS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[월화수목금토일]요일|\([월화수목금토일]\)|(?P<number>\d+)(?P<unit>[년월일])?|(?P<word>[^\d ,./()-]+)")
        .expect("a valid pattern")
});

impl Moment {
    pub fn parse(text: &str, order: Option<DateOrder>) -> Result<Self, Message> {
        let plain = String::from_iter(text.nfkc().take(200).flat_map(char::to_lowercase));
        let clock = CLOCK.captures(&plain);
        let rest = CLOCK.replace(&plain, " ");
        let bad = || message!("bad-date", text);
        let mut readings = dates(&rest).ok_or_else(bad)?;
        if let (Some(order), 2) = (order, readings.len()) {
            readings.remove(usize::from(order == DateOrder::DayFirst));
        }
        let date = match readings[..] {
            [date] => date,
            [] => return Err(bad()),
            _ => return Err(message!("date-ambiguous", text)),
        };
        let Some(clock) = clock else { return Ok(Self { date, time: None, offset: None }) };
        let part =
            |names: &[&str]| names.iter().find_map(|it| clock.name(it)).map(|it| it.as_str());
        let number = |names: &[&str]| part(names).and_then(|it| it.parse().ok()).unwrap_or(0u32);
        let hour = match (number(&["h"]), part(&["half", "half2"])) {
            (hour @ 0..=12, Some(half)) if half == "오후" || half.starts_with('p') => {
                hour % 12 + 12
            }
            (hour @ 0..=12, Some(_)) => hour % 12,
            (hour, _) => hour,
        };
        let time = NaiveTime::from_hms_opt(hour, number(&["m", "m2"]), number(&["s", "s2"]));
        let shift = i64::from(number(&["zh"]) * 3600 + number(&["zm"]) * 60);
        let offset = match (part(&["sign"]), part(&["zone"])) {
            _ if shift > 14 * 3600 => return Err(bad()),
            (Some(sign), _) => Some(if sign == "-" { -shift } else { shift }),
            (None, zone) => zone.map(|zone| if zone == "kst" { 9 * 3600 } else { 0 }),
        };
        Ok(Self { date, time: Some(time.ok_or_else(bad)?), offset })
    }

    /// The seconds since 1970 on its own clock. Without a time, it is at `otherwise` on its day.
    pub fn on_its_clock(self, otherwise: u32) -> i64 {
        let at = self.date.and_time(self.time.unwrap_or_default()).and_utc().timestamp();
        at + if self.time.is_none() { otherwise.into() } else { 0 }
    }
}

impl DateOrder {
    /// The one order in which all of a column's dates can be read, if there is just one.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut seen = Vec::new();
        for text in texts {
            let mut numbers = text.split(|c: char| !c.is_ascii_digit()).map(str::parse::<u32>);
            let order = match [numbers.next(), numbers.next(), numbers.next()] {
                [Some(Ok(13..=31)), Some(Ok(..=12)), Some(Ok(1000..))] => Self::DayFirst,
                [Some(Ok(..=12)), Some(Ok(13..=31)), Some(Ok(1000..))] => Self::MonthFirst,
                _ => continue,
            };
            seen.extend((!seen.contains(&order)).then_some(order));
        }
        seen.pop().filter(|_| seen.is_empty())
    }
}

/// The days that `text` could mean. Of two, the first has the day before the month.
fn dates(text: &str) -> Option<Vec<NaiveDate>> {
    let (mut numbers, mut month) = (Vec::<u32>::new(), None);
    for part in DATE_PARTS.captures_iter(text) {
        let get = |name| part.name(name).map(|it| it.as_str());
        match (get("number"), get("unit"), get("word")) {
            (Some(number), Some("월"), _) => month = Some(number.parse().ok()?),
            (Some(number), ..) => numbers.push(number.parse().ok()?),
            (.., None | Some("t" | "at" | "of" | "st" | "nd" | "rd" | "th")) => {}
            (.., Some(word)) if word.parse::<Weekday>().is_ok() => {}
            (.., Some("sept")) => month = Some(9),
            (.., Some(word)) => month = Some(word.parse::<Month>().ok()?.number_from_month()),
        }
    }
    let mut readings = match (&numbers[..], month) {
        (&[year @ 1000..=9999, day] | &[day, year @ 1000..=9999], Some(month)) => {
            vec![[year, month, day]]
        }
        (&[year @ 1000..=9999, month, day], None) => vec![[year, month, day]],
        (&[all @ 10_000_000..=99_999_999], None) => {
            vec![[all / 10_000, all / 100 % 100, all % 100]]
        }
        (&[one, other, year @ 1000..=9999], None) => vec![[year, other, one], [year, one, other]],
        _ => return None,
    };
    readings.dedup();
    Some(
        readings
            .iter()
            .flat_map(|it| NaiveDate::from_ymd_opt(it[0] as i32, it[1], it[2]))
            .collect(),
    )
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date)?;
        self.time.iter().try_for_each(|time| write!(f, " {time}"))?;
        let Some(offset) = self.offset else { return Ok(()) };
        let sign = if offset < 0 { '-' } else { '+' };
        write!(f, " {sign}{:02}:{:02}", offset.abs() / 3600, offset.abs() / 60 % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        Moment::parse(text, None).map_or_else(|fault| fault.code.into(), |it| it.to_string())
    }

    #[test]
    fn every_usual_spelling_is_the_same_moment() {
        for text in [
            "2026-03-20T23:59:00",
            "2026/3/20 23:59",
            "20260320 23:59",
            "2026. 3. 20. 오후 11:59",
            "2026-03-20 오후 11:59:00",
            "2026년 3월 20일 (금) 오후 11시 59분",
            "금요일, 20 3월 2026, 11:59 PM",
            "Friday, 20 March 2026, 11:59\u{202F}PM",
            "Mar 20th, 2026 at 11:59pm",
            "20-Mar-2026 23:59",
            "3/20/2026 11:59 p.m.",
            "20/03/2026 23:59",
            "20.03.2026 23:59",
        ] {
            assert_eq!(read(text), "2026-03-20 23:59:00", "{text}");
        }
        assert_eq!(read("2026-03-20 12:05 AM"), "2026-03-20 00:05:00");
        assert_eq!(read("2026-03-20 오후 12:05"), "2026-03-20 12:05:00");
        assert_eq!(read("2026-03-20 17:34:00.861687000 Z"), "2026-03-20 17:34:00 +00:00");
        assert_eq!(read("2026-03-20T17:34:00-07:00"), "2026-03-20 17:34:00 -07:00");
        assert_eq!(read("2026/03/20 5:34:00 PM GMT+9"), "2026-03-20 17:34:00 +09:00");
    }

    #[test]
    fn what_could_be_two_moments_is_none() {
        assert_eq!(read("3/10/2026 23:59"), "date-ambiguous");
        for text in ["3/10/26", "2026-02-30", "2026-03-10 25:00", "2026-03-10 23:59 CST", "yes", ""]
        {
            assert_eq!(read(text), "bad-date", "{text}");
        }
        let order = DateOrder::of(["3/10/2026", "3/13/2026 9:00"].into_iter());
        assert_eq!(Moment::parse("3/10/2026", order).unwrap().to_string(), "2026-03-10");
        assert_eq!(DateOrder::of(["13/3/2026", "3/13/2026"].into_iter()), None);
    }
}
