//! Cases that are not `NAME.in` beside `NAME.out`: `in/1.txt`, `input1.txt`, `task.in.1a`, `I.1`,
//! `tests/01` and their like.
//!
//! An answer's path is its input's with the words for input changed to words for output.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Error;
use super::error::Warnings;
use crate::model::{Case, Data, some_of};
use crate::system::{Digest, decode, names};

const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
/// Of two answers that differ only in this word, the earlier is used.
const OUTPUT_WORDS: [&str; 10] = [
    "ans",
    "answer",
    "answers",
    "out",
    "output",
    "outputs",
    "expected",
    "expected_output",
    "ou",
    "sol",
];
/// Only so many of the last words for input in a path are tried.
const MOST_WORDS: usize = 3;
const POLYGON: &str = "NN with NN.a";

/// For each word for input in a path, what the answer has in its place, if anything else.
type Change = Vec<Option<&'static str>>;

/// Whether it has the kind of extension that a case's file has.
pub fn is_plausible(path: &Path) -> bool {
    let extension = names::extension(path);
    let word = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    ["", "txt", "dat", "a"]
        .iter()
        .chain(&INPUT_WORDS)
        .chain(&OUTPUT_WORDS)
        .any(|known| *known == word)
        || extension.starts_with(|c: char| c.is_ascii_digit())
}

/// Adds the cases in other namings to `cases`, and takes the answers that they use out of `orphans`.
pub fn complete(
    folder: &Path,
    cases: Vec<Case>,
    orphans: &mut Vec<PathBuf>,
    others: Vec<PathBuf>,
    warnings: &mut Warnings,
) -> Result<Vec<Case>, Error> {
    let (usual, unanswered): (Vec<_>, Vec<_>) =
        cases.into_iter().partition(|case| case.answer.is_some());
    let relative = |case: &Case| {
        let inside = case.input.path().and_then(|path| path.strip_prefix(folder).ok());
        inside.map(Path::to_owned).unwrap_or_default()
    };
    let lonely: Vec<_> = unanswered.iter().map(relative).collect();
    let answers = others
        .iter()
        .chain(orphans.iter())
        .map(|path| (names::readable(path).to_lowercase(), path.clone()));
    let mut search = Pairing {
        folder,
        answers: answers.collect(),
        used: HashSet::new(),
        changes: HashMap::new(),
        families: BTreeMap::new(),
    };
    let mut inputs: Vec<_> = lonely.iter().chain(&others).collect();
    inputs.sort();
    for input in &inputs {
        search.pair(input)?;
    }
    let is_bare = usual.is_empty() && unanswered.is_empty() && search.families.is_empty();
    for input in &inputs {
        search.adopt(input, is_bare);
    }
    orphans.retain(|path| !search.used.contains(path));
    let unclaimed = unanswered.into_iter().filter(|case| !search.used.contains(&relative(case)));
    let usual = (
        "NAME.in with NAME.out".to_owned(),
        usual.into_iter().chain(unclaimed).collect::<Vec<_>>(),
    );
    let families =
        std::iter::once(usual).chain(search.families).filter(|family| !family.1.is_empty());
    merge(folder, families.collect(), warnings)
}

struct Pairing<'a> {
    folder: &'a Path,
    /// By their paths in lower case.
    answers: HashMap<String, PathBuf>,
    used: HashSet<PathBuf>,
    /// By the look of an input that was paired: the change that led to its answer.
    changes: HashMap<String, Change>,
    /// By a description of their naming.
    families: BTreeMap<String, Vec<Case>>,
}

