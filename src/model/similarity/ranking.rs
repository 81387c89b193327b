//! Weighs each feature by how few have it, and scores pairs by the weight that they share.

use std::collections::{BTreeMap, HashMap};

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
    numbers: HashMap<Feature, u32>,
    /// By a feature's number: how many have it. Those of the starter code have no number.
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
        let (mut numbers, mut holders, mut kinds) = (HashMap::new(), Vec::new(), Vec::new());
        let mut profiles = Vec::new();
        for entrant in entrants {
            let mut profile = Profile::default();
            let all = features::of_files(&entrant.files, &entrant.wrong_outputs);
            for feature in all.into_iter().filter(|it| given.binary_search(it).is_err()) {
                let number = *numbers.entry(feature).or_insert_with(|| {
                    holders.push(0);
                    kinds.push(feature.0);
                    holders.len() as u32 - 1
                });
                holders[number as usize] += 1;
                profile.shared[worth(feature.0).0 as usize].push(number);
            }
            profiles.push(profile);
        }
        let weigh = |(&kind, &count): (&Kind, &u32)| {
            let rarity = rarity(count, entrants.len());
            worth(kind).1 * if kind == Kind::WrongOutput { rarity * rarity } else { rarity }
        };
        let weights = Vec::from_iter(kinds.iter().zip(&holders).map(weigh));
        for profile in &mut profiles {
            profile.code_weight = sum(&profile.shared[Part::Code as usize], &weights);
            profile.wrong_outputs = profile.shared[Part::Outputs as usize].len();
            for part in &mut profile.shared {
                part.retain(|&number| holders[number as usize] > 1);
                part.sort_unstable();
                part.shrink_to_fit();
            }
        }
        Self { numbers, holders, weights, profiles }
    }

    /// 1 if only two have it, and 0 if it is in the starter code.
    pub fn rarity(&self, feature: Feature) -> f32 {
        let holders = self.numbers.get(&feature).map(|&number| self.holders[number as usize]);
        holders.map_or(0.0, |holders| rarity(holders, self.profiles.len()))
    }

    /// The best pairs with their similarity, and the groups.
    pub fn rank(&self, entrants: &[Entrant], top: Option<usize>) -> (Vec<Ranked>, Vec<Vec<usize>>) {
        let count = entrants.len();
        let lists = (top.is_some() && count > ALL_SCORED_UP_TO).then(|| self.lists_of_holders());
        let (mut pairs, mut leaders) = (Vec::new(), Vec::from_iter(0..count));
        let mut own_weights = vec![0.0; self.weights.len()];
        for one in (0..count).filter(|&one| !entrants[one].is_archived) {
            let own = || self.profiles[one].shared.iter().flatten().map(|&it| it as usize);
            own().for_each(|number| own_weights[number] = self.weights[number]);
            let others = match &lists {
                Some(lists) => self.candidates(one, lists),
                None => {
                    Vec::from_iter((0..count).filter(|&it| it > one || entrants[it].is_archived))
                }
            };
            for other in others {
                let similarity = self.similarity(one, other, &own_weights);
                pairs.push((similarity, [one.min(other) as u32, one.max(other) as u32]));
                if similarity >= GROUPED_FROM {
                    let [one, other] = [one, other].map(|it| leader(&mut leaders, it));
                    leaders[one.max(other)] = one.min(other);
                }
            }
            own().for_each(|number| own_weights[number] = 0.0);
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

    fn lists_of_holders(&self) -> HashMap<u32, Vec<u32>> {
        let mut lists = HashMap::<_, Vec<_>>::new();
        for (at, profile) in (0..).zip(&self.profiles) {
            profile.shared.iter().flatten().for_each(|&it| lists.entry(it).or_default().push(at));
        }
        lists
    }

    fn candidates(&self, one: usize, lists: &HashMap<u32, Vec<u32>>) -> Vec<usize> {
        let mut rarest = self.profiles[one].shared.concat();
        rarest.sort_by_key(|&number| self.holders[number as usize]);
        let (mut shares, mut visited) = (vec![0.0f32; self.profiles.len()], 0);
        for number in rarest {
            let holders = &lists[&number];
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

fn sum(numbers: &[u32], weights: &[f32]) -> f32 {
    numbers.iter().fold(0.0, |sum, &number| sum + weights[number as usize])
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
