//! Compares the sources in a download with each other, and with those of earlier classes.

use std::path::{Path, PathBuf};

use super::class::student_files::language_of;
use super::languages::language::source_extension;
use super::sources::recode::recode;
use super::{Languages, Session, prepared};
use crate::formats::download::{self, Content, Item, Pattern, ProblemNames, Wanted};
use crate::formats::roster::Roster;
use crate::model::similarity::{self, Entrant, MOST_BYTES, MOST_ENTRANTS, Similarity, SourceFile};
use crate::model::text::char_start;
use crate::model::{Error, LanguageRules, Message, reason, some_of};
use crate::system::decode::Stated;
use crate::system::{RealPath, files, names};

/// Of a longer file, only the start is compared.
const FILE_BYTES: usize = 256 << 10;

pub struct SimilarRequest {
    pub submissions: PathBuf,
    pub starter: Option<PathBuf>,
    pub archives: Vec<PathBuf>,
    pub roster: Option<PathBuf>,
    pub pattern: Option<String>,
    /// `None` for every pair.
    pub top: Option<usize>,
    pub encoding: Stated,
}

pub fn similar(request: &SimilarRequest, session: &Session) -> Result<Similarity, Error> {
    let reader = Reader::new(request.encoding)?;
    let roster = request
        .roster
        .as_ref()
        .map(|it| Roster::read(it, None, &[String::new()], request.encoding));
    let pattern = request.pattern.as_deref().map(Pattern::parse).transpose()?;
    let others = request.starter.iter().chain(&request.archives).chain(&request.roster);
    let skipped = Vec::from_iter(others.flat_map(|path| path.real()));
    let (mut entrants, left_out) = reader.class(
        &request.submissions,
        &skipped,
        pattern.as_ref(),
        roster.transpose()?.as_ref(),
    )?;
    left_out.into_iter().for_each(|warning| session.warn(warning));
    entrants.extend(reader.archives(&request.archives)?);
    let starter = request.starter.as_deref().map(|path| reader.starter(path)).transpose()?;
    check_size(entrants.len(), entrants.iter().map(Entrant::bytes).sum())?;
    if entrants.len() < 2 {
        return Err(message!("nothing-to-compare")
            .at(names::readable(&request.submissions))
            .into());
    }
    let most = similarity::MOST_FOR_EVERY_PAIR;
    if request.top.is_none() && entrants.len() > most {
        return Err(message!("too-many-pairs", most).into());
    }
    Ok(similarity::compare(entrants, &starter.unwrap_or_default(), request.top))
}

pub fn check_size(submissions: usize, bytes: u64) -> Result<(), Message> {
    match submissions <= MOST_ENTRANTS && bytes <= MOST_BYTES {
        true => Ok(()),
        false => {
            Err(message!("too-much-to-compare", submissions = MOST_ENTRANTS, most = MOST_BYTES))
        }
    }
}

/// `None` if it is in none of the `languages`.
pub fn source_file(
    name: &str,
    bytes: &[u8],
    languages: &Languages,
    encoding: Stated,
) -> Option<SourceFile> {
    let (language, _) = language_of(&[languages], &source_extension(Path::new(name)))?;
    let (mut text, _) = recode(bytes, &language.syntax, encoding);
    text.truncate(char_start(text.as_bytes(), FILE_BYTES));
    Some(SourceFile { name: name.to_owned(), language: language.id.clone(), text })
}

/// Reads sources with no problem to say what they are for.
pub struct Reader {
    languages: Languages,
    encoding: Stated,
}

impl Reader {
    pub fn new(encoding: Stated) -> Result<Self, Error> {
        Ok(Self { languages: prepared::resolve(&LanguageRules::default())?, encoding })
    }

    /// `path` is a folder, a ZIP or one file.
    pub fn starter(&self, path: &Path) -> Result<Vec<SourceFile>, Message> {
        let name = names::readable(path);
        let found = if path.is_file() && names::extension(path) != "zip" {
            let bytes =
                files::read_at_most(path, MOST_BYTES).map_err(|it| reason(&it).at(&name))?;
            Vec::from_iter(
                bytes.and_then(|it| source_file(&name, &it, &self.languages, self.encoding)),
            )
        } else {
            self.sources(&self.items(path, &[])?)
        };
        if found.is_empty() { Err(message!("no-source-to-compare").at(name)) } else { Ok(found) }
    }

    pub fn archives(&self, paths: &[PathBuf]) -> Result<Vec<Entrant>, Message> {
        let mut all = Vec::new();
        for path in paths {
            let (name, (entrants, _)) = (names::readable(path), self.class(path, &[], None, None)?);
            let id = |own: &str| format!("{}/{own}", name.trim_end_matches('/'));
            all.extend(entrants.into_iter().map(|it| Entrant {
                id: id(&it.id),
                is_archived: true,
                ..it
            }));
            check_size(all.len(), all.iter().map(Entrant::bytes).sum())?;
        }
        Ok(all)
    }

    /// With warnings about what is left out.
    fn class(
        &self,
        path: &Path,
        skipped: &[PathBuf],
        pattern: Option<&Pattern>,
        roster: Option<&Roster>,
    ) -> Result<(Vec<Entrant>, Vec<Message>), Message> {
        let (items, in_it) =
            (self.items(path, skipped)?, |fault: Message| fault.at(names::readable(path)));
        let download = download::by_student(items, pattern, roster, ProblemNames(&[], &[]), &[])
            .map_err(in_it)?;
        let (mut entrants, mut without) = (Vec::new(), Vec::new());
        for matched in download
            .students
            .into_iter()
            .filter(|it| !it.senders.is_empty() && it.teammate.is_none())
        {
            let files =
                Vec::from_iter(matched.senders.iter().flat_map(|it| self.sources(&it.items)));
            let (id, name) = (matched.student.id, matched.student.name);
            match files.is_empty() {
                true => without.push(id),
                false => entrants.push(Entrant { id, name, files, ..Entrant::default() }),
            }
        }
        if entrants.is_empty() {
            return Err(in_it(message!("no-source-to-compare")));
        }
        let without =
            (!without.is_empty()).then(|| message!("no-source-from", students = some_of(&without)));
        let left_out = download.strays.into_iter().chain(without);
        Ok((entrants, left_out.map(|fault| message!("not-compared", fault)).collect()))
    }

    fn items(&self, path: &Path, skipped: &[PathBuf]) -> Result<Vec<Item>, Message> {
        let is_source = &|extension: &str| language_of(&[&self.languages], extension).is_some();
        download::read(path, skipped, Wanted { is_source, is_known: &|_| false }, self.encoding)
    }

    fn sources(&self, items: &[Item]) -> Vec<SourceFile> {
        let source = |item: &Item| match &item.content {
            Content::Text(bytes) => source_file(&item.path, bytes, &self.languages, self.encoding),
            _ => None,
        };
        items.iter().filter_map(source).collect()
    }
}
