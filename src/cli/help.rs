//! `--help` in the user's language. The English is in the comments on the flags, where clap wants it,
//! and every other catalogue has an entry `help-…` for each piece of it.

use clap::{Arg, Command};

use crate::model::Message;
use crate::model::text::squeezed;
use crate::render::locale::Locale;
use crate::render::reports::FORMATS;
use crate::render::words;

pub const LOCALE_VARIABLE: &str = "GRADER_LOCALE";

/// This comes before clap reads the flags, so that what it says of them is in that language too.
pub fn choose_locale() {
    let arguments = std::env::args_os().map(|it| it.to_string_lossy().into_owned());
    let arguments = Vec::from_iter(arguments.take_while(|it| it != "--"));
    let flag = arguments.iter().enumerate().rev().find_map(|(at, word)| match &**word {
        "--locale" => arguments.get(at + 1).cloned(),
        _ => word.strip_prefix("--locale=").map(str::to_owned),
    });
    if let Some(locale) =
        flag.or(std::env::var(LOCALE_VARIABLE).ok()).and_then(|it| Locale::named(&it).ok())
    {
        locale.choose();
    }
}

/// An empty one leaves the choice to the system.
pub fn check_locale(text: &str) -> Result<String, String> {
    match Locale::named(text) {
        Err(fault) if !text.is_empty() => Err(words::raw(&fault)),
        _ => Ok(text.to_owned()),
    }
}

pub fn translated(mut whole: Command, locale: &Locale) -> Command {
    whole.build();
    if locale.is_english() {
        return whole;
    }
    in_words(whole, &|code, value| entry(locale, code, value))
}

/// The words of `help-CODE`, in which `$value` stands for `value`.
pub fn entry(locale: &Locale, code: &str, value: &str) -> Option<String> {
    let message = Message { code: format!("help-{code}").into(), args: Default::default() };
    words::in_locale(locale, &message.with("value", value))
}

/// Gives the entry for a code and a value.
pub type Entries<'a> = &'a dyn Fn(&str, &str) -> Option<String>;

/// `command` has been built. What has no entry stays in English.
pub fn in_words(mut command: Command, entries: Entries) -> Command {
    let name = command.get_name().to_owned();
    let say = |code: &str| entries(code, "");
    let about = command.get_about().and_then(|about| say(&name).or(Some(about.to_string())));
    let after = command
        .get_after_help()
        .and_then(|after| say(&format!("{name}-after")).or(Some(after.to_string())));
    let usage = say!("heading-usage");
    let style = *command.get_styles().get_usage();
    command = command
        .help_template(format!("{{about-with-newline}}\n{style}{usage}:{style:#} {{usage}}\n\n{{all-args}}{{after-help}}"))
        .subcommand_help_heading(&*say("heading-commands").unwrap_or_default().leak())
        .mut_args(|flag| flag_in_words(flag, &name, entries))
        .mut_subcommands(|inner| if inner.is_hide_set() { inner } else { in_words(inner, entries) });
    command = about.into_iter().fold(command, Command::about);
    after.into_iter().fold(command, Command::after_help)
}

/// A flag has an entry for its command, or else one that all commands share.
fn flag_in_words(flag: Arg, command: &str, entries: Entries) -> Arg {
    let id = flag.get_long().unwrap_or(flag.get_id().as_str());
    let formats = FORMATS.map(|format| format.0).join(", ");
    let own = entries(&format!("{command}-{id}"), &formats)
        .or_else(|| entries(&format!("flag-{id}"), &formats));
    let takes_values = flag.get_action().takes_values();
    let default = flag
        .get_default_values()
        .first()
        .filter(|_| takes_values && !flag.is_hide_default_value_set());
    let choices =
        Vec::from_iter(flag.get_possible_values().iter().map(|it| it.get_name().to_owned()));
    let notes = [
        flag.get_env().and_then(|name| entries("note-variable", &name.to_string_lossy())),
        default.and_then(|value| entries("note-default", &value.to_string_lossy())),
        Some(choices)
            .filter(|it| !it.is_empty())
            .and_then(|it| entries("note-choices", &it.join(", "))),
    ];
    let help = own.or(flag.get_help().map(ToString::to_string));
    let help = Vec::from_iter(help.into_iter().chain(notes.into_iter().flatten())).join(" ");
    let heading = flag.get_help_heading().map(|english| {
        let key = squeezed(english.split(',').next().unwrap_or(english));
        &*entries(&format!("heading-{key}"), "").unwrap_or(english.to_owned()).leak()
    });
    let flag = flag.help(help).long_help(None).hide_env(true);
    let flag = heading.into_iter().fold(flag, Arg::help_heading);
    if takes_values { flag.hide_default_value(true).hide_possible_values(true) } else { flag }
}

/// clap has no setting for the two headings that it makes itself.
pub fn rendered(command: &mut Command, locale: &Locale) -> String {
    ["Arguments", "Options"].into_iter().fold(
        command.render_help().ansi().to_string(),
        |text, english| {
            let own = entry(locale, &format!("heading-{}", squeezed(english)), "")
                .unwrap_or(english.to_owned());
            text.replacen(&format!("{english}:"), &format!("{own}:"), 1)
        },
    )
}
