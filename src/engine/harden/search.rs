//! Looks for inputs that expose the suspects that pass every case.
//!
//! Each suspect gets the same time, so a quick one tries many more inputs than a slow one. A mutant
//! divides its time between the inputs on which it is quick and the others: rare faults need many
//! small inputs, and an overflow needs a large one.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::hunt::Hunt;
use super::probe::{Probe, Probes};
use super::suspect::{self, Run, Suspect};
use crate::engine::judge::Worker;
use crate::engine::stress::search::Stress;
use crate::model::{Event, Stage};

/// Long enough to repay starting a suspect's sandbox. It is shorter if not all would get one.
const TURN: Duration = Duration::from_millis(100);
/// An input that was slow for so many mutants of a solution is taken to be slow for the rest.
const WITNESSES: u32 = 2;

/// How far the search has come for one suspect.
#[derive(Default)]
struct Pursuit {
    suspect: usize,
    /// The number of the input that it takes next.
    next: usize,
    /// How many inputs it was quick on.
    quick: usize,
    put_off: VecDeque<Weak<Probe>>,
    /// Time spent on new inputs, and on those that were put off.
    spent: [Duration; 2],
    /// Of the inputs on which it was given up, the likeliest to take it past the time limit, with the
    /// right solution's time.
    endless: Option<(Duration, Arc<Probe>)>,
    failed: Option<Arc<Probe>>,
}

impl Pursuit {
    fn is_open(&self) -> bool {
        self.failed.is_none()
    }

    fn oldest_put_off(&mut self) -> Option<Arc<Probe>> {
        while self.put_off.front()?.strong_count() == 0 {
            self.put_off.pop_front();
        }
        self.put_off.front()?.upgrade()
    }

    fn give_up_on(&mut self, probe: Arc<Probe>, usual: Duration) {
        if self.endless.as_ref().is_none_or(|it| usual > it.0 * 2 + Duration::from_millis(10)) {
            self.endless = Some((usual, probe));
        }
    }
}

struct Search<'s, 'h, 'a> {
    hunt: &'s Hunt<'h, 'a>,
    suspects: &'s [Suspect<'a>],
    probes: Probes<'s>,
}

/// Gives how many inputs were made, and for each suspect one that it seems to fail on.
pub fn search(
    hunt: &Hunt,
    suspects: &[Suspect],
    seed: u32,
    time: Duration,
) -> (usize, Vec<Option<Arc<Probe>>>) {
    let (end, session) = (Instant::now() + time, &hunt.judge.session);
    let _stage = session.stage(Stage::Searching, None);
    let stress = Stress::new(hunt.judge, hunt.programs, &suspects[0].job);
    let search = Search { hunt, suspects, probes: Probes::new(stress, hunt.originals.len(), seed) };
    let survivors = (0..suspects.len()).filter(|&at| suspects[at].survives());
    let turn = TURN.min(time / survivors.clone().count().max(1) as u32);
    let waiting = Mutex::new(Vec::from_iter(
        survivors.map(|suspect| Pursuit { suspect, ..Pursuit::default() }),
    ));
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let whose_turn = || {
        let mut all = waiting();
        let open = all.iter().enumerate().filter(|it| it.1.is_open());
        let (survivors, inputs) = (open.clone().count(), search.probes.count());
        let (at, _) = open.min_by_key(|it| it.1.spent[0] + it.1.spent[1])?;
        session.tell(Event::Progress { message: message!("telling-apart", survivors, inputs) });
        Some(all.remove(at))
    };
    let is_before = |end| Instant::now() < end && !session.cancel.is_set();
    hunt.judge.on_each(|worker| {
        while is_before(end)
            && let Some(mut pursuit) = whose_turn()
        {
            let turn_ends = end.min(Instant::now() + turn);
            while pursuit.is_open() && is_before(turn_ends) {
                search.step(worker, &mut pursuit);
            }
            waiting().push(pursuit);
        }
    });
    let mut exposing = vec![None; suspects.len()];
    for pursuit in waiting().drain(..) {
        exposing[pursuit.suspect] = pursuit.failed.or(pursuit.endless.map(|it| it.1));
    }
    (search.probes.count(), exposing)
}

impl Search<'_, '_, '_> {
    fn step(&self, worker: &mut Worker, pursuit: &mut Pursuit) {
        let start = Instant::now();
        let is_mostly_slow = pursuit.put_off.len() > 3 * pursuit.quick + 4;
        let credit = match is_mostly_slow {
            true => Some(Duration::MAX),
            false => pursuit.spent[0].checked_sub(pursuit.spent[1]),
        };
        if credit.is_some_and(|credit| self.catch_up(worker, pursuit, credit)) {
            pursuit.spent[1] += start.elapsed();
            return;
        }
        let measured = start.elapsed();
        match self.probes.take(&mut pursuit.next) {
            Some(probe) => self.try_new(worker, pursuit, probe),
            None => _ = self.probes.add(worker),
        }
        pursuit.spent[0] += start.elapsed() - measured;
        pursuit.spent[1] += measured;
    }

    /// A real program gets its whole limit.
    fn try_new(&self, worker: &mut Worker, pursuit: &mut Pursuit, probe: Arc<Probe>) {
        let suspect = &self.suspects[pursuit.suspect];
        let slow_mutants = suspect.original.map(|it| &probe.known[it].slow_mutants);
        if slow_mutants.is_some_and(|it| it.load(Relaxed) >= WITNESSES) {
            return pursuit.put_off.push_back(Arc::downgrade(&probe));
        }
        let quickest = suspect.original.and_then(|it| self.hunt.times[it].iter().min());
        let patience = quickest.map(|&it| it * 3 + Duration::from_millis(10));
        match suspect::run(worker, &suspect.job, &probe.case, patience) {
            Ok(Run::GivenUp) => {
                slow_mutants.iter().for_each(|it| _ = it.fetch_add(1, Relaxed));
                pursuit.put_off.push_back(Arc::downgrade(&probe));
            }
            run => {
                pursuit.quick += 1;
                self.note(worker, pursuit, probe, run.ok())
            }
        }
    }

    /// Tries the oldest input that was put off, unless the right solution needs more than `credit`
    /// for it. Says whether it did.
    fn catch_up(&self, worker: &mut Worker, pursuit: &mut Pursuit, credit: Duration) -> bool {
        let suspect = &self.suspects[pursuit.suspect];
        let (Some(original), Some(probe)) = (suspect.original, pursuit.oldest_put_off()) else {
            return false;
        };
        let usual = self.hunt.time_on(worker, original, &probe);
        if usual.is_some_and(|usual| usual > credit) {
            return false;
        }
        pursuit.put_off.pop_front();
        if let Some(usual) = usual {
            match suspect::run(worker, &suspect.job, &probe.case, Some(suspect::patience(usual))) {
                Ok(Run::GivenUp) => pursuit.give_up_on(probe, usual),
                run => self.note(worker, pursuit, probe, run.ok()),
            }
        }
        true
    }

    /// A failure says nothing about a mutant if the right solution fails there too.
    fn note(
        &self,
        worker: &mut Worker,
        pursuit: &mut Pursuit,
        probe: Arc<Probe>,
        run: Option<Run>,
    ) {
        let original = self.suspects[pursuit.suspect].original;
        if run.is_some_and(|it| it.shows_a_fault())
            && original.is_none_or(|it| self.hunt.time_on(worker, it, &probe).is_some())
        {
            pursuit.failed = Some(probe);
        }
    }
}
