//! What a pair has in common, for a person to look at.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::features::{Feature, Kind, LONG, Reading};
use super::work::Entrant;

/// Below this rarity, most of the class wrote it.
const USUAL: f32 = 0.08;
const RARE: f32 = 0.65;
const DETAILS_SHOWN: usize = 12;
/// A run that stands in more places than this is tried only in the first.
const PLACES_TRIED: usize = 16;
/// A long table of zeros matches itself at every distance.
const MOST_STEPS: usize = 300_000;

#[derive(Clone, Default)]
pub struct Likeness {
    /// Each has, for either side, a file's index and a part of its text. No two overlap.
    pub matches: Vec<[(usize, Range<usize>); 2]>,
    /// Constants, names and comments that few others have.
    pub rare_details: Vec<String>,
    /// The cases on which both give a wrong output that few others give.
    pub same_wrong_outputs: Vec<String>,
}

/// A long run: its file, the place of its first token there, and what it is.
type Run = (usize, usize, Feature);

pub fn likeness(sides: [&Entrant; 2], rarity: &dyn Fn(Feature) -> f32) -> Likeness {
    let readings = sides.map(|side| Vec::from_iter(side.files.iter().map(Reading::of)));
    let details = |side: usize| readings[side].iter().flat_map(|reading| &reading.details);
    let of_other = HashSet::<_>::from_iter(details(1).map(|detail| detail.0));
    let rare = details(0)
        .filter(|(it, text)| text.len() > 3 && of_other.contains(it) && rarity(*it) >= RARE);
    let mut rare = Vec::from_iter(rare);
    rare.sort_by_key(|(it, text)| {
        (it.kind() != Kind::Constant, it.kind(), std::cmp::Reverse(text.len()))
    });
    let mut seen = HashSet::new();
    rare.retain(|detail| seen.insert(detail.0));
    let of_other = HashSet::<_>::from_iter(&sides[1].wrong_outputs);
    let same = sides[0]
        .wrong_outputs
        .iter()
        .filter(|it| of_other.contains(it) && rarity(Feature::of(Kind::WrongOutput, it)) >= RARE);
    let shortened = |it: &&(Feature, &str)| it.1.chars().take(80).collect();
    Likeness {
        matches: matches(&readings, rarity),
        rare_details: rare.iter().take(DETAILS_SHOWN).map(shortened).collect(),
        same_wrong_outputs: same.map(|it| it.0.clone()).collect(),
    }
}

/// The longest stretches are taken first, and each token goes to one of them at most.
fn matches(
    readings: &[Vec<Reading>; 2],
    rarity: &dyn Fn(Feature) -> f32,
) -> Vec<[(usize, Range<usize>); 2]> {
    let runs = readings.each_ref().map(|files| {
        let all = files.iter().enumerate().flat_map(|(file, reading)| {
            reading.runs(Kind::LongRun).enumerate().map(move |(at, run)| (file, at, run))
        });
        Vec::from_iter(all.filter(|run| rarity(run.2) > 0.0))
    });
    let mut taken = [HashSet::new(), HashSet::new()];
    let mut found = Vec::new();
    for (length, starts) in stretches(&runs).into_iter().rev() {
        let first = [0, 1].map(|side| runs[side][starts[side]]);
        let is_free = |step: &usize| {
            (0..2).all(|side| !taken[side].contains(&(first[side].0, first[side].1 + step)))
        };
        let mut steps =
            (0..length + LONG - 1).skip_while(|step| !is_free(step)).take_while(is_free);
        let Some((from, to)) = steps.next().zip(steps.last()) else { continue };
        let whole = &runs[0][starts[0]..starts[0] + length];
        let mean = whole.iter().map(|run| rarity(run.2)).sum::<f32>() / length as f32;
        if to - from < LONG / 2 || mean < USUAL {
            continue;
        }
        found.push([0, 1].map(|side| {
            let (file, at, _) = first[side];
            taken[side].extend((at + from..=at + to).map(|token| (file, token)));
            let places = &readings[side][file].places;
            (file, places[at + from].start..places[at + to].end)
        }));
    }
    found.sort_by_key(|[(file, part), _]| (*file, part.start));
    found
}

/// How many runs in a row are the same on both sides, and where they start on each.
fn stretches([own, others]: &[Vec<Run>; 2]) -> BTreeSet<(usize, [usize; 2])> {
    let mut places = HashMap::<_, Vec<_>>::new();
    others.iter().enumerate().for_each(|(at, run)| places.entry(run.2).or_default().push(at));
    let goes_on = |one: usize, other: usize| {
        let follows = |runs: &[Run], at: usize| {
            runs.get(at + 1).is_some_and(|next| (next.0, next.1) == (runs[at].0, runs[at].1 + 1))
        };
        follows(own, one) && follows(others, other) && own[one + 1].2 == others[other + 1].2
    };
    let (mut found, mut steps) = (BTreeSet::new(), 0);
    // For each distance between the two sides, how far a stretch at that distance has reached.
    let mut reached = HashMap::new();
    for (one, run) in own.iter().enumerate() {
        for &other in places.get(&run.2).into_iter().flatten().take(PLACES_TRIED) {
            let end = reached.entry(one.wrapping_sub(other)).or_insert(0);
            if *end <= one && steps < MOST_STEPS {
                let length = 1 + (0..).take_while(|step| goes_on(one + step, other + step)).count();
                (*end, steps) = (one + length, steps + length + LONG);
                found.insert((length, [one, other]));
            }
        }
    }
    found
}
