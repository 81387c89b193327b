//! Weighs each feature by how few have it, and scores pairs by the weight that they share.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::features::{self, Feature, Kind};
use super::work::{Entrant, SourceFile};

/// A pair that is this alike puts its two in one group.
pub const GROUPED_FROM: f32 = 0.6;
pub const MOST_FOR_EVERY_PAIR: usize = 3_000;
/// In a larger class, each is scored only against those that have most of its rarest features.
const ALL_SCORED_UP_TO: usize = 1_200;
const CANDIDATES: usize = 60;
const HOLDERS_VISITED: usize = 30_000;

/// Added to every program's weight, since a few lines can be the same by chance.
const DOUBT: f32 = 15.0;
/// How far the smaller program is the measure. Padding a copy then hides little.
const BY_THE_SMALLER: f32 = 0.9;

/// Code counts for and against a pair. A detail or an output only ever counts for it, because
/// changing one is no work.
#[derive(Clone, Copy)]
enum Part {
    Code,
    Details,
    Outputs,
}

fn worth(kind: Kind) -> (Part, f32) {
    match kind {
        Kind::ShortRun => (Part::Code, 0.85),
        Kind::LongRun => (Part::Code, 0.15),
        Kind::Word | Kind::Phrase => (Part::Details, 1.5),
        Kind::Constant => (Part::Details, 6.0),
        Kind::WrongOutput => (Part::Outputs, 1.0),
    }
}

pub struct Index {
    /// Only for the features that several have, and the starter code has not.
    numbers: FxHashMap<Feature, u32>,
    /// By a feature's number: how many have it.
    holders: Vec<u32>,
    weights: Vec<f32>,
    profiles: Vec<Profile>,
}

#[derive(Default)]
struct Profile {
    /// By part, the numbers of the features that another has too.
    shared: [Vec<u32>; 3],
    code_weight: f32,
    wrong_outputs: usize,
}

impl Index {
    pub fn new(entrants: &[Entrant], starter: &[SourceFile]) -> Self {
        let given = features::of_files(starter, &[]);
        let own = |entrant: &Entrant| {
            let mut all = features::of_files(&entrant.files, &entrant.wrong_outputs);
            all.retain(|it| given.binary_search(it).is_err());
            all
        };
        let all: Vec<_> = entrants.par_iter().map(own).collect();
        let mut shared = shared_features(&all);
        // Most of the work is on the commonest, whose weights then lie together.
        shared.sort_unstable_by_key(|&(feature, holders)| (std::cmp::Reverse(holders), feature));
        let weigh = |&(feature, holders): &(Feature, u32)| {
            let (kind, rarity) = (feature.kind(), rarity(holders, entrants.len()));
            worth(kind).1 * if kind == Kind::WrongOutput { rarity * rarity } else { rarity }
        };
        let weights = Vec::from_iter(shared.iter().map(weigh));
        let numbers = FxHashMap::from_iter(shared.iter().map(|it| it.0).zip(0u32..));
        let profile = |features: Vec<Feature>| {
            let mut profile = Profile::default();
            for feature in features {
                let ((part, unshared), number) = (worth(feature.kind()), numbers.get(&feature));
                profile.shared[part as usize].extend(number);
                match part {
                    Part::Code => {
                        profile.code_weight += number.map_or(unshared, |&it| weights[it as usize])
                    }
                    Part::Outputs => profile.wrong_outputs += 1,
                    Part::Details => {}
                }
            }
            for part in &mut profile.shared {
                part.sort_unstable();
                part.shrink_to_fit();
            }
            profile
        };
        let profiles = all.into_par_iter().map(profile).collect();
        Self { numbers, holders: shared.into_iter().map(|it| it.1).collect(), weights, profiles }
    }

    /// 1 if only two have it, and 0 if it is in the starter code or only one has it.
    pub fn rarity(&self, feature: Feature) -> f32 {
        let holders = self.numbers.get(&feature).map(|&number| self.holders[number as usize]);
        holders.map_or(0.0, |holders| rarity(holders, self.profiles.len()))
    }

