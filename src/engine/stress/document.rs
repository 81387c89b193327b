//! An input as lines of tokens, and the lists that it seems to hold.

use std::ops::Range;

/// A line and a token in it.
pub type At = (usize, usize);

#[derive(Clone)]
pub struct Document(pub Vec<Vec<String>>);

/// Items in a row that can be dropped.
#[derive(Clone, Debug, PartialEq)]
pub enum List {
    /// Each item is the lines from one boundary to the next.
    Lines(Vec<usize>),
    /// The same tokens, from this one on, in each of these lines.
    Tokens(Vec<usize>, usize),
    /// The same characters in each of these tokens.
    Characters(Vec<At>),
}

/// Lists that lose the same items, and the numbers that count them.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    pub counters: Vec<At>,
    pub lists: Vec<List>,
    pub length: usize,
}

/// Only so many lines are searched for counters, or get lists of their own.
const SEARCHED: usize = 40;

impl Document {
    pub fn parse(input: &[u8]) -> Option<Self> {
        let tokens =
            |line: &str| line.split(' ').filter(|_| !line.is_empty()).map(str::to_owned).collect();
        Some(Self(str::from_utf8(input).ok()?.lines().map(tokens).collect()))
    }

    pub fn write(&self) -> Vec<u8> {
        self.0.iter().flat_map(|line| (line.join(" ") + "\n").into_bytes()).collect()
    }

    pub fn number(&self, (line, token): At) -> Option<i128> {
        let text = self.0.get(line)?.get(token)?;
        text.parse()
            .ok()
            .filter(|number: &i128| number.to_string() == *text && number.unsigned_abs() < 1 << 100)
    }

