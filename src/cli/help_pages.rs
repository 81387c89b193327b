//! What the pages of help hold: the commands by who uses them, an example of each, and for `-h`
//! only what fits on a screen.

use clap::Command;

use crate::model::Message;

struct Page {
    name: &'static str,
    /// What follows the name in its example.
    example: &'static str,
    /// The flags that `-h` shows.
    flags: &'static str,
}

const fn page(name: &'static str, example: &'static str, flags: &'static str) -> Page {
    Page { name, example, flags }
}

const STUDENTS: &[Page] = &[
    page("run", "cases a.py", "watch case time-limit"),
    page("try", "a.py cases/1.in", "time-limit memory-limit sanitize"),
    page("add", "cases input.txt answer.txt", ""),
    page("listen", "contest --template start.cpp", "template port"),
    page("stress", "cases a.py --reference brute.py", "reference for save"),
    page("explain", "boj15684 sample/2", "svg"),
];
const INSTRUCTORS: &[Page] = &[
    page("class", "sum hw.zip --roster roster.csv --out grades", "out roster dry-run"),
    page("report", "grades --policy policy.toml", "out policy adjust"),
    page("similar", "hw.zip --report html=similar.html", "starter archive report"),
];
const SETTERS: &[Page] = &[
    page("new", "stretch", "kind vscode"),
    page("regen", "stretch", "check force prune"),
    page("verify", "stretch", "case time-scale"),
    page("harden", "stretch --save stretch/data/secret", "against for save"),
    page("export", "stretch --to kattis stretch.zip", "to"),
    page("guess", "cases", ""),
    page("generate", "stretch/input.spec --seed 1", "seed size"),
    page("validate", "stretch/input.spec stretch/data/sample/1.in", ""),
];
const EVERYONE: &[Page] = &[
    page("doctor", "", ""),
    page("list", "", ""),
    page("solve", "rigging-cycles < ladder.in", ""),
    page("completions", "bash", ""),
    page("man", "--out pages", "out"),
    page("schema", "> problem.schema.json", ""),
];

fn groups() -> [(Message, &'static [Page]); 4] {
    [
        (message!("commands-for-students"), STUDENTS),
        (message!("commands-for-instructors"), INSTRUCTORS),
        (message!("commands-for-setters"), SETTERS),
        (message!("commands-for-everyone"), EVERYONE),
    ]
}

/// `command` has been built, and is in the user's language.
pub fn arranged(command: Command, is_short: bool) -> Command {
    match groups().iter().flat_map(|group| group.1).find(|page| page.name == command.get_name()) {
        Some(page) => with_example(command, page, is_short),
        None if command.get_name() == "grader" => with_groups(command, is_short),
        None => command,
    }
}

fn heading(command: &Command, text: &str) -> String {
    let style = command.get_styles().get_header();
    format!("{style}{text}:{style:#}")
}

fn with_example(command: Command, Page { name, example, flags }: &Page, is_short: bool) -> Command {
    let example =
        format!("{} grader {name} {example}", heading(&command, &say!("heading-example")));
    let notes = command.get_after_help().map(ToString::to_string);
    let more = is_short.then(|| say!("more-help", command = format!("grader {name}")));
    let after =
        Vec::from_iter([Some(example.trim_end().to_owned()), notes, more].into_iter().flatten());
    let shorten = |flag: clap::Arg| match flag.get_long().filter(|_| is_short) {
        Some(long) => {
            let is_shown = flags.split(' ').any(|shown| shown == long);
            flag.hide(!is_shown).help_heading(None)
        }
        None => flag,
    };
    command.mut_args(shorten).after_help(after.join("\n"))
}

fn with_groups(command: Command, is_short: bool) -> Command {
    let line = |page: &Page| {
        let about = command
            .find_subcommand(page.name)
            .and_then(Command::get_about)
            .cloned()
            .unwrap_or_default();
        let (start, indent) = (format!("  {:13}", page.name), " ".repeat(15));
        textwrap::fill(
            &about.to_string(),
            textwrap::Options::new(80).initial_indent(&start).subsequent_indent(&indent),
        )
    };
    let group = |(title, pages): (Message, &[Page])| {
        let title = heading(&command, &crate::render::words::raw(&title));
        match is_short {
            true => {
                format!("{title} {}", Vec::from_iter(pages.iter().map(|page| page.name)).join(", "))
            }
            false => format!("{title}\n{}", Vec::from_iter(pages.iter().map(line)).join("\n")),
        }
    };
    let commands = groups().map(group).join(if is_short { "\n" } else { "\n\n" });
    let usage = heading(&command, &say!("heading-usage"));
    let rest = match is_short {
        true => format!("{{after-help}}\n{}", say!("more-help", command = "grader")),
        false => "\n\n{all-args}{after-help}".to_owned(),
    };
    let template =
        format!("{{about-with-newline}}\n{usage} grader <COMMAND> [OPTIONS]\n\n{commands}{rest}");
    command.mut_subcommands(|inner| inner.hide(true)).help_template(template)
}
