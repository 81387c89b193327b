//! Feeds one of the fuzz targets, the one that `TARGET` names. `run` builds this with libFuzzer;
//! built plainly, it replays the files that it is given.
#![cfg_attr(fuzzing, no_main)]

use batch_grader::internals::FUZZ_TARGETS;

fn feed(bytes: &[u8]) {
    let wanted = std::env::var("TARGET").unwrap_or_default();
    FUZZ_TARGETS.iter().find(|target| target.0 == wanted).expect("a TARGET").1(bytes);
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| feed(bytes));

#[cfg(not(fuzzing))]
fn main() {
    std::env::args_os().skip(1).for_each(|path| feed(&std::fs::read(path).expect("a file")));
}
