//! Rules on what a run leaves besides its output: its exit code and its files.

use std::io::{self, Read};

use super::checker::{self, Ruling};
use super::data;
use crate::model::compare::Open;
use crate::model::{
    Case, Comparison, Data, Exit, LastWords, Leaves, Mode, Role, Rules, Verdict, line_like,
};
use crate::system::process::{Run, Spool};

/// The run's exit code if the case allows it to be other than 0, and it is no crash's.
pub fn allowed_exit(run: &Run, case: &Case, role: Role, words: &LastWords) -> Option<i32> {
    let (Exit::Code(code @ (..=-1 | 1..)), Some(leaves)) = (run.outcome.exit, &case.rules.leaves)
    else {
        return None;
    };
    let stderr = String::from_utf8_lossy(&run.stderr.kept()).into_owned();
    let has_crashed = line_like(&words.crash, &stderr).is_some()
        || line_like(&words.out_of_memory, &stderr).is_some()
        || ["Sanitizer: ", ": runtime error: ", " panicked at "]
            .iter()
            .any(|it| stderr.contains(it));
    // A solver's is what the case is to expect.
    let is_open = role == Role::Solver || leaves.exit.is_some_and(|exit| exit != 0);
    (is_open && !has_crashed).then_some(code & 0xFF)
}

/// Whether the files that `case` gives are used byte for byte.
pub fn is_verbatim(rules: &Rules, case: &Case) -> bool {
    rules.raw || rules.comparison.mode == Mode::Exact || case.rules.leaves.is_none()
}

/// The worst of `ruling`, which is on the output, and those on the rest.
pub fn rule(
    ruling: Ruling,
    leaves: &Leaves,
    exit: i32,
    run: &Run,
    rules: &Rules,
) -> io::Result<Ruling> {
    let wrong = |message| Ruling::new(Verdict::WrongAnswer, Some(message));
    let mut worst = ruling;
    if let Some(wanted) = leaves.exit.filter(|&wanted| wanted != exit && worst.lets_it_finish()) {
        return Ok(wrong(message!("exit-code-differs", wanted, got = exit)));
    }
    for (name, path) in &leaves.files {
        if !worst.lets_it_finish() {
            break;
        }
        let Some((_, content)) = run.files.iter().find(|file| file.0 == *name) else {
            return Ok(wrong(message!("expected-file-missing", name)));
        };
        let own = of_file(&Data::File(path.clone()), content, rules)?;
        if own.verdict != Verdict::Accepted && (worst.credit.is_none() || own.credit.is_none()) {
            let message = own.message.clone().map(|fault| fault.at(name));
            worst = Ruling { message, mismatched_file: Some(name.clone()), ..own };
        }
    }
    Ok(worst)
}

/// Nothing is forgiven in a file that is not text.
pub fn of_file(expected: &Data, actual: &Spool, rules: &Rules) -> io::Result<Ruling> {
    let start = |raw| data::whole(data::open(expected, raw)?.take(8192));
    let is_same = || {
        let stored: Open = &|| data::open(expected, true);
        checker::compared(Comparison::EXACT, stored, actual)
    };
    let exact = is_same()?;
    if exact.verdict == Verdict::Accepted || data::is_binary(&start(rules.raw)?) {
        return Ok(exact);
    }
    checker::compared(rules.comparison.for_files(), &|| data::open(expected, rules.raw), actual)
}