impl Pairing<'_> {
    fn pair(&mut self, input: &Path) -> Result<(), Error> {
        let text = names::readable(input);
        let words = input_words(&text);
        let mut found = changes(&text, &words).into_iter().filter_map(|change| {
            let answer = self.answers.get(&changed(&text, &words, &change).to_lowercase())?;
            Some((change, answer.clone()))
        });
        let Some((change, answer)) = found.next() else { return Ok(()) };
        let prefers_ans = change.contains(&Some("ans"));
        if let Some((_, other)) =
            found.find(|(other, _)| !(prefers_ans && other.contains(&Some("out"))))
        {
            let [answer, other] = [answer, other].map(names::readable);
            return Err(Error::new(
                &self.folder.join(input),
                message!("two-answers", answer, other),
            ));
        }
        if !self.used.insert(answer.clone()) {
            let fault = message!("answer-shared", answer = names::readable(answer));
            return Err(Error::new(&self.folder.join(input), fault));
        }
        self.changes.insert(look(&text, &words), change.clone());
        self.add(input, &change, Some(answer));
        Ok(())
    }

    /// An input with no answer is a case if it looks like one that has, or if `is_bare` and it is
    /// plainly an input.
    fn adopt(&mut self, input: &Path, is_bare: bool) {
        let text = names::readable(input);
        let words = input_words(&text);
        let plainly = is_bare
            && (name(&text, &words).chars().all(|c| c.is_ascii_digit())
                || look(&text, &words).contains('*'));
        let usual = words.iter().map(|word| Some(if word.len() > 2 { "output" } else { "out" }));
        let change = self
            .changes
            .get(&look(&text, &words))
            .cloned()
            .or((plainly && !words.is_empty()).then(|| usual.collect()));
        if let Some(change) =
            change.filter(|change| change.len() == words.len() && !self.used.contains(input))
        {
            self.add(input, &change, None);
        }
    }

    fn add(&mut self, input: &Path, change: &Change, answer: Option<PathBuf>) {
        let text = names::readable(input);
        let words = input_words(&text);
        let (mut own_words, mut pairs) = (Vec::new(), Vec::new());
        for (word, other) in
            words.iter().zip(change).filter_map(|(word, other)| Some((word, (*other)?)))
        {
            own_words.push(word.clone());
            pairs.push(format!("{} with {other}", text[word.clone()].to_lowercase()));
        }
        pairs.dedup();
        let name =
            Some(name(&text, &own_words)).filter(|name| !name.is_empty()).unwrap_or("input".into());
        let family = if change.is_empty() { POLYGON.to_owned() } else { pairs.join(" and ") };
        let file = |path: &Path| Data::File(self.folder.join(path));
        let mut case = Case::new(name, file(input), answer.as_deref().map(file));
        case.sample |= case.name.contains(".dummy.");
        case.answer_place = Some(self.folder.join(changed(&text, &words, change)));
        self.used.insert(input.to_owned());
        self.families.entry(family).or_default().push(case);
    }
}

fn input_words(text: &str) -> Vec<Range<usize>> {
    let file = text.rfind('/').map_or(0, |slash| slash + 1);
    let (mut words, mut start) = (Vec::new(), 0);
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        let end = start + run.len();
        let is_usaco =
            start == file && run.eq_ignore_ascii_case(b"i") && text[end..].starts_with('.');
        if is_usaco || INPUT_WORDS.iter().any(|word| run.eq_ignore_ascii_case(word.as_bytes())) {
            words.push(start..end);
        }
        start = end;
    }
    words.split_off(words.len().saturating_sub(MOST_WORDS))
}

/// Every way to change at least one word. With no word, Polygon's way if it may apply.
fn changes(text: &str, words: &[Range<usize>]) -> Vec<Change> {
    if words.is_empty() {
        let is_numbered = text
            .rsplit('/')
            .next()
            .is_some_and(|file| file.bytes().all(|byte| byte.is_ascii_digit()));
        return Vec::from_iter(is_numbered.then(Vec::new));
    }
    let mut all = vec![Vec::new()];
    for word in words {
        let others = if word.len() == 1 { &["o"][..] } else { &OUTPUT_WORDS };
        let choices = || others.iter().copied().map(Some).chain([None]);
        all = all
            .iter()
            .flat_map(|change| choices().map(move |choice| [&change[..], &[choice]].concat()))
            .collect();
    }
    all.pop();
    all
}

fn changed(text: &str, words: &[Range<usize>], change: &Change) -> String {
    let mut path = text.to_owned() + if words.is_empty() { ".a" } else { "" };
    for (word, other) in
        words.iter().zip(change).rev().filter_map(|(word, other)| Some((word, (*other)?)))
    {
        let is_capital = text[word.clone()].bytes().all(|byte| byte.is_ascii_uppercase());
        path.replace_range(
            word.clone(),
            &if is_capital { other.to_uppercase() } else { other.to_owned() },
        );
    }
    path
}

