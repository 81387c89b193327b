//! Finds the layouts that fit every example. Each has a cost, which is lower the more of the
//! examples it explains and the more usual it is.

use std::collections::BTreeMap;

use super::layout::{Count, Example, Part, Place, integer, sightings};
use super::oddness::oddness;

/// The lines of examples that the whole search may go through.
const EFFORT: usize = 6_000_000;
/// So many layouts of each length are followed further.
const BEAM: usize = 24;
const MOST_PARTS: usize = 12;
const MOST_INNER_PARTS: usize = 5;
const MOST_SINGLES: usize = 12;
/// A count is a field times the first, plus the second, at the cost of the third.
const COUNTS: [(i64, i64, f64); 4] = [(1, 0, 0.0), (1, -1, 0.7), (1, 1, 1.6), (2, 0, 1.6)];

#[derive(Clone)]
struct Partial<'e, 'a> {
    parts: Vec<Part>,
    /// One for each example that has come so far.
    places: Vec<Place<'e, 'a>>,
    /// The number of the next field or site.
    next: usize,
    cost: f64,
}

/// The likeliest first.
pub fn layouts(examples: &[Example]) -> Vec<Vec<Part>> {
    let start = Partial {
        parts: Vec::new(),
        places: examples.iter().map(Place::new).collect(),
        next: 0,
        cost: 0.0,
    };
    let mut search = Search { effort: EFFORT };
    let all = search
        .sequences(start, true)
        .into_iter()
        .filter(|it| it.places.iter().all(|it| it.lines.is_empty()));
    let mut all = Vec::from_iter(all.map(|it| (it.cost, it.parts)));
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all.truncate(100);
    for (cost, parts) in &mut all {
        *cost += sightings(parts, examples).map_or(f64::MAX, |seen| oddness(parts, &seen));
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let anything = Part::Line { first: 1, singles: 0, list: Some(Count::Any) };
    let last_resort =
        vec![Part::Repeat { count: Count::Any, until: None, body: vec![anything], site: 0 }];
    all.into_iter().take(10).map(|it| it.1).chain([last_resort]).collect()
}

struct Search {
    effort: usize,
}

impl Search {
    /// Every likely row of parts that fits from `start` on.
    fn sequences<'e, 'a>(&mut self, start: Partial<'e, 'a>, is_top: bool) -> Vec<Partial<'e, 'a>> {
        let (mut open, mut all) = (vec![start], Vec::new());
        for length in 0..if is_top { MOST_PARTS } else { MOST_INNER_PARTS } {
            let mut longer = Vec::new();
            for (rank, partial) in open.iter().enumerate() {
                let mut choices = lines(partial);
                choices.extend(self.repeats(partial, is_top, is_top && length < 3 && rank < 4));
                longer.extend(
                    choices
                        .into_iter()
                        .filter_map(|(part, cost)| self.extended(partial, part, cost)),
                );
            }
            // What is left to explain will cost something too.
            let outlook = |it: &Partial| {
                it.cost
                    + it.places.iter().map(|it| it.lines.len().min(6)).max().unwrap_or(0) as f64
                        * f64::from(is_top)
            };
            longer.sort_by(|a, b| outlook(a).total_cmp(&outlook(b)));
            all.extend(longer.iter().take(4 * BEAM).cloned());
            longer.retain(|it| it.places.iter().any(|it| !it.lines.is_empty()));
            longer.truncate(if is_top { BEAM } else { BEAM / 3 });
            open = longer;
        }
        all
    }

    fn extended<'e, 'a>(
        &mut self,
        partial: &Partial<'e, 'a>,
        part: Part,
        cost: f64,
    ) -> Option<Partial<'e, 'a>> {
        let mut places = Vec::new();
        for place in &partial.places {
            let mut next = place.clone();
            let fits = (self.effort > 0).then(|| next.pass(&part, &mut None))?;
            self.effort = self.effort.saturating_sub(1 + place.lines.len() - next.lines.len());
            places.push(fits.map(|()| next)?);
        }
        let next = partial.next + part.width();
        Some(Partial {
            parts: [&partial.parts[..], &[part]].concat(),
            places,
            next,
            cost: partial.cost + cost,
        })
    }

    /// With `tests`, a round may be several lines.
    fn repeats(&mut self, partial: &Partial, is_top: bool, tests: bool) -> Vec<(Part, f64)> {
        let mut heads = Vec::from_iter(
            counts(partial.next, &partial.places).map(|(count, cost)| (count, None, cost + 0.6)),
        );
        if is_top {
            heads.push((Count::Any, None, 7.5));
            let last = |place: &Place| {
                place.lines.last().filter(|_| place.lines.len() > 1).map(|line| line.join(" "))
            };
            let is_a_signal = |line: &String| {
                line.split(' ').all(|it| {
                    ["0", "-1", "#", "*", ".", "end", "0.0", "-"].contains(&&*it.to_lowercase())
                })
            };
            let shared = last(&partial.places[0])
                .filter(|line| partial.places.iter().all(|it| last(it).as_ref() == Some(line)));
            heads.extend(shared.filter(is_a_signal).map(|line| (Count::Any, Some(line), 1.0)));
        }
        let is_a_list = |part: &Part| matches!(part, Part::Line { list: Some(_), .. });
        let follows_a_list = partial.parts.iter().any(is_a_list);
        let mut found = Vec::new();
        for (count, until, cost) in heads {
            let rounds = |place: &Place| match count {
                Count::Any => Some(place.lines.len() - usize::from(until.is_some())),
                _ => count.value(&place.numbers, place.round).filter(|&it| it <= place.lines.len()),
            };
            let Some(rounds) = partial.places.iter().map(rounds).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let entered = partial
                .places
                .iter()
                .zip(&rounds)
                .filter(|it| *it.1 > 0)
                .map(|it| Place { round: 1, ..it.0.clone() });
            let inside = Partial {
                parts: Vec::new(),
                places: entered.collect(),
                next: partial.next + 1,
                cost: 0.0,
            };
            if inside.places.is_empty() {
                continue;
            }
            let rows = partial
                .places
                .iter()
                .zip(&rounds)
                .flat_map(|(place, &rounds)| &place.lines[..rounds]);
            let mut bodies = Vec::from_iter(
                lines(&inside)
                    .into_iter()
                    .chain(commands(rows, inside.next, follows_a_list))
                    .map(|it| (vec![it.0], it.1)),
            );
            bodies.push((
                vec![Part::Line { first: inside.next, singles: 0, list: Some(Count::Round) }],
                3.5,
            ));
            if tests && !matches!(count, Count::Of { times: 2, .. } | Count::Of { plus: 1, .. }) {
                let longer =
                    self.sequences(inside, false).into_iter().filter(|it| it.parts.len() > 1);
                bodies.extend(longer.map(|it| (it.parts, it.cost + 0.3)));
            }
            found.extend(bodies.into_iter().map(|(body, own)| {
                (Part::Repeat { count, until: until.clone(), body, site: partial.next }, cost + own)
            }));
        }
        found
    }
}

/// Each count that the fields before `end` could give.
fn counts<'p>(end: usize, places: &'p [Place]) -> impl Iterator<Item = (Count, f64)> + use<'p> {
    let is_a_count = |&field: &usize| {
        places.iter().all(|it| it.numbers.get(field).copied().flatten().is_some_and(|it| it >= 0))
    };
    let fields = Vec::from_iter((0..end).filter(is_a_count));
    fields.into_iter().flat_map(|field| {
        COUNTS.map(|(times, plus, cost)| (Count::Of { field, times, plus }, cost))
    })
}

