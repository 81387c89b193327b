//! The page that shows the most similar sources side by side.

use std::io;

use serde_json::{Value, json};

use super::class::STYLE;
use crate::model::similarity::{Likeness, Pair, Similarity, SourceFile};
use crate::model::{some_of, visible, visible_lines};
use crate::render::similarity::{heading, label, percent};

/// Of source, in the whole page.
const MOST_BYTES: u64 = 12 << 20;

pub fn render(parts: &[Similarity]) -> io::Result<Vec<u8>> {
    let (mut bytes, mut number) = (0, 0);
    let part = |similarity: &Similarity| {
        let explained =
            similarity.pairs.iter().filter_map(|pair| Some((pair, pair.likeness.as_deref()?)));
        let pairs = explained.map(|(pair, likeness)| {
            (bytes, number) = (bytes + pair.sides[0].bytes() + pair.sides[1].bytes(), number + 1);
            let side = |side: usize| {
                let files = if bytes <= MOST_BYTES { files(pair, likeness, side, number) } else { Vec::new() };
                json!({ "label": label(&pair.sides[side]), "files": files })
            };
            let cases = Some(&likeness.same_wrong_outputs).filter(|cases| !cases.is_empty());
            json!({
                "percent": percent(pair),
                "sides": [side(0), side(1)],
                "details": Vec::from_iter(likeness.rare_details.iter().map(visible)),
                "outputs": cases.map(|cases| visible(say!("same-wrong-outputs", cases = some_of(cases)))),
            })
        });
        let groups =
            similarity.groups.iter().map(|group| Vec::from_iter(group.iter().map(|it| label(it))));
        json!({ "pairs": Vec::from_iter(pairs), "heading": heading(similarity), "groups": Vec::from_iter(groups) })
    };
    let context = json!({ "style": STYLE, "parts": Vec::from_iter(parts.iter().map(part)) });
    super::fill("similarity.html", &context).map(Vec::from)
}

/// One side's files, each cut into the pieces that match and those between them.
fn files(pair: &Pair, likeness: &Likeness, side: usize, pair_number: usize) -> Vec<Value> {
    let file = |(index, file): (usize, &SourceFile)| {
        let own = (1..).zip(&likeness.matches).filter(|it| it.1[side].0 == index);
        let mut matches = Vec::from_iter(own.map(|(number, it)| (number, it[side].1.clone())));
        matches.sort_by_key(|it| it.1.start);
        let (mut pieces, mut at) = (Vec::new(), 0);
        for (number, part) in matches {
            let id = |side: usize| format!("m{pair_number}-{number}-{side}");
            pieces.push(json!({ "text": visible_lines(&file.text[at..part.start]) }));
            let text = visible_lines(&file.text[part.clone()]);
            pieces.push(
                json!({ "text": text, "number": number, "id": id(side), "twin": id(1 - side) }),
            );
            at = part.end;
        }
        pieces.push(json!({ "text": visible_lines(&file.text[at..]) }));
        json!({ "name": visible(&file.name), "pieces": pieces })
    };
    pair.sides[side].files.iter().enumerate().map(file).collect()
}
