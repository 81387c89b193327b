//! `grader add`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Console, asking};
use crate::engine::add::CaseFolder;
use crate::formats::pasted::{self, Example};
use crate::model::{Error, Status};
use crate::render::paint::{GOOD, paint};
use crate::render::words;
use crate::system::process::Cancel;
use crate::system::{decode, names};

#[derive(clap::Args)]
#[command(after_help = "\
At a terminal, it asks for the input and then for the output. In a pipe, put a line of --- between them:
  printf '1 2\\n---\\n3\\n' | grader add cases")]
pub struct Args {
    /// A problem or a folder of cases; the folder is made if it is not there
    #[arg(default_value = ".")]
    cases: PathBuf,
    /// A file with the input, or - for stdin [default: pasted or piped]
    input: Option<PathBuf>,
    /// A file with its answer, or - for stdin
    answer: Option<PathBuf>,
}

pub fn add(args: &Args, console: &Arc<Console>) -> Result<Status, Error> {
    let session = console.session_until(Cancel::default());
    let mut folder = CaseFolder::of(&args.cases, &session)?;
    for example in examples(args, console)? {
        let path = folder.add(&example, &session)?;
        let path = names::readable(path.strip_prefix(".").unwrap_or(&path));
        let extent = |text: &String| message!("count-lines", lines = text.lines().count());
        let saved = match (extent(&example.input), example.answer.as_ref().map(extent)) {
            (input, Some(answer)) => message!("case-added", path, input, answer),
            (input, None) => message!("case-added-unanswered", path, input),
        };
        console.print(&format!("{} {}\n", paint(GOOD, '✓'), words::line(&saved)))?;
    }
    Ok(Status::Passed)
}

fn examples(args: &Args, console: &Console) -> Result<Vec<Example>, Error> {
    let text = |path: &Path, what| {
        asking::whole(path, what, console, &Cancel::default()).map(|it| decode::text(&it, None).0)
    };
    let stdin = Path::new("-");
    let input = text(args.input.as_deref().unwrap_or(stdin), message!("paste-input"))?;
    let has_both = args.input.as_deref().is_none_or(|it| it == stdin)
        && args.answer.as_deref().is_none_or(|it| it == stdin);
    if has_both && (!asking::can_ask() || pasted::under_headings(&input).is_some()) {
        return Ok(pasted::examples(&input)?);
    }
    let answer = match args.answer.as_deref().or(has_both.then_some(stdin)) {
        Some(path) if path != stdin => {
            Some(pasted::cleaned(&text(path, message!("paste-answer"))?))
        }
        // Only an empty file says that the answer is empty.
        Some(_) => Some(pasted::one_part(&text(stdin, message!("paste-answer"))?))
            .filter(|it| !it.is_empty()),
        None => None,
    };
    Ok(vec![Example { input: pasted::one_part(&input), answer }])
}