/// The single lines that might stand next.
fn lines(partial: &Partial) -> Vec<(Part, f64)> {
    let Some(line) = partial.places[0].lines.first() else { return Vec::new() };
    let (first, width) = (partial.next, line.len());
    let line = |singles, list| Part::Line { first, singles, list };
    let mut all = vec![(line(0, Some(Count::Any)), 7.0)];
    all.extend((width <= MOST_SINGLES).then(|| (line(width, None), 0.5 + width as f64)));
    for (count, cost) in counts(first, &partial.places) {
        all.extend([(line(0, Some(count)), 1.7 + cost), (line(1, Some(count)), 4.2 + cost)]);
    }
    for singles in 1..=width.min(3) {
        let own = (0..singles).map(|at| Count::Of { field: first + at, times: 1, plus: 0 });
        all.extend(own.map(|count| (line(singles, Some(count)), 1.7 + 1.3 * singles as f64)));
    }
    all.push((line(1, Some(Count::Of { field: first, times: 2, plus: 0 })), 4.5));
    all
}

/// Rows of a few kinds, which their first word tells apart.
fn commands<'r>(
    rows: impl Iterator<Item = &'r Vec<&'r str>>,
    first: usize,
    follows_a_list: bool,
) -> Option<(Part, f64)> {
    let (mut widths, mut count) = (BTreeMap::new(), 0);
    for row in rows {
        count += 1;
        if *widths.entry(*row.first()?).or_insert(row.len() - 1) != row.len() - 1
            || widths.len() > 12
            || row.len() > 7
        {
            return None;
        }
    }
    let are_words = widths.keys().all(|word| integer(word).is_none());
    let are_alike = widths.values().min() == widths.values().max();
    let is_narrow = widths.values().all(|&width| width <= 1);
    // Kinds of one width are told from plain rows only if they repeat and are few. The edges of a
    // small graph often all start at 1 or 2, but they seldom follow a list, as queries do.
    let enough = match (is_narrow, follows_a_list) {
        (true, _) => 12,
        (_, true) => 2,
        _ => 5,
    };
    let are_codes = widths.len() == 2
        && widths.keys().all(|it| ["0", "1", "2"].contains(it))
        && count >= enough;
    let are_keywords = are_words && !is_narrow && count > widths.len();
    let has_arguments = widths.values().all(|&width| width > 0);
    if widths.len() < 2 || are_alike && !((are_keywords || are_codes) && has_arguments) {
        return None;
    }
    let widest = widths.values().copied().max().unwrap_or(0) as f64;
    let cost = if are_alike {
        1.4 + widest
    } else if are_words {
        3.2 + 2.0 * f64::from(count == widths.len())
    } else {
        // A number that starts just one row is hardly a command.
        3.0 + 0.8 * widths.len() as f64 + 4.0 * f64::from(count < 2 * widths.len())
    };
    let kinds = widths.into_iter().scan(first, |next, (word, width)| {
        Some((word.to_owned(), std::mem::replace(next, *next + width), width))
    });
    Some((Part::Commands(kinds.collect()), cost))
}