    pub fn places(&self) -> impl Iterator<Item = At> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(line, tokens)| (0..tokens.len()).map(move |token| (line, token)))
    }

    /// Every guess at a list: first those with a number that counts them, then those without.
    pub fn lists(&self) -> Vec<Counted> {
        let heads_something = |&(line, token): &At| {
            let width = |line: usize| self.0.get(line).map(Vec::len);
            (line < 3 || width(line) != width(line + 1) || width(line) != width(line - 1))
                && (width(line) <= Some(6) || token == 0)
        };
        let mut guesses = Vec::new();
        for counter in self.places().filter(heads_something).take(SEARCHED) {
            let Some(count) = self.number(counter).and_then(|count| usize::try_from(count).ok())
            else {
                continue;
            };
            // A tree of N vertices has N - 1 edges or parents.
            for length in [count, count.saturating_sub(1)].into_iter().filter(|&length| length > 0)
            {
                let kinds = [
                    self.line_lists(counter.0, length),
                    self.token_lists(counter, length),
                    self.character_lists(counter.0, length),
                ];
                let one = |lists| Counted { counters: vec![counter], lists, length };
                // A square matrix loses a row and a column; a graph loses a vertex's weight and its row.
                for across in [&kinds[1], &kinds[2]].into_iter().filter_map(|lists| lists.first()) {
                    guesses.extend(
                        kinds[0].iter().map(|lines| one(vec![across.clone(), lines.clone()])),
                    );
                }
                guesses.extend(kinds.into_iter().flatten().map(|list| one(vec![list])));
            }
        }
        let bare = |list, length| Counted { counters: Vec::new(), lists: vec![list], length };
        guesses.push(bare(List::Lines((0..=self.0.len()).collect()), self.0.len()));
        for (line, tokens) in
            self.0.iter().enumerate().take(SEARCHED).filter(|(_, tokens)| tokens.len() > 1)
        {
            guesses.push(bare(List::Tokens(vec![line], 0), tokens.len()));
        }
        let is_word = |&at: &At| {
            self.number(at).is_none_or(|number| number > 1 << 40) && self.0[at.0][at.1].len() > 1
        };
        for at in self.places().filter(is_word).take(SEARCHED) {
            guesses.push(bare(List::Characters(vec![at]), self.0[at.0][at.1].chars().count()));
        }
        guesses
    }

    /// Runs of `length` lines below `line`, or of `length` whole test cases.
    fn line_lists(&self, line: usize, length: usize) -> Vec<List> {
        let total = self.0.len();
        let Some(last_start) = total.checked_sub(length).filter(|&start| start > line) else {
            return Vec::new();
        };
        let width = |line: usize| self.0[line].len();
        let changes =
            (line + 2..=last_start).filter(|&start| width(start) != width(start - 1)).take(3);
        let mut starts: Vec<_> =
            [line + 1].into_iter().chain(changes).chain([last_start]).collect();
        starts.dedup();
        let mut lists: Vec<_> = starts
            .into_iter()
            .map(|start| List::Lines((start..=start + length).collect()))
            .collect();
        // Each test case is a fixed number of lines, and perhaps as many more as its first line says.
        for (fixed, counter) in
            (1..=4).flat_map(|fixed| [None, Some(0), Some(1)].map(|counter| (fixed, counter)))
        {
            let next = |&start: &usize| {
                let more = counter
                    .map_or(Some(0), |token| usize::try_from(self.number((start, token))?).ok())?;
                Some(start.checked_add(more)? + fixed).filter(|&end| end <= total)
            };
            let bounds: Vec<_> =
                std::iter::successors(Some(line + 1), next).take(length + 1).collect();
            let whole = bounds.len() == length + 1 && bounds[length] == total;
            if whole && !lists.contains(&List::Lines(bounds.clone())) {
                lists.insert(0, List::Lines(bounds));
            }
        }
        lists
    }

    /// Lines of `length` tokens: all together, as parallel arrays or a grid, then the first few alone.
    fn token_lists(&self, (line, token): At, length: usize) -> Vec<List> {
        let rows: Vec<_> =
            (line + 1..self.0.len()).filter(|&row| self.0[row].len() == length).collect();
        let mut lists = together_and_alone(rows, |rows| List::Tokens(rows, 0));
        if self.0[line].len() == token + 1 + length {
            lists.push(List::Tokens(vec![line], token + 1));
        }
        lists
    }

    fn character_lists(&self, line: usize, length: usize) -> Vec<List> {
        let alone_or_word = |at: At| self.0[at.0].len() == 1 || self.number(at).is_none();
        let fits = |&at: &At| {
            at.0 > line && self.0[at.0][at.1].chars().count() == length && alone_or_word(at)
        };
        together_and_alone(self.places().filter(fits).collect(), List::Characters)
    }

    /// Drops `items` from every list of `counted`, and lowers its counters to match.
    pub fn without(&self, counted: &Counted, items: Range<usize>) -> Self {
        let mut edited = self.clone();
        for &(line, token) in &counted.counters {
            edited.0[line][token] =
                (self.number((line, token)).unwrap_or(0) - items.len() as i128).to_string();
        }
        for list in &counted.lists {
            match list {
                List::Lines(bounds) => drop(edited.0.drain(bounds[items.start]..bounds[items.end])),
                List::Tokens(lines, first) => {
                    lines.iter().for_each(|&line| {
                        drop(edited.0[line].drain(first + items.start..first + items.end))
                    });
                }
                List::Characters(places) => {
                    for &(line, token) in places {
                        let kept = self.0[line][token]
                            .chars()
                            .enumerate()
                            .filter(|(index, _)| !items.contains(index));
                        edited.0[line][token] = kept.map(|(_, c)| c).collect();
                    }
                }
            }
        }
        edited
    }

    /// With every number, but those at `spared`, passed through `change`.
    pub fn renumbered(mut self, spared: &[At], change: impl Fn(i128) -> i128) -> Self {
        let spared: std::collections::HashSet<_> = spared.iter().collect();
        for at in self.places().filter(|at| !spared.contains(at)).collect::<Vec<_>>() {
            if let Some(number) = self.number(at) {
                self.0[at.0][at.1] = change(number).to_string();
            }
        }
        self
    }
}

fn together_and_alone<T: Clone>(members: Vec<T>, list: impl Fn(Vec<T>) -> List) -> Vec<List> {
    let alone = members
        .iter()
        .take(if members.len() > 1 { 3 } else { 0 })
        .map(|member| vec![member.clone()]);
    let all = (!members.is_empty()).then(|| members.clone());
    all.into_iter().chain(alone).map(list).collect()
}
