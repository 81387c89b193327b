//! Writes a problem as a package for Kattis and DOMjudge.
//!
//! The version is 2023-07-draft, with groups in `testdata.yaml`. That is the one form in which the
//! importers of both take a Markdown statement, a fixed time limit and scored groups.

pub mod data;
pub mod package;
pub mod programs;
pub mod settings;
pub mod statement;
