//! What an ordinary start costs more than a fast one. Each fast run is charged that too.

use std::time::Duration;

use crate::engine::build::Memo;
use crate::model::{Caps, Exit, Limits, Outcome};
use crate::system::process::{Cancel, Runner, Task};

/// Each is measured once in a command. `None` for a fast path that does not work here.
pub type Surcharges = Memo<Option<Surcharge>>;

#[derive(Clone, Copy)]
pub struct Surcharge {
    pub cpu: Duration,
    wall: Duration,
    memory: u64,
}

impl Surcharge {
    /// Both runners have the same program, which needs no input.
    pub fn measure(
        ordinary: &mut Runner,
        fast: &mut Runner,
        memory: u64,
        cancel: &Cancel,
    ) -> Option<Self> {
        let caps = Caps { memory, ..Limits::default().caps(0) };
        let once = |runner: &mut Runner| {
            let run = runner.run(runner.feed(0).ok()?, Task::new(caps), cancel).ok()?;
            Some(run.outcome).filter(|it| it.stop.is_none() && it.exit == Exit::Code(0))
        };
        let (fast, ordinary) = (once(fast)?, once(ordinary)?);
        Some(Self {
            cpu: ordinary.cpu.saturating_sub(fast.cpu),
            wall: ordinary.wall.saturating_sub(fast.wall),
            memory: ordinary.memory.saturating_sub(fast.memory),
        })
    }

    pub fn add_to(self, outcome: &mut Outcome) {
        outcome.cpu += self.cpu;
        outcome.wall += self.wall;
        outcome.memory += self.memory;
    }
}
