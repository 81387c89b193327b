pub mod language;
pub mod template;
