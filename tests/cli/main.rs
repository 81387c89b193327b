//! Tests of `grader` as a user runs it. They are one binary, so that it is linked once.

mod bad_input;
mod bundled;
mod comparing;
mod display;
mod limits;
mod processes;
mod regen;
mod reports;
mod scene;
mod test_data;
