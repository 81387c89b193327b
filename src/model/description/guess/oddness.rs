//! What speaks for and against a layout, once all that it matched is known.

use super::layout::{Count, Part, Sightings, integer};
use super::rules;

/// To be added to the layout's cost.
pub fn oddness(parts: &[Part], seen: &Sightings) -> f64 {
    let mut counters = Vec::new();
    counted_by(parts, &mut counters);
    Judge { seen, counters }.block(parts)
}

fn counted_by(parts: &[Part], found: &mut Vec<usize>) {
    for part in parts {
        match part {
            Part::Line { list: Some(count), .. } => found.extend(count.field()),
            Part::Repeat { count, body, .. } => {
                found.extend(count.field());
                counted_by(body, found);
            }
            _ => {}
        }
    }
}

/// A count that is always the same, and small, may fit by chance.
fn by_chance(count: Count, lengths: &[usize]) -> f64 {
    let is_far_fetched = matches!(count, Count::Of { times, plus, .. } if (times, plus) != (1, 0));
    let is_larger = matches!(count, Count::Of { times, plus, .. } if times + plus > 1);
    match (lengths.iter().min(), lengths.iter().max()) {
        (least, Some(most @ 2..=4)) if least == Some(most) && is_larger => 3.0,
        (_, Some(0 | 1) | None) => 2.5,
        (least, Some(most @ (2 | 3))) if least == Some(most) => {
            1.3 / (*most - 1) as f64
                + 0.1 * lengths.len().min(10) as f64
                + 1.5 * f64::from(is_far_fetched && lengths.len() > 1)
        }
        _ => 0.0,
    }
}

struct Judge<'s, 'a> {
    seen: &'s Sightings<'a>,
    /// The fields that count something, once for each thing.
    counters: Vec<usize>,
}

impl Judge<'_, '_> {
    fn runs(&self, field: usize) -> &[Vec<&str>] {
        self.seen.fields.get(&field).map_or(&[], |it| &it.runs)
    }

    fn is_reused(&self, count: Count) -> bool {
        self.counters.iter().filter(|&&field| Some(field) == count.field()).count() > 1
    }

    fn block(&self, parts: &[Part]) -> f64 {
        let of_part = |(at, part): (usize, &Part)| match part {
            &Part::Line { first, singles, list } => {
                let is_a_head = at == 0 && parts.len() > 1 && singles > 0 && list.is_none();
                let is_idle = is_a_head
                    && self.runs(first).iter().flatten().all(|word| integer(word).is_some())
                    && !(first..first + singles).any(|it| self.counters.contains(&it));
                let mixed = (first..first + part.width()).filter(|&it| self.is_mixed(it)).count();
                2.5 * mixed as f64
                    + 1.2 * f64::from(is_idle)
                    + list.map_or(0.0, |count| self.list(first + singles, count))
            }
            Part::Commands(_) => 0.0,
            Part::Repeat { count, body, site, .. } => self.repeat(*count, body, *site),
        };
        let width = |part: &Part| match part {
            &Part::Line { first, singles, list: None } if self.runs(first).len() == 1 => {
                self.runs(first)[0].iter().all(|it| it.parse::<f64>().is_err()).then_some(singles)
            }
            _ => None,
        };
        // Three lines of words that are alike are more likely rounds.
        let are_alike = |three: &&[Part]| {
            three.iter().all(|it| width(it).is_some() && width(it) == width(&three[0]))
        };
        parts.iter().enumerate().map(of_part).sum::<f64>()
            + 4.5 * parts.windows(3).filter(are_alike).count() as f64
    }

    /// Whether it has both numbers and words.
    fn is_mixed(&self, field: usize) -> bool {
        let mut kinds = self.runs(field).iter().flatten().map(|word| word.parse::<f64>().is_ok());
        kinds.next().is_some_and(|first| kinds.any(|kind| kind != first))
    }

    fn list(&self, field: usize, count: Count) -> f64 {
        let runs = self.runs(field);
        if count == Count::Any {
            // Sentences have no count, and numbers nearly always do.
            return 2.0 * f64::from(runs.iter().flatten().all(|word| integer(word).is_some()));
        }
        by_chance(count, &Vec::from_iter(runs.iter().map(Vec::len)))
            + 0.15 * f64::from(self.is_reused(count))
            + 0.01 * count.field().unwrap_or(0) as f64
    }

    fn repeat(&self, count: Count, body: &[Part], site: usize) -> f64 {
        let rounds = self.seen.rounds.get(&site).map_or(&[][..], Vec::as_slice);
        let chance = match rounds.iter().max() {
            Some(0 | 1) if count == Count::Any => 2.0,
            // Examples that all have the same few lines have a meaning for each.
            Some(&most @ ..=4)
                if count == Count::Any
                    && rounds.len() > 1
                    && rounds.iter().all(|&it| it == most) =>
            {
                5.0
            }
            // The more rounds nothing counts, the less of the example is explained.
            Some(&most) if count == Count::Any => 0.4 * most.min(10) as f64,
            _ => 0.8 * by_chance(count, rounds),
        };
        // With `n m`, rows of numbers are mostly the m edges, and other rows the n of a grid.
        let are_edges = matches!(body, [Part::Line { singles: 2.., list: None, .. }]);
        let place = count
            .field()
            .map_or(0.0, |field| field as f64 * if are_edges && field < 2 { -0.02 } else { 0.02 });
        // A small square table is mostly so many rows of a fixed width, unless its size stands alone.
        let is_square =
            matches!(body, [Part::Line { singles: 0, list: Some(own), .. }] if *own == count);
        let is_square_by_chance = is_square
            && count.field() > Some(0)
            && self.counters.iter().any(|&field| Some(field) != count.field())
            && rounds.iter().all(|&it| it == rounds[0] && it <= 4);
        chance
            + place
            + 0.15 * f64::from(self.is_reused(count))
            + 2.0 * f64::from(is_square_by_chance)
            - 4.0 * f64::from(self.is_a_tree(count, body))
            + self.block(body)
    }

    /// Rows hardly ever make a tree by chance.
    fn is_a_tree(&self, count: Count, body: &[Part]) -> bool {
        let (
            Count::Of { field, times: 1, plus: -1 },
            &[Part::Line { first, singles: 2.., list: None }],
        ) = (count, body)
        else {
            return false;
        };
        let ends = self.seen.fields.get(&first).zip(self.seen.fields.get(&(first + 1)));
        ends.is_some_and(|(from, to)| {
            from.contexts.len() >= 3
                && [0, 1]
                    .into_iter()
                    .any(|start| rules::of_graph([from, to], (field, start), true) == ["tree"])
        })
    }
}
