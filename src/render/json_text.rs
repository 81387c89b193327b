//! JSON that is safe to print.

use std::io;

/// Indented, and with a line feed at its end.
pub fn document(value: &impl serde::Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(value)?;
    bytes.push(b'\n');
    Ok(escape_terminal_controls(bytes))
}

/// JSON lets C1 controls stand as they are, and some terminals obey them.
pub fn escape_terminal_controls(json: Vec<u8>) -> Vec<u8> {
    let mut escaped = Vec::with_capacity(json.len());
    for byte in json {
        if (0x80..=0x9F).contains(&byte) && escaped.pop_if(|last| *last == 0xC2).is_some() {
            escaped.extend(format!("\\u{byte:04x}").bytes());
        } else {
            escaped.push(byte);
        }
    }
    escaped
}
