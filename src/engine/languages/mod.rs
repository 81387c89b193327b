//! Languages, from the layers of their settings.

pub mod language;
pub mod set;
pub mod template;
