//! Draws values in the ways that break programs. Uniform ones find little.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::evaluate::BRACKETS;
use super::integer::Int;
use crate::model::random::Random;

/// Where in its range a field's values lie.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spread {
    #[default]
    Everywhere,
    NearZero,
    Low,
    High,
    Negative,
    /// The bounds, their neighbours, and the numbers around zero.
    Edges,
    /// Each number of digits is as likely.
    AnyMagnitude,
    /// Powers of two and ten, and their neighbours.
    Round,
}

use Spread::*;

impl Spread {
    pub fn any(random: &mut Random) -> Self {
        random.pick(&[
            Everywhere,
            Everywhere,
            Everywhere,
            Everywhere,
            NearZero,
            NearZero,
            Low,
            High,
            High,
            Negative,
            Edges,
            AnyMagnitude,
            AnyMagnitude,
            Round,
        ])
    }
}

/// How one list's values are drawn.
#[derive(Clone, Default)]
pub struct Style {
    pub spread: Spread,
    /// How far from their place values may be, where the spread names one.
    pub width: usize,
    /// With more than 0, the list has only so many different values.
    pub variety: usize,
    pool: Vec<Int>,
    /// For choices: how often in a hundred it is the first of `favourites`.
    pub bias: usize,
    favourites: Vec<usize>,
}

/// How far above its least a size may be, of the `span` that it could.
pub fn reach(size: u8, span: usize) -> usize {
    let (size, span) = (usize::from(size), span.min(1 << 40));
    if size <= 20 {
        return span.min(if size == 1 { 0 } else { size.div_ceil(2) });
    }
    // From 10 to the whole span in equal ratios, by eighths of a bit.
    let eighths = |number: usize| 8 * number.ilog2() as usize + (number << 3 >> number.ilog2()) % 8;
    let at = eighths(10) + (eighths(span.max(10)) - eighths(10)) * (size - 20) / 80;
    if size >= 100 { span } else { span.min(((8 + at % 8) << (at / 8) >> 3).max(size / 2)) }
}

impl Style {
    pub fn new(spread: Spread, width: usize, random: &mut Random) -> Self {
        let variety = random.pick(&[0, 0, 0, 0, 0, 0, 0, 1, 2, 3]);
        Self {
            spread,
            width,
            variety,
            bias: random.pick(&[0, 0, 0, 0, 60, 75, 90, 97]),
            ..Self::default()
        }
    }

    pub fn number(&mut self, low: &Int, high: &Int, random: &mut Random) -> Int {
        if self.variety > 0 && self.pool.len() >= self.variety {
            let known = &self.pool[random.below(self.pool.len())];
            if (low..=high).contains(&known) {
                return known.clone();
            }
        }
        let number = self.fresh(low, high, random);
        if self.pool.len() < self.variety {
            self.pool.push(number.clone());
        }
        number
    }

    /// The part of the range that its values lie in, which holds at least `count` if it can.
    fn stretch(&self, low: &Int, high: &Int, count: usize) -> (Int, Int) {
        let width = self.width.max(count) as i64;
        let (from, to) = match self.spread {
            NearZero => {
                let middle = Int::ZERO.within(low, high);
                (middle.plus(-width), middle.plus(width))
            }
            Low => (low.clone(), low.plus(width)),
            High => (high.plus(-width), high.clone()),
            Negative if low.plus(count as i64) <= Int::ZERO && *low < Int::ZERO => {
                (low.clone(), Int::Small(-1))
            }
            _ => (low.clone(), high.clone()),
        };
        (from.within(low, high), to.within(low, high))
    }

