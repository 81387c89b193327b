//! Which sources are alike: for a terminal, and as JSON.

use std::io;

use serde::Serialize;

use super::json_text;
use super::paint::{BOLD, DIM, columns, paint};
use crate::model::similarity::{Entrant, GROUPED_FROM, Pair, Similarity};
use crate::model::text::as_typed;
use crate::model::{some_of, visible};

/// These are a published format: fields are only ever added.
#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    pairs: Vec<PairEntry<'a>>,
    groups: Vec<Vec<&'a str>>,
}

#[derive(Serialize)]
pub struct PairEntry<'a> {
    a: &'a str,
    b: &'a str,
    similarity: f64,
    #[serde(skip_serializing_if = "str::is_empty")]
    problem: &'a str,
}

pub fn pair_entries(
    Similarity { problem, pairs, .. }: &Similarity,
) -> impl Iterator<Item = PairEntry<'_>> {
    pairs.iter().map(move |Pair { sides: [a, b], similarity, .. }| PairEntry {
        a: &a.id,
        b: &b.id,
        similarity: (f64::from(*similarity) * 1e4).round() / 1e4,
        problem,
    })
}

pub fn json(similarity: &Similarity) -> io::Result<Vec<u8>> {
    let groups =
        similarity.groups.iter().map(|group| group.iter().map(|it| it.id.as_str()).collect());
    let document =
        Document { format: 1, pairs: pair_entries(similarity).collect(), groups: groups.collect() };
    json_text::document(&document)
}

pub fn label(entrant: &Entrant) -> String {
    as_typed(format!("{} {}", entrant.id, entrant.name).trim())
}

pub fn percent(pair: &Pair) -> u32 {
    (pair.similarity * 100.0) as u32
}

pub fn heading(Similarity { problem, compared, .. }: &Similarity) -> String {
    let compared = say!("submissions-compared", compared);
    if problem.is_empty() { compared } else { format!("{}: {compared}", visible(problem)) }
}

/// The groups, and the first `most` pairs.
pub fn text(similarity: &Similarity, most: usize) -> String {
    let header = [say!("heading-alike"), say!("heading-pair"), String::new(), say!("heading-rare")];
    let rows = similarity.pairs.iter().take(most).map(|pair| {
        let details = pair
            .likeness
            .iter()
            .flat_map(|it| &it.rare_details)
            .filter(|it| it.chars().count() <= 24);
        let details = Vec::from_iter(details.take(2).map(visible)).join(", ");
        let texts = |side: usize| pair.sides[side].files.iter().map(|file| &file.text);
        let details = if texts(0).eq(texts(1)) { say!("files-identical") } else { details };
        vec![
            format!("{:>4}%", percent(pair)),
            label(&pair.sides[0]),
            label(&pair.sides[1]),
            details,
        ]
    });
    let table =
        columns(&Vec::from_iter([header.map(|it| paint(DIM, it)).into()].into_iter().chain(rows)));
    let groups = similarity
        .groups
        .iter()
        .map(|group| Vec::from_iter(group.iter().map(|it| as_typed(&it.id))));
    let groups = String::from_iter(groups.map(|ids| format!("  {}\n", ids.join(", "))));
    let found = say!(
        "groups-found",
        groups = similarity.groups.len(),
        percent = (GROUPED_FROM * 100.0).round()
    );
    format!("{}\n\n{table}\n{found}\n{groups}", paint(BOLD, heading(similarity)))
}

/// For a class's summary. `None` if nothing was compared.
pub fn in_a_line(all: &[Similarity], page: &str) -> Option<String> {
    let groups = Vec::from_iter(all.iter().flat_map(|it| &it.groups));
    let largest = groups.iter().max_by_key(|group| group.len()).map_or(&[][..], |group| group);
    let ids = Vec::from_iter(largest.iter().map(|it| as_typed(&it.id)));
    (!all.is_empty())
        .then(|| say!("similar-in-class", groups = groups.len(), first = some_of(&ids), page))
}
