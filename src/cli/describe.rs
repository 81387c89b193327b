//! `grader completions`, `grader man` and `grader schema`: grader described for other programs.

use std::path::PathBuf;

use super::Console;
use crate::model::{Error, Status};
use crate::system::names;

#[derive(clap::Args)]
#[command(after_help = "\
To install:
  grader completions bash > ~/.local/share/bash-completion/completions/grader
  grader completions fish > ~/.config/fish/completions/grader.fish
  grader completions zsh > ~/.zfunc/_grader      with ~/.zfunc in your fpath")]
pub struct CompletionsArgs {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct ManArgs {
    /// Write it to this folder, with a page for each command; try ~/.local/share/man/man1
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// Completion scripts would offer a hidden command too.
fn public(whole: clap::Command) -> clap::Command {
    let flags = whole.get_arguments().filter(|flag| flag.is_global_set());
    let top = clap::Command::new("grader").version(env!("CARGO_PKG_VERSION")).args(flags);
    top.about(whole.get_about().cloned().unwrap_or_default())
        .after_help(whole.get_after_help().cloned().unwrap_or_default())
        .subcommand_required(true)
        .disable_help_subcommand(true)
        .subcommands(
            whole
                .get_subcommands()
                .filter(|command| !command.is_hide_set() && command.get_name() != "help")
                .cloned(),
        )
}

pub fn completions(
    args: &CompletionsArgs,
    whole: clap::Command,
    console: &Console,
) -> Result<Status, Error> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut public(whole), "grader", &mut script);
    console.write(&script).map(|()| Status::Passed)
}

pub fn man(args: &ManArgs, whole: clap::Command, console: &Console) -> Result<Status, Error> {
    let Some(folder) = &args.out else {
        let mut page = Vec::new();
        clap_mangen::Man::new(public(whole))
            .render(&mut page)
            .map_err(|error| Error::io(message!("step-page"), error))?;
        return console.write(&page).map(|()| Status::Passed);
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(public(whole), folder))
        .map_err(|error| {
            Error::io(message!("step-write-in", path = names::readable(folder)), error)
        })?;
    Ok(Status::Passed)
}

pub fn schema(console: &Console) -> Result<Status, Error> {
    console.write(include_bytes!("../../docs/problem.schema.json")).map(|()| Status::Passed)
}
