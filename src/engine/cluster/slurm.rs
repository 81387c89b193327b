//! Slurm's own commands.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::ArrayFolder;
use crate::model::{Error, Message};
use crate::system::os;

/// The options that grader sets itself, or that would hide the job from it.
const RESERVED: [(&str, &str); 9] = [
    ("--array", "-a"),
    ("--job-name", "-J"),
    ("--output", "-o"),
    ("--error", "-e"),
    ("--chdir", "-D"),
    ("--clusters", "-M"),
    ("--wait", "-W"),
    ("--wrap", "--wrap"),
    ("--test-only", "--test-only"),
];

/// A task that is queued or running.
pub struct QueuedTask {
    pub id: String,
    pub index: u32,
    pub is_pending: bool,
    /// Why it is pending.
    pub reason: String,
}

pub fn parse_sbatch_options(line: &str) -> Result<Vec<String>, Message> {
    let words = shell_words::split(line).map_err(Message::text)?;
    // sbatch takes any start of a long option, and short ones in a row after one `-`.
    let is_reserved = |word: &&String| {
        let name = word.split('=').next().unwrap_or_default();
        let letters = word
            .strip_prefix('-')
            .map(|it| format!("-{}", it.trim_start_matches(['v', 'Q', 'H', 'O', 's'])));
        let fits = |(long, short): &(&str, &str)| match name.starts_with("--") {
            true => name.len() > 2 && long.starts_with(name),
            false => letters.as_ref().is_some_and(|it| it.starts_with(short)),
        };
        RESERVED.iter().any(fits)
    };
    match words.iter().find(is_reserved) {
        Some(word) => Err(message!("sbatch-option-reserved", word)),
        None if words.first().is_none_or(|word| !word.starts_with('-')) => {
            Err(message!("sbatch-options-missing"))
        }
        None => Ok(words),
    }
}

/// The variable does what `--clusters` does.
pub fn check_environment() -> Result<(), Message> {
    let word = "SBATCH_CLUSTERS";
    let is_set = std::env::var_os(word).is_some_and(|it| !it.is_empty());
    if is_set { Err(message!("sbatch-option-reserved", word)) } else { Ok(()) }
}

impl QueuedTask {
    /// Slurm would keep it waiting for ever.
    pub fn is_stuck(&self) -> bool {
        ["requeued held", "JobHoldMaxRequeue", "DependencyNeverSatisfied"]
            .iter()
            .any(|it| self.reason.contains(it))
    }
}

/// Gives the job's id. `paths` are the binary, the run's folder, and what else the nodes must see.
pub fn submit(
    run: &ArrayFolder,
    indices: &[u32],
    options: &[String],
    paths: &[PathBuf],
) -> Result<String, Error> {
    let list: Vec<_> = indices.iter().map(u32::to_string).collect();
    let mut arguments: Vec<OsString> = ["--parsable", "--requeue"].map(Into::into).to_vec();
    // A last option that lacks its value takes the next word, which is one that can be spared.
    arguments.extend(options.iter().map(Into::into).chain(["--open-mode=append".into()]));
    arguments.extend(
        [format!("--array={}", list.join(",")), format!("--job-name={}", run.name())]
            .map(Into::into),
    );
    arguments.extend([output_option(run)?, "--chdir".into()]);
    arguments.extend([&run.folder, &run.script()].into_iter().chain(paths).map(Into::into));
    let reply = call("sbatch", &arguments)?;
    let job = reply
        .trim()
        .rsplit('\n')
        .next()
        .and_then(|line| line.split(';').next()?.parse::<u64>().ok());
    job.map(|job| job.to_string()).ok_or_else(|| Error::unavailable(message!("no-job-id")))
}

/// Slurm takes the whole path for a pattern, in which a backslash cannot be escaped.
fn output_option(run: &ArrayFolder) -> Result<OsString, Error> {
    let folder = run.folder.as_os_str().as_encoded_bytes();
    if folder.contains(&b'\\') {
        return Err(Error::unavailable(message!("backslash-in-path")));
    }
    let escaped = folder.split(|&byte| byte == b'%').collect::<Vec<_>>().join(&b"%%"[..]);
    Ok(os::string_of(&[b"--output=", &escaped[..], b"/task-%a-%A.log"].concat()))
}

pub fn tasks(run: &ArrayFolder) -> Result<Vec<QueuedTask>, Error> {
    let name = format!("--name={}", run.name());
    let arguments = ["--noheader", "--all", "--array", "--format=%i|%K|%T|%r", &name, &user()];
    let task = |line: &str| {
        let [id, index, state, reason] = line.trim().splitn(4, '|').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(QueuedTask {
            id: id.to_owned(),
            index: index.parse().ok()?,
            is_pending: !matches!(state, "RUNNING" | "COMPLETING"),
            reason: reason.to_owned(),
        })
    };
    Ok(call("squeue", &arguments.map(Into::into))?.lines().filter_map(task).collect())
}

pub fn cancel(run: &ArrayFolder) -> Result<(), Error> {
    call("scancel", &[format!("--name={}", run.name()).into(), user().into()]).map(drop)
}

pub fn cancel_task(task: &QueuedTask) -> Result<(), Error> {
    call("scancel", &[task.id.clone().into()]).map(drop)
}

fn user() -> String {
    format!("--user={}", os::user_id())
}

fn call(program: &str, arguments: &[OsString]) -> Result<String, Error> {
    let mut command = Command::new(program);
    // These would narrow what is listed or cancelled, or make sbatch wait.
    let misleads = |name: &OsString| {
        ["SQUEUE_", "SCANCEL_", "SBATCH_WAIT"]
            .iter()
            .any(|start| name.to_string_lossy().starts_with(start))
    };
    std::env::vars_os()
        .map(|variable| variable.0)
        .filter(misleads)
        .fold(&mut command, Command::env_remove);
    let output = os::shielded(&mut command).args(arguments).stdin(Stdio::null()).output().map_err(
        |error| match error.kind() {
            std::io::ErrorKind::NotFound => Error::unavailable(message!("slurm-missing", program)),
            _ => Error::io(message!("step-run", program), error),
        },
    )?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => {
            let said = String::from_utf8_lossy(&output.stderr);
            Err(Error::unavailable(match program {
                "sbatch" => message!("job-refused", said = said.trim()),
                _ => message!("slurm-failed", program, said = said.trim()),
            }))
        }
    }
}
