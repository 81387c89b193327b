//! Tests of `grader` as a user runs it. They are one binary, so that it is linked once. They rely
//! on Linux's tools; `tests/platforms` has those that run everywhere.
#![cfg(target_os = "linux")]

mod authoring;
mod bad_input;
mod blame;
mod bounds;
mod builds;
mod bundled;
mod checkers;
mod class;
mod class_intake;
mod class_owners;
mod class_pages;
mod class_projects;
mod class_sheets;
mod class_truth;
mod comparing;
mod compatibility;
mod describing;
mod display;
mod encodings;
mod events;
mod fuzz_seeds;
mod hints;
mod interactors;
mod kattis;
mod languages;
mod large_cases;
mod limits;
mod namings;
mod next_steps;
mod other_rules;
mod packages;
mod processes;
mod regen;
mod reports;
#[cfg(linux_backend)]
mod sandbox;
mod scene;
mod shards;
mod slurm;
mod snapshots;
mod soundness;
mod stress;
#[cfg(linux_backend)]
mod surroundings;
mod test_data;
mod wording;
