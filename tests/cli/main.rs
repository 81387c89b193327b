//! Tests of `grader` as a user runs it. They are one binary, so that it is linked once.

mod authoring;
mod bad_input;
mod builds;
mod bundled;
mod checkers;
mod class;
mod class_intake;
mod class_pages;
mod comparing;
mod display;
mod hints;
mod interactors;
mod kattis;
mod languages;
mod limits;
mod namings;
mod packages;
mod processes;
mod regen;
mod reports;
#[cfg(linux_backend)]
mod sandbox;
mod scene;
mod shards;
mod slurm;
mod stress;
mod test_data;
