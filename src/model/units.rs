//! Durations and sizes as people type and read them.

use std::time::Duration;

use super::message::Message;

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

/// Reads `2`, `2s`, `500ms` or `1m`. A bare number means seconds.
pub fn parse_duration(text: &str) -> Result<Duration, Message> {
    let unreadable = || message!("bad-time", text);
    let (number, unit) = split_unit(text).ok_or_else(unreadable)?;
    let seconds = match unit.as_str() {
        "" | "s" | "sec" | "second" | "seconds" | "초" => number,
        "ms" => number / 1000.0,
        "m" | "min" | "분" => number * 60.0,
        "h" => number * 3600.0,
        _ => return Err(unreadable()),
    };
    if !(0.001..=86_400.0).contains(&seconds) {
        return Err(message!("time-out-of-range", text));
    }
    Ok(Duration::from_secs_f64(seconds))
}

/// Reads `256`, `256MiB` or `1GB`. A bare number means MiB, and so does MB, as on most judges.
pub fn parse_size(text: &str) -> Result<u64, Message> {
    let unreadable = || message!("bad-size", text);
    let (number, unit) = split_unit(text).ok_or_else(unreadable)?;
    let unit = match unit.as_str() {
        "b" => 1,
        "k" | "kb" | "kib" => KIB,
        "" | "m" | "mb" | "mib" => MIB,
        "g" | "gb" | "gib" => GIB,
        _ => return Err(unreadable()),
    };
    let bytes = number * unit as f64;
    if !(1.0..=(1024 * GIB) as f64).contains(&bytes) {
        return Err(message!("size-out-of-range", text));
    }
    Ok(bytes as u64)
}

pub fn parse_factor(text: &str) -> Result<f64, Message> {
    let factor = text.parse().ok().filter(|factor| (0.01..=1000.0).contains(factor));
    factor.ok_or_else(|| message!("bad-factor", text))
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    Some((text[..end].parse().ok()?, text[end..].trim().to_lowercase()))
}

/// A limit, without padding zeros: `2 s`, `1.5 s`, `300 ms`.
pub fn time_limit(time: Duration) -> String {
    let micros = time.as_micros() as f64;
    if micros < 1e6 {
        format!("{} ms", micros / 1e3)
    } else {
        format!("{} s", (micros / 1e3).round() / 1e3)
    }
}

/// A measured time, to about three figures: `0.6 ms`, `124 ms`, `2.41 s`.
pub fn time(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        ms if ms < 9.95 => format!("{ms:.1} ms"),
        ms if ms < 999.5 => format!("{ms:.0} ms"),
        ms => format!("{:.2} s", ms / 1e3),
    }
}

/// A size: `20 B`, `1040 MiB`, `2 GiB`.
pub fn size(bytes: u64) -> String {
    let (unit, name) = [(GIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")]
        .into_iter()
        .find(|&(unit, _)| {
            bytes >= unit && (unit < GIB || bytes.is_multiple_of(GIB) || bytes > 10 * GIB)
        })
        .unwrap_or((1, "B"));
    format!("{} {name}", (bytes as f64 / unit as f64 * 100.0).round() / 100.0)
}

/// A measured peak, always in MiB so that a column of them lines up.
pub fn memory(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / MIB as f64)
}

/// A number with thousands separators.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// To the microsecond.
pub fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_every_spelling() {
        for (text, ms) in [("2", 2000), ("2s", 2000), ("0.5 s", 500), ("250MS", 250), ("1초", 1000)]
        {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(ms)), "{text}");
        }
        for text in ["", "0", "-1", "2x", "1e400", "nan", "1,5", "25h"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_binary_and_default_to_mib() {
        for (text, bytes) in [("256", 256 * MIB), ("128 MB", 128 * MIB), ("1.5GiB", 1536 * MIB)] {
            assert_eq!(parse_size(text), Ok(bytes), "{text}");
        }
        for text in ["", "0", "lots", "268435456"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn figures_are_short() {
        assert_eq!(time_limit(Duration::from_millis(1500)), "1.5 s");
        assert_eq!(time_limit(Duration::from_millis(300)), "300 ms");
        assert_eq!(time(Duration::from_micros(999_700)), "1.00 s");
        assert_eq!(size(1040 * MIB), "1040 MiB");
        assert_eq!(grouped(1_002_003), "1,002,003");
    }
}
