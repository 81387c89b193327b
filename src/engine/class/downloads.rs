//! Reads each download, chooses each student's files, and keeps the latest where there are several.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::choose::{Choice, Chooser};
use super::request::ClassRequest;
use super::student_files::language_of;
use crate::engine::Prepared;
use crate::formats::download::{self, Download, Matched, Pattern, Wanted};
use crate::formats::roster::Roster;
use crate::model::moment::Moment;
use crate::model::{Arrival, Message, ReturnAddress, Standing, Student};
use crate::system::{RealPath, names};

pub struct Gathered {
    pub layout: Message,
    pub strays: Vec<Message>,
    /// In order of id.
    pub students: Vec<Sent>,
    /// The places of the choices that were followed. The remembered ones come after the new.
    pub followed: BTreeSet<usize>,
}

pub struct Sent {
    pub student: Student,
    /// One per problem.
    pub pieces: Vec<Piece>,
    pub address: Option<ReturnAddress>,
}

pub struct Piece {
    pub choice: Choice,
    pub arrival: Arrival,
    pub teammate: Option<String>,
    download: String,
    /// A person's choice names its download.
    is_pinned: bool,
}

pub fn gather(
    request: &ClassRequest,
    problems: &[Prepared],
    roster: Option<&Roster>,
    chooser: &Chooser,
) -> Result<Gathered, Message> {
    let (mut students, mut places) = (Vec::<Sent>::new(), HashMap::new());
    let (mut layouts, mut strays, mut senders, mut followed) =
        (Vec::new(), Vec::new(), Vec::new(), BTreeSet::new());
    let is_several = request.submissions.len() > 1;
    for path in &request.submissions {
        let (name, download) =
            (names::readable(&**path), read(path, request, problems, roster, chooser)?);
        let (origins, choices) = choices_for(path, request);
        for matched in download.students {
            let piece = |choice: Choice| {
                followed.extend(choice.follows.iter().map(|&at| origins[at].0));
                let is_pinned = choice.follows.iter().any(|&at| origins[at].1);
                let (arrival, teammate) = (matched.arrival(), matched.teammate.clone());
                Piece { choice, arrival, teammate, download: name.clone(), is_pinned }
            };
            let pieces = Vec::from_iter(chooser.choose(&matched, &choices).into_iter().map(piece));
            let sent =
                Sent { address: address(&matched, download.lms), student: matched.student, pieces };
            match *places.entry(sent.student.id.clone()).or_insert(students.len()) {
                place if place == students.len() => students.push(sent),
                place => students[place].add(sent),
            }
        }
        let in_it = |it: Message| if is_several { it.at(&name) } else { it };
        strays.extend(download.strays.into_iter().map(in_it));
        layouts.push(if is_several {
            message!("layout-of", name, layout = download.layout)
        } else {
            download.layout
        });
        senders.extend(download.senders);
    }
    if let Some((sender, _)) = request.given.assignments.iter().find(|it| !senders.contains(&it.0))
    {
        return Err(message!("assignment-fits-nothing", sender));
    }
    students.sort_by(|a, b| names::natural_order(&a.student.id, &b.student.id));
    let layout = if is_several { message!("layout-several", layouts) } else { layouts.remove(0) };
    Ok(Gathered { layout, strays, students, followed })
}

fn read(
    path: &Path,
    request: &ClassRequest,
    problems: &[Prepared],
    roster: Option<&Roster>,
    chooser: &Chooser,
) -> Result<Download, Message> {
    let ours = request.out.iter().chain(&request.roster).chain(&request.ignored);
    let mut skipped: Vec<_> = ours.flat_map(|path| path.real()).collect();
    if path.real().is_ok_and(|path| skipped.contains(&path)) {
        return Err(message!("out-is-submissions"));
    }
    skipped.extend(problems.iter().flat_map(|problem| problem.location.folders.clone()));
    skipped.extend(request.submissions.iter().flat_map(|other| other.real()));
    let pattern = request.pattern.as_deref().map(Pattern::parse).transpose()?;
    let wanted = Wanted {
        is_source: &|extension| language_of(&chooser.languages, extension).is_some(),
        is_known: &|name| {
            chooser.names.0.contains(&name) || roster.is_some_and(|it| it.keys.contains_key(name))
        },
    };
    let items = download::read(path, &skipped, wanted, chooser.encoding)?;
    let assignments = [&request.given.assignments[..], &request.remembered.assignments].concat();
    download::by_student(items, pattern.as_ref(), roster, chooser.names, &assignments)
        .map_err(|fault| fault.at(names::readable(path)))
}