/// What the inputs of one set have in common: their folder if that says `in`, and otherwise their
/// path apart from its numbers.
fn look(text: &str, words: &[Range<usize>]) -> String {
    let (folder, _) = text.rsplit_once('/').unwrap_or_default();
    let is_whole_folder = |word: &Range<usize>| {
        text[word.end..].starts_with('/') && (word.start == 0 || text[..word.start].ends_with('/'))
    };
    if words.iter().any(is_whole_folder) {
        return format!("{folder}/*.{}", names::extension(Path::new(text)));
    }
    let (mut look, mut in_number) = (String::new(), false);
    for c in text.chars() {
        let continues = in_number && c.is_ascii_alphanumeric();
        in_number = continues || c.is_ascii_digit();
        look.extend((!continues).then_some(if in_number { '#' } else { c }));
    }
    look
}

/// The path without `words`, its `.txt`, and the marks that are left over.
fn name(text: &str, words: &[Range<usize>]) -> String {
    const MARKS: [char; 4] = ['.', '_', '-', ' '];
    let mut name = text.to_owned();
    for word in words.iter().rev() {
        let doubled = name[..word.start].ends_with(MARKS) && name[word.end..].starts_with(MARKS);
        name.replace_range(word.start - usize::from(doubled)..word.end, "");
    }
    if name.to_lowercase().ends_with(".txt") {
        name.truncate(name.len() - ".txt".len());
    }
    name.split('/')
        .map(|part| part.trim_matches(MARKS))
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("/")
}

/// Of several namings in one folder, one that only repeats another is left out.
fn merge(
    folder: &Path,
    mut families: Vec<(String, Vec<Case>)>,
    warnings: &mut Warnings,
) -> Result<Vec<Case>, Error> {
    let path = |data: &Data| data.path().map(Path::to_owned).unwrap_or_default();
    let shown = names::readable(folder);
    let is_scratch =
        |family: &(String, Vec<Case>)| matches!(&family.1[..], [only] if only.name == "input");
    if let Some(index) = families.iter().position(is_scratch).filter(|_| families.len() > 1) {
        let (_, left_out) = families.remove(index);
        let naming = names::readable(path(&left_out[0].input).file_name().unwrap_or_default());
        warnings.push(message!("naming-left-out", shown, naming));
    }
    let (mut known, mut kept) = (HashMap::<String, Case>::new(), Vec::new());
    let several = families.len() > 1;
    for (naming, cases) in families {
        let digests: Vec<_> =
            cases.iter().filter(|_| several).map(|case| digest(&case.input)).collect();
        for (case, twin) in
            cases.iter().zip(&digests).filter_map(|(case, digest)| Some((case, known.get(digest)?)))
        {
            if let Some((own, other)) = case
                .answer
                .as_ref()
                .zip(twin.answer.as_ref())
                .filter(|(own, other)| digest(own) != digest(other))
            {
                let fault = message!("answers-differ", other = names::readable(path(other)));
                return Err(Error::new(&path(own), fault));
            }
        }
        if !several || !digests.iter().all(|digest| known.contains_key(digest)) {
            known.extend(digests.into_iter().zip(cases.iter().cloned()));
            kept.push((naming, cases));
        }
    }
    if kept.len() > 1 {
        let namings: Vec<_> =
            kept.iter().map(|family| format!("{} ({})", family.0, family.1.len())).collect();
        warnings.push(message!("several-namings", shown, namings = some_of(&namings)));
    }
    let mut taken = HashSet::new();
    let mut cases: Vec<_> = kept.into_iter().flat_map(|family| family.1).collect();
    for case in cases.iter_mut().filter(|case| !taken.insert(case.name.clone())) {
        let input = path(&case.input);
        case.name = names::readable(input.strip_prefix(folder).unwrap_or(&input));
    }
    Ok(cases)
}

/// The same for two copies that differ only in their line endings.
fn digest(data: &Data) -> String {
    let mut digest = Digest::default();
    let file = data.path().and_then(|path| std::fs::File::open(path).ok());
    let _ = file.map(|file| decode::copy_with_lf(decode::without_bom(file), &mut digest));
    digest.hex()
}
