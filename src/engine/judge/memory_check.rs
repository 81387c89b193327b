//! The build for a case whose run must be free of memory errors and leaks.

use crate::engine::build::{Build, Builder};
use crate::engine::sources::plan::Plan;
use crate::model::{Message, Verdict};
use crate::system::machine;
use crate::system::process::Run;

/// LeakSanitizer needs `ptrace`, which no sandbox may allow, so this looks for leaks in its place.
const LEAK_CHECK: (&str, &str) = ("grader-leaks.c", include_str!("../harness/leaks.c"));

/// `None` for a language that has no sanitizers, in which a run needs no other build.
pub fn build(builder: &Builder, plain: &Build) -> Option<Build> {
    let mut sources = plain.made_from.clone().filter(|_| plain.ready.is_some())?;
    let flags = sources.language.sanitize.as_mut()?;
    if machine::FINDS_LEAKS {
        // The optimiser drops an allocation that is never used, and an overflow is no memory error.
        flags.extend(["-O0", "-fno-sanitize=undefined", "-Wl,--wrap=exit"].map(str::to_owned));
        sources.add_compiled(LEAK_CHECK.0, LEAK_CHECK.1);
    }
    let with = |sources| builder.build(&Plan::of(sources), plain.made_with.0, true);
    let mut build = with(sources.clone());
    // In C, an `inline` function exists only where it is inlined.
    if build.ready.is_none() && machine::FINDS_LEAKS {
        sources.language.sanitize.iter_mut().for_each(|flags| flags.push("-O2".into()));
        build = with(sources);
    }
    if let Some(why) = build.record.failure_in_a_line() {
        build.record.failure = Some((Verdict::JudgeError, message!("memory-check-unbuilt", why)));
    }
    build.limits.time = plain.limits.time * 10;
    Some(build)
}

/// What the check found, if that is why the run failed.
pub fn fault(run: &Run) -> Option<Message> {
    let stderr = String::from_utf8_lossy(&run.stderr.kept()).into_owned();
    let (_, report) = stderr.split_once("ERROR: AddressSanitizer: ")?;
    let mut words = report.split_whitespace();
    let kind = words.next()?;
    let [bytes, blocks] = [words.nth(2), words.nth(2)].map(|word| word?.parse::<u64>().ok());
    Some(match (kind, bytes, blocks) {
        ("memory-leak", Some(bytes), Some(blocks)) => message!("memory-leaked", bytes, blocks),
        _ => message!("memory-error", kind),
    })
}
