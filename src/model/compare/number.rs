//! When two tokens are the same number, within a tolerance.

/// Two integers must be equal. Other finite numbers pass within `tolerance`, absolutely or
/// relative to `expected`. Anything else, such as `nan` or `0x10`, is not a number.
pub fn close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    if let (Some(expected), Some(actual)) = (integer(expected), integer(actual)) {
        return expected == actual;
    }
    let (Some(expected), Some(actual)) = (finite(expected), finite(actual)) else { return false };
    let allowed = tolerance * expected.abs().max(1.0);
    // Decimals round on their way to binary: 1.1 - 1.0 comes out just above 0.1.
    let rounding = (4.0 * f64::EPSILON * expected.abs().max(actual.abs())).min(allowed / 1000.0);
    (actual - expected).abs() <= allowed + rounding
}

/// Whether it is negative, and its digits without leading zeros.
fn integer(token: &[u8]) -> Option<(bool, &[u8])> {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    Some((token[0] == b'-' && !digits.is_empty(), digits))
}

pub fn finite(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A longer token is compared as text.
pub const LONGEST_NUMBER: usize = 4096;
