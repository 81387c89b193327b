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

// Changes to single bytes seldom leave a long JSON or YAML text readable, so half of the changes
// put an extreme in place of a number, or empty a list or a string.
#[cfg(fuzzing)]
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    const EXTREMES: &str =
        "0 1 2 9 -1 0.1 65536 4294967295 18446744073709551615 1e15 1e308 1e-300 null";
    let (mut random, mut text) = (fastrand::Rng::with_seed(seed.into()), data[..size].to_vec());
    let opens = |&at: &usize| {
        b"[\"0123456789".contains(&text[at]) && (at == 0 || !text[at - 1].is_ascii_alphanumeric())
    };
    let Some(at) = random.choice(Vec::from_iter((0..size).filter(opens))).filter(|_| random.bool())
    else {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    };
    let first = text[at];
    let ends = |&byte: &u8| match first {
        b'[' => byte == b']',
        b'"' => byte == b'"',
        _ => !byte.is_ascii_digit() && byte != b'.',
    };
    let end = text[at + 1..].iter().position(ends).map_or(size, |length| at + 1 + length);
    match random.choice(Vec::from_iter(EXTREMES.split(' '))).filter(|_| first.is_ascii_digit()) {
        Some(number) => drop(text.splice(at..end, number.bytes())),
        None => drop(text.drain(at + 1..end)),
    }
    text.truncate(most);
    data[..text.len()].copy_from_slice(&text);
    text.len()
});

#[cfg(not(fuzzing))]
fn main() {
    std::env::args_os().skip(1).for_each(|path| feed(&std::fs::read(path).expect("a file")));
}