    /// The best pairs with their similarity, and the groups.
    pub fn rank(&self, entrants: &[Entrant], top: Option<usize>) -> (Vec<Ranked>, Vec<Vec<usize>>) {
        let count = entrants.len();
        let lists = (top.is_some() && count > ALL_SCORED_UP_TO).then(|| self.lists_of_holders());
        let row = |own_weights: &mut Vec<f32>, one: usize| {
            let own = || self.profiles[one].shared.iter().flatten().map(|&it| it as usize);
            own().for_each(|number| own_weights[number] = self.weights[number]);
            let others = match &lists {
                Some(lists) => self.candidates(one, lists),
                None => {
                    Vec::from_iter((0..count).filter(|&it| it > one || entrants[it].is_archived))
                }
            };
            let pair = |other: usize| {
                (
                    self.similarity(one, other, own_weights),
                    [one.min(other) as u32, one.max(other) as u32],
                )
            };
            let row = Vec::from_iter(others.into_iter().map(pair));
            own().for_each(|number| own_weights[number] = 0.0);
            row
        };
        let current = (0..count).into_par_iter().filter(|&one| !entrants[one].is_archived);
        let mut pairs: Vec<Ranked> =
            current.map_init(|| vec![0.0; self.weights.len()], row).flatten_iter().collect();
        let mut leaders = Vec::from_iter(0..count);
        for (_, sides) in pairs.iter().filter(|pair| pair.0 >= GROUPED_FROM) {
            let [one, other] = sides.map(|it| leader(&mut leaders, it as usize));
            leaders[one.max(other)] = one.min(other);
        }
        pairs.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        pairs.dedup_by_key(|pair| pair.1);
        pairs.truncate(top.unwrap_or(usize::MAX));
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        (0..count).for_each(|it| groups.entry(leader(&mut leaders, it)).or_default().push(it));
        let mut groups = Vec::from_iter(groups.into_values().filter(|group| group.len() > 1));
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        (pairs, groups)
    }

    /// `own_weights` has the weights of `one`'s features, and 0 for all others.
    fn similarity(&self, one: usize, other: usize, own_weights: &[f32]) -> f32 {
        let (one, other) = (&self.profiles[one], &self.profiles[other]);
        let [code, details, outputs] = other.shared.each_ref().map(|part| sum(part, own_weights));
        let (less, more) =
            (one.code_weight.min(other.code_weight), one.code_weight.max(other.code_weight));
        let whole = less.powf(BY_THE_SMALLER) * more.powf(1.0 - BY_THE_SMALLER) + DOUBT;
        let same_outputs = outputs / one.wrong_outputs.max(other.wrong_outputs).max(1) as f32;
        // An editor's standard comment must not outweigh the code.
        let more_evidence = details.min(whole) + same_outputs * whole / 2.0;
        ((code + more_evidence) / (whole + more_evidence)).clamp(0.0, 1.0)
    }

    /// By a feature's number, who has it. Those that a quarter of the class has pick out nobody.
    fn lists_of_holders(&self) -> Vec<Vec<u32>> {
        let is_telling = |holders: u32| holders as usize * 4 < self.profiles.len();
        let room = |&holders: &u32| {
            Vec::with_capacity(if is_telling(holders) { holders as usize } else { 0 })
        };
        let mut lists = Vec::from_iter(self.holders.iter().map(room));
        for (at, profile) in (0..).zip(&self.profiles) {
            let numbers = profile.shared.iter().flatten().map(|&it| it as usize);
            numbers.filter(|&it| is_telling(self.holders[it])).for_each(|it| lists[it].push(at));
        }
        lists
    }

    fn candidates(&self, one: usize, lists: &[Vec<u32>]) -> Vec<usize> {
        let mut rarest = self.profiles[one].shared.concat();
        rarest.sort_by(|a, b| b.cmp(a));
        let (mut shares, mut visited) = (vec![0.0f32; self.profiles.len()], 0);
        for number in rarest {
            let holders = &lists[number as usize];
            holders.iter().for_each(|&it| shares[it as usize] += self.weights[number as usize]);
            visited += holders.len();
            if visited > HOLDERS_VISITED {
                break;
            }
        }
        let mut others =
            Vec::from_iter((0..shares.len()).filter(|&it| it != one && shares[it] > 0.0));
        if others.len() > CANDIDATES {
            others.select_nth_unstable_by(CANDIDATES, |&a, &b| {
                shares[b].total_cmp(&shares[a]).then(a.cmp(&b))
            });
        }
        others.truncate(CANDIDATES);
        others
    }
}

type Ranked = (f32, [u32; 2]);

/// Those that several have, each with how many. Counting a bucket at a time needs little memory.
fn shared_features(all: &[Vec<Feature>]) -> Vec<(Feature, u32)> {
    let count = |bucket: u8| {
        let mut found = Vec::new();
        for own in all {
            let rest = &own[own.partition_point(|it| it.bucket() < bucket)..];
            found.extend(rest.iter().copied().take_while(|it| it.bucket() == bucket));
        }
        found.sort_unstable();
        let runs = found.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
        Vec::from_iter(runs.map(|run| (run[0], run.len() as u32)))
    };
    (0..=u8::MAX).into_par_iter().flat_map_iter(count).collect()
}

/// In four lanes, since each addition must otherwise wait for the last.
fn sum(numbers: &[u32], weights: &[f32]) -> f32 {
    let mut lanes = [0.0; 4];
    for four in numbers.chunks(4) {
        lanes.iter_mut().zip(four).for_each(|(lane, &number)| *lane += weights[number as usize]);
    }
    lanes.iter().sum()
}

/// It falls to nearly 0 for what all have, except in a class too small to show what is usual.
fn rarity(holders: u32, entrants: usize) -> f32 {
    let all = entrants.max(2) as f32;
    let against = |holders: f32| ((all + 1.0 + 4.0 / all) / (holders + 1.0)).ln();
    against(holders.max(2) as f32) / against(2.0)
}

fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}