/// A choice's place among all, and whether it names its download.
type Origin = (usize, bool);

/// One like `1001=late.zip/a.c` is for that download alone.
fn choices_for(own: &Path, request: &ClassRequest) -> (Vec<Origin>, Vec<(String, String)>) {
    let inside = |download: &Path, file: &str| {
        let forms = [download, download.file_name().unwrap_or_default().as_ref()];
        let rest = forms.iter().find_map(|form| Path::new(file).strip_prefix(form).ok());
        rest.map(names::readable).filter(|rest| request.submissions.len() > 1 && rest != file)
    };
    let all = request.given.choices.iter().chain(&request.remembered.choices).enumerate();
    let fitting = all.filter_map(|(place, (key, file))| match inside(own, file) {
        Some(rest) => Some(((place, true), (key.clone(), rest))),
        None if request.submissions.iter().any(|other| inside(other, file).is_some()) => None,
        None => Some(((place, false), (key.clone(), file.clone()))),
    });
    fitting.unzip()
}

/// A page holds one student's grade and its reasons, so it goes only to an entry that is surely theirs alone.
fn address(matched: &Matched, lms: &str) -> Option<ReturnAddress> {
    let guesses = ["group-work", "perhaps-a-group", "matched-by-file-name", "matched-by-number"];
    let is_guessed =
        matched.doubt.is_some() || matched.notes.iter().any(|it| guesses.contains(&&*it.code));
    let [sender] = &matched.senders[..] else { return None };
    let (prefix, is_zip) = sender.prefixes.iter().min_by_key(|it| it.1)?.clone();
    (["Canvas", "Moodle"].contains(&lms)
        && !(is_guessed || matched.is_shared || matched.is_assigned))
        .then(|| ReturnAddress { lms: lms.to_lowercase(), prefix, is_zip })
}

impl Sent {
    fn add(&mut self, later: Self) {
        if self.student.name.is_empty() {
            self.student.name = later.student.name;
        }
        self.address = later.address.or(self.address.take());
        let is_new = |(own, later): &(&Piece, &Piece)| {
            later.choice.work.is_some() && later.choice.work != own.choice.work
        };
        let renewed = self.pieces.iter().zip(&later.pieces).find(is_new);
        let has_one_time = renewed.is_some_and(|(own, later)| {
            !own.arrival.submitted.is_empty() && own.arrival.submitted == later.arrival.submitted
        });
        for (own, later) in self.pieces.iter_mut().zip(later.pieces) {
            own.meet(later);
            own.arrival.is_unsure |= has_one_time;
        }
    }
}

impl Piece {
    /// Becomes the one of the two that counts, and notes the other.
    fn meet(&mut self, mut later: Self) {
        let standings = [self.choice.standing, later.choice.standing];
        let is_the_same = self.choice.work.is_some() && self.choice.work == later.choice.work;
        if standings[1] == Standing::Missing || is_the_same && !later.is_pinned {
            return;
        }
        let time = |it: &Self| {
            Moment::parse(&it.arrival.submitted, None)
                .ok()
                .map(|it| it.on_its_clock(0) - it.offset.unwrap_or(0))
        };
        let is_older = time(self).zip(time(&later)).is_some_and(|(own, other)| other < own);
        let is_unusable = standings == [Standing::Submitted, Standing::Unreadable];
        if standings[0] == Standing::Missing
            || later.is_pinned
            || !(self.is_pinned || is_older || is_unusable)
        {
            std::mem::swap(self, &mut later);
        }
        let (used, other) = (&self.download, &later.download);
        self.choice.notes.extend(match later.choice.standing {
            Standing::Missing => None,
            Standing::Unreadable => Some(message!("other-download-unreadable", used, other)),
            _ => Some(message!("from-download", used, other)),
        });
    }
}
