//! Says what clap found wrong with a command line, or gives the help that was asked for, in the
//! user's language.

use std::io::Write;

use clap::Command;
use clap::error::{ContextKind, ErrorKind};

use super::{help, help_pages};
use crate::model::visible;
use crate::render::locale::Locale;
use crate::render::paint::{BAD, paint};

pub fn exit(error: &clap::Error, whole: fn() -> Command) -> ! {
    let locale = Locale::current();
    let is_help = matches!(
        error.kind(),
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
    );
    if locale.is_english() && !is_help || error.kind() == ErrorKind::DisplayVersion {
        error.exit();
    }
    let whole = help::translated(whole(), locale);
    let mut words = std::env::args_os().skip(1).filter(|word| word != "help");
    let command = words.find_map(|word| whole.find_subcommand(word)).unwrap_or(&whole).clone();
    let is_short =
        |word: &str| word.starts_with('-') && !word.starts_with("--") && word.contains('h');
    let text = match is_help {
        true => {
            let is_short = error.use_stderr()
                || std::env::args_os().skip(1).any(|word| is_short(&word.to_string_lossy()));
            help::rendered(&mut help_pages::arranged(command, is_short), locale)
        }
        false => {
            let name = command.get_bin_name().unwrap_or(command.get_name());
            let lines = in_words(error, name, &|code, value| help::entry(locale, code, value));
            format!("{} {}\n", paint(BAD.bold(), say!("label-error")), lines.join("\n  "))
        }
    };
    let _ = match error.use_stderr() {
        true => anstream::stderr().write_all(text.as_bytes()),
        false => anstream::stdout().write_all(text.as_bytes()),
    };
    std::process::exit(error.exit_code())
}

/// The fault, and then what may help.
fn in_words(error: &clap::Error, command: &str, entries: help::Entries) -> Vec<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|it| !it.is_empty());
    let (flag, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let both = |other: Option<String>, gap| {
        Some(Vec::from_iter(flag.iter().cloned().chain(other)).join(gap))
    };
    let (code, subject) = match error.kind() {
        ErrorKind::UnknownArgument => ("unknown-argument", flag.clone()),
        ErrorKind::InvalidSubcommand => ("unknown-command", part(ContextKind::InvalidSubcommand)),
        ErrorKind::MissingSubcommand => ("command-missing", Some(command.to_owned())),
        ErrorKind::MissingRequiredArgument => ("argument-missing", flag.clone()),
        ErrorKind::ArgumentConflict if part(ContextKind::PriorArg) == flag => {
            ("given-twice", flag.clone())
        }
        ErrorKind::ArgumentConflict => ("conflict", both(part(ContextKind::PriorArg), ", ")),
        ErrorKind::InvalidValue if value.is_none() => ("value-missing", flag.clone()),
        _ => ("bad-value", both(value, " = ")),
    };
    let near =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue]
            .into_iter()
            .find_map(part);
    let said = |code, value: Option<String>| entries(&format!("error-{code}"), &value?);
    // Our own parsers speak the user's language already, and clap's for numbers do not.
    let why = |fault: &(dyn std::error::Error + 'static)| match fault
        .to_string()
        .split_once(" is not in ")
    {
        Some((_, range)) => said("range", Some(range.replace("..=", "~"))),
        None if fault.is::<std::num::ParseIntError>() => said("not-a-number", Some(String::new())),
        None => Some(fault.to_string()),
    };
    let lines = [
        said(code, subject.or(Some(String::new()))),
        std::error::Error::source(error).and_then(why),
        said("choices", part(ContextKind::ValidValue)),
        said("near", near),
        said("see-help", Some(command.to_owned())),
    ];
    lines.into_iter().flatten().map(visible).collect()
}
