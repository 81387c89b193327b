//! Tells a runtime that cannot start from a submission that crashes.

use std::time::Duration;

use super::{Build, Builder, Plan};
use crate::model::text::visible_lines;
use crate::model::{Exit, Limits, Message};
use crate::system::process::{Runner, Task};

impl Builder {
    /// Why the language's known good program also crashes when it is run as `build` is, if it does.
    pub fn runtime_fault(&self, build: &Build) -> Option<Message> {
        let (language, limits, sanitize) = build.made_with.as_ref()?;
        let name = format!("{language:?} {} {sanitize}", limits.memory);
        let check = || {
            let hello = self.build(
                &Plan::hello(language)?,
                Limits { time: Duration::from_secs(20), ..*limits },
                *sanitize,
            );
            let mut runner = Runner::start(&hello.ready.as_ref()?.program, &self.isolation).ok()?;
            let run = runner
                .run(runner.feed(0).ok()?, Task::new(hello.limits.caps(0)), &self.cancel)
                .ok()?;
            (run.outcome.stop.is_none() && run.outcome.exit != Exit::Code(0)).then(|| {
                let said =
                    visible_lines(&run.stderr.head).lines().take(2).collect::<Vec<_>>().join("; ");
                message!("runtime-broken", said, language = language.name)
            })
        };
        self.runtimes.get(name, check)
    }
}
