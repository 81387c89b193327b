//! Self-contained pages: the class report, and each student's feedback.

pub mod class;
pub mod feedback;
