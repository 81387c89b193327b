//! The flags that ask for reports and for events.

use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};

use super::console::Console;
use crate::model::{Error, Event};
use crate::render::destinations::Target;
use crate::render::reports::FORMATS;
use crate::render::reports::gradescope::VISIBILITIES;
use crate::render::{Destinations, class_folder, event_stream, words};
use crate::system::{atomic, files, names, os};

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Reports {
    #[arg(long = "report", value_name = "FORMAT[=PATH]")]
    #[arg(help = format!("Write a report: {}; without a path it replaces the table on stdout; may be repeated", FORMATS.map(|format| format.0).join(", ")))]
    #[arg(value_parser = OsStringValueParser::new().try_map(|text| Target::parse(text, &FORMATS).map_err(|fault| words::raw(&fault))))]
    targets: Vec<Target>,
    /// When Gradescope shows students their verdicts on the cases that are not samples
    #[arg(long, value_name = "WHEN", default_value = VISIBILITIES[0], value_parser = VISIBILITIES)]
    gradescope_visibility: String,
}

impl Reports {
    pub fn destinations(&self) -> Destinations {
        Destinations {
            targets: self.targets.clone(),
            visibility: self.gradescope_visibility.clone(),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Events {
    /// Write what happens to this file, or - for stdout, as one JSON object a line
    #[arg(long, value_name = "PATH")]
    events: Option<PathBuf>,
}

impl Events {
    pub fn file(&self) -> Option<&Path> {
        self.events.as_deref().filter(|path| *path != Path::new("-") && !os::is_stdout(path))
    }

    /// `out` is the folder that `class` writes to, which may not be there yet.
    pub fn start(
        &self,
        command: &'static str,
        reports: &Destinations,
        out: Option<&Path>,
        console: &Console,
    ) -> Result<(), Error> {
        let is_one = |one: &Path, other: &Path| {
            names::whole(one) == names::whole(other) || files::is_same(one, other)
        };
        match self.file() {
            None if self.events.is_none() => return Ok(()),
            None if reports.takes_stdout() => {
                return Err(message!("events-and-report-on-stdout").into());
            }
            None => console.send_events(None),
            Some(path) => {
                let out = out.filter(|out| is_one(out, atomic::folder_of(path)));
                if reports.paths().any(|report| is_one(report, path))
                    || out.is_some() && class_folder::is_own_name(path)
                {
                    return Err(message!("events-named-twice", path = names::readable(path)).into());
                }
                out.iter().try_for_each(std::fs::create_dir_all)?;
                console.send_events(Some(event_stream::create(path)?));
            }
        }
        console.hear(Event::Started { format: event_stream::FORMAT, command });
        Ok(())
    }
}