    fn fresh(&self, low: &Int, high: &Int, random: &mut Random) -> Int {
        let signed = |number: Int, random: &mut Random| {
            if *low < Int::ZERO && (*high <= Int::ZERO || random.percent(50)) {
                -&number
            } else {
                number
            }
        };
        let bits = || low.bits().max(high.bits()) as usize;
        let number = match self.spread {
            Everywhere => return Int::uniform(low, high, random),
            Edges => match random.below(8) {
                0 | 1 => low.clone(),
                2 | 3 => high.clone(),
                4 => low.plus(1),
                5 => high.plus(-1),
                _ => Int::Small(random.below(3) as i64 - 1),
            },
            AnyMagnitude => {
                let top = Int::Small(2).power(random.within(1..=bits())).unwrap_or(Int::ZERO);
                signed(Int::uniform(&Int::ZERO, &top, random), random)
            }
            Round => {
                let (base, most) =
                    if random.percent(60) { (2, bits()) } else { (10, bits() * 3 / 10) };
                let round = Int::Small(base).power(random.within(0..=most)).unwrap_or(Int::ZERO);
                signed(round.plus(random.below(3) as i64 - 1), random)
            }
            _ => {
                let (from, to) = self.stretch(low, high, 0);
                return Int::uniform(&from, &to, random);
            }
        };
        if (low..=high).contains(&&number) { number } else { Int::uniform(low, high, random) }
    }

    /// `count` different numbers, if there are so many.
    pub fn different(
        &self,
        low: &Int,
        high: &Int,
        count: usize,
        random: &mut Random,
    ) -> Option<Vec<Int>> {
        let (from, to) = self.stretch(low, high, count);
        let span = (&to - &from).plus(1).count();
        if span > count.saturating_mul(4) {
            let mut seen = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
            let all = std::iter::repeat_with(|| Int::uniform(&from, &to, random));
            return Some(all.filter(|number| seen.insert(number.clone())).take(count).collect());
        }
        let mut offsets = Vec::from_iter(0..span as i64);
        random.shuffle(&mut offsets);
        Some(offsets.get(..count)?.iter().map(|&offset| from.plus(offset)).collect())
    }

    /// One of `count` letters, words or alternatives.
    pub fn choice(&mut self, count: usize, random: &mut Random) -> usize {
        if self.favourites.is_empty() {
            let near = if random.percent(50) { count.min(3) } else { count };
            self.favourites = (0..3).map(|_| random.below(near)).collect();
        }
        match self.variety {
            _ if self.bias > 0 && random.percent(self.bias) => self.favourites[0],
            0 => random.below(count),
            variety => self.favourites[random.below(variety)],
        }
    }

    /// Now and then it is periodic, or a palindrome.
    pub fn text(&mut self, alphabet: &[char], length: usize, random: &mut Random) -> String {
        let (kind, period) = (random.below(10), random.within(1..=4));
        let mut letters = Vec::<char>::with_capacity(length);
        for at in 0..length {
            letters.push(match kind {
                0 if at >= period => letters[at - period],
                1 if at >= length.div_ceil(2) => letters[length - 1 - at],
                _ => alphabet[self.choice(alphabet.len(), random)],
            });
        }
        // Spaces at the ends of a line are lost in most editors, and seldom meant.
        for end in [0, length.saturating_sub(1)].into_iter().filter(|_| length > 0) {
            if letters[end] == ' ' {
                letters[end] = alphabet.iter().copied().find(|&c| c != ' ').unwrap_or(' ');
            }
        }
        letters.into_iter().collect()
    }
}

/// Deep, flat or mixed. It is one shorter if the length is odd and there are only brackets.
pub fn balanced(alphabet: &[char], length: usize, random: &mut Random) -> String {
    let pairs = Vec::from_iter(
        BRACKETS.into_iter().filter(|it| alphabet.contains(&it.0) && alphabet.contains(&it.1)),
    );
    let others = Vec::from_iter(
        alphabet.iter().copied().filter(|&c| BRACKETS.iter().all(|it| it.0 != c && it.1 != c)),
    );
    let (opening, mut open, mut text) =
        (random.pick(&[0, 30, 50, 50, 70, 100]), Vec::new(), String::new());
    for left in (1..=length).rev() {
        let may_open = !pairs.is_empty() && left >= open.len() + 2;
        if !others.is_empty() && left > open.len() && (!may_open || random.percent(30)) {
            text.push(random.pick(&others));
        } else if may_open && (open.is_empty() || random.percent(opening)) {
            let pair = random.pick(&pairs);
            text.push(pair.0);
            open.push(pair.1);
        } else {
            text.extend(open.pop());
        }
    }
    text
}
