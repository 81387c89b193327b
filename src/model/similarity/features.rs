//! The small things that two programs may have in common.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

use super::work::SourceFile;
use crate::model::tokens::{TokenKind, is_in_word};
use crate::model::{BUILT_IN, Syntax};

/// The lengths of the runs of tokens that are compared.
pub const SHORT: usize = 4;
pub const LONG: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    ShortRun,
    LongRun,
    /// A name, or a long word in a comment or a string.
    Word,
    /// A number or a string.
    Constant,
    /// Two words in a row in a comment.
    Phrase,
    WrongOutput,
}

/// A hash, with its kind in the top three bits. A large class has tens of millions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(u64);

impl Feature {
    pub fn of(kind: Kind, content: impl Hash) -> Self {
        Self((kind as u64) << 61 | hash(content) >> 3)
    }

    pub fn kind(self) -> Kind {
        use Kind::*;
        [ShortRun, LongRun, Word, Constant, Phrase, WrongOutput][(self.0 >> 61) as usize]
    }

    /// It never falls as features rise.
    pub fn bucket(self) -> u8 {
        (self.0 >> 56) as u8
    }
}

fn hash(content: impl Hash) -> u64 {
    FxBuildHasher.hash_one(content)
}

/// A file without its layout, and without the names that its author chose.
pub struct Reading<'a> {
    atoms: Vec<Atom>,
    /// Where each token is in the text.
    pub places: Vec<Range<usize>>,
    /// What a copier may or may not have changed, with its text.
    pub details: Vec<(Feature, &'a str)>,
}

enum Atom {
    Fixed(u64),
    /// With how many tokens ago it last stood.
    Name(usize),
}

type Grammar = (Syntax, FxHashSet<&'static str>);

/// By the language's id. A user's own language gets the one with no id.
static GRAMMARS: LazyLock<BTreeMap<&str, Grammar>> = LazyLock::new(|| {
    let all = BUILT_IN.values().flat_map(|it| it.keywords.split_whitespace()).collect();
    let built_in = BUILT_IN.iter().map(|(id, own)| {
        let file = own.language.like.as_ref().map_or(own, |other| &BUILT_IN[other]);
        (id.as_str(), (Syntax::of(&file.language), file.keywords.split_whitespace().collect()))
    });
    built_in.chain([("", (Syntax::of(&Default::default()), all))]).collect()
});

impl<'a> Reading<'a> {
    pub fn of(file: &'a SourceFile) -> Self {
        let (syntax, keywords) = GRAMMARS.get(&*file.language).unwrap_or(&GRAMMARS[""]);
        let (mut code, mut details, mut end) = (Vec::new(), Vec::new(), 0);
        for (kind, text) in syntax.tokens(&file.text) {
            end += text.len();
            if matches!(kind, TokenKind::Comment | TokenKind::String) {
                prose(text, kind == TokenKind::Comment, &mut details);
            }
            let is_layout = matches!(kind, TokenKind::Space | TokenKind::Comment)
                || ["{", "}", ";", "\\"].contains(&text);
            code.extend((!is_layout).then_some((kind, text, end - text.len()..end)));
        }
        let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        // What only ever follows a dot, like `nextInt`, is a library's, and cannot be renamed.
        let is_a_member = |at: usize| {
            at > 1 && code[at - 1].1 == "." && !["self", "this"].contains(&code[at - 2].1)
        };
        let names = code.iter().enumerate().filter(|(at, (kind, text, _))| {
            *kind == TokenKind::Word
                && !is_number(text)
                && !keywords.contains(text)
                && !is_a_member(*at)
        });
        let mut last_seen = FxHashMap::from_iter(names.map(|it| (bare(it.1.1), None)));
        let mut atoms = Vec::with_capacity(code.len());
        for (at, &(kind, text, _)) in code.iter().enumerate() {
            let is_word = kind == TokenKind::Word;
            if let Some(seen) = last_seen.get_mut(bare(text)).filter(|_| is_word) {
                details.extend(seen.is_none().then(|| (word(text), text)));
                atoms.push(Atom::Name(seen.replace(at).map_or(usize::MAX, |then| at - then)));
                continue;
            }
            let content = match kind {
                TokenKind::String => string_hash(text, |name| last_seen.contains_key(name)),
                _ => hash(text),
            };
            let is_constant = kind == TokenKind::String || is_number(text);
            details.extend(is_constant.then_some((Feature::of(Kind::Constant, content), text)));
            atoms.push(Atom::Fixed(content));
        }
        Self { atoms, places: code.into_iter().map(|it| it.2).collect(), details }
    }

    /// One for each place at which such a run starts. A name counts only by where else it stands
    /// in the run, so `a = a + b` is like `x = x + y` and unlike `x = y + z`.
    pub fn runs(&self, kind: Kind) -> impl Iterator<Item = Feature> {
        self.atoms.windows(if kind == Kind::ShortRun { SHORT } else { LONG }).map(move |run| {
            let values = run.iter().enumerate().map(|(at, atom)| match *atom {
                Atom::Fixed(content) => content,
                Atom::Name(ago) => {
                    if ago <= at {
                        ago as u64
                    } else {
                        0
                    }
                }
            });
            let mix =
                |sum: u64, it: u64| (sum.rotate_left(23) ^ it).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            Feature::of(kind, values.fold(1, mix))
        })
    }
}

/// Each once, in order of kind.
pub fn of_files(files: &[SourceFile], wrong_outputs: &[(String, String)]) -> Vec<Feature> {
    let mut all = Vec::from_iter(wrong_outputs.iter().map(|it| Feature::of(Kind::WrongOutput, it)));
    for reading in files.iter().map(Reading::of) {
        all.extend(reading.runs(Kind::ShortRun).chain(reading.runs(Kind::LongRun)));
        all.extend(reading.details.iter().map(|detail| detail.0));
    }
    all.sort_unstable();
    all.dedup();
    all.shrink_to_fit();
    all
}

/// A shell's `$n` is its `n`.
fn bare(name: &str) -> &str {
    name.trim_start_matches('$')
}

fn word(text: &str) -> Feature {
    Feature::of(Kind::Word, bare(text).to_lowercase())
}

fn prose<'a>(text: &'a str, is_comment: bool, details: &mut Vec<(Feature, &'a str)>) {
    let (mut at, mut before) = (0, None::<usize>);
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let own = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        details.extend((own.len() >= 5).then(|| (word(own), own)));
        if let Some(start) = (is_comment && !own.is_empty()).then(|| before.replace(at)).flatten() {
            let phrase = &text[start..at + own.len()];
            let content = crate::model::text::squeezed(phrase);
            details.push((Feature::of(Kind::Phrase, content), phrase));
        }
        at += piece.len();
    }
}

/// Whatever its quotes, and the names that are put into it, as in `f"{n}"` or `"$n"`.
fn string_hash(text: &str, is_name: impl Fn(&str) -> bool) -> u64 {
    let (mut hasher, mut may_be_code) = (FxHasher::default(), false);
    for piece in text.trim_matches(['"', '\'', '`']).split_inclusive(|c| !is_in_word(c)) {
        let (word, rest) = piece.split_at(piece.trim_end_matches(|c| !is_in_word(c)).len());
        let is_dropped = (may_be_code || word.starts_with('$')) && is_name(bare(word));
        hasher.write(if is_dropped { rest } else { piece }.as_bytes());
        may_be_code = rest == "{" || rest == "(" || may_be_code && rest != "}" && rest != ")";
    }
    hasher.finish()
}
