//! An input as the values of its fields, and the way back to text.

use super::integer::Int;
use super::steps::{Block, Field, Kind, List, Spec, Spelling, Step};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Number(Int),
    Text(Box<str>),
}

impl Value {
    #[inline]
    pub fn small(&self) -> Option<i64> {
        if let Self::Number(Int::Small(small)) = self { Some(*small) } else { None }
    }

    /// Empty for a number.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

pub struct Data<'a> {
    pub spec: &'a Spec,
    /// For each field, all its values so far.
    pub columns: Vec<Vec<Value>>,
    /// For each site, how often it repeated or which alternative it took, each time.
    pub choices: Vec<Vec<usize>>,
    /// For each reference to a list, where that starts in its column.
    marks: Vec<usize>,
}

/// A place in each column, and then in each site's choices.
#[derive(Default)]
pub struct Position(Vec<usize>);

impl<'a> Data<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let (columns, choices) =
            (vec![Vec::new(); spec.fields.len()], vec![Vec::new(); spec.sites]);
        Self { spec, columns, choices, marks: vec![0; spec.marks] }
    }

    pub fn enter(&mut self, block: &Block) {
        for list in &block.lists {
            self.marks[list.mark] = self.columns[list.field].len();
        }
    }

    pub fn start(&self, list: List) -> usize {
        self.marks[list.mark].min(self.columns[list.field].len())
    }

    pub fn list(&self, list: List) -> &[Value] {
        &self.columns[list.field][self.start(list)..]
    }

    pub fn list_mut(&mut self, list: List) -> &mut [Value] {
        let start = self.start(list);
        &mut self.columns[list.field][start..]
    }

    /// Makes `position` the present end.
    pub fn note(&self, position: &mut Position) {
        position.0.clear();
        position
            .0
            .extend(self.columns.iter().map(Vec::len).chain(self.choices.iter().map(Vec::len)));
    }

    pub fn go_back(&mut self, position: &Position) {
        let (columns, choices) = position.0.split_at(self.columns.len());
        self.columns.iter_mut().zip(columns).for_each(|(column, &length)| column.truncate(length));
        self.choices.iter_mut().zip(choices).for_each(|(all, &length)| all.truncate(length));
    }

    pub fn cursor(&self) -> Cursor<'_> {
        self.cursor_at(&Position(vec![0; self.columns.len() + self.choices.len()]))
    }

    pub fn cursor_at(&self, position: &Position) -> Cursor<'_> {
        Cursor { data: self, next: position.0.clone(), is_line_open: false }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.cursor().write(&self.spec.top.steps, &mut text);
        text
    }
}

/// Goes through the data in the order of the input.
pub struct Cursor<'a> {
    data: &'a Data<'a>,
    next: Vec<usize>,
    is_line_open: bool,
}

impl<'a> Cursor<'a> {
    pub fn value(&mut self, field: usize) -> &'a Value {
        self.next[field] += 1;
        &self.data.columns[field][self.next[field] - 1]
    }

    pub fn choice(&mut self, site: usize) -> usize {
        let next = &mut self.next[self.data.columns.len() + site];
        *next += 1;
        self.data.choices[site][*next - 1]
    }

    pub fn write(&mut self, steps: &[Step], text: &mut String) {
        for step in steps {
            match step {
                Step::Field(id) => {
                    let field = &self.data.spec.fields[*id];
                    if std::mem::replace(&mut self.is_line_open, true) && !field.is_joined.0 {
                        text.push(' ');
                    }
                    spell(self.value(*id), field, text);
                }
                Step::Line(parts, _) => {
                    self.write(parts, text);
                    text.push('\n');
                    self.is_line_open = false;
                }
                Step::Repeat(repeat) => {
                    (0..self.choice(repeat.site))
                        .for_each(|_| self.write(&repeat.body.steps, text));
                    repeat.until.iter().for_each(|line| text.extend([line, "\n"]));
                }
                Step::Either(site, blocks) => {
                    let taken = self.choice(*site);
                    self.write(&blocks[taken].steps, text);
                }
                Step::Where(_) => {}
            }
        }
    }
}

pub fn spell(value: &Value, field: &Field, text: &mut String) {
    match (value, &field.kind) {
        (Value::Text(own), _) => text.push_str(own),
        (Value::Number(units), Kind::Number(_, _, spelling)) => {
            spell_number(units, *spelling, text)
        }
        (Value::Number(units), _) => spell_number(units, Spelling::default(), text),
    }
}

pub fn spell_number(
    units: &Int,
    Spelling { decimals, fewest_decimals, width }: Spelling,
    text: &mut String,
) {
    if let (Int::Small(small), 0) = (units, decimals + width) {
        return text.push_str(itoa::Buffer::new().format(*small));
    }
    let digits = units.to_string();
    let digits = digits.strip_prefix('-').inspect(|_| text.push('-')).unwrap_or(&digits);
    let padded = "0".repeat((width.max(1) + decimals).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = padded.split_at(padded.len() - decimals);
    let fraction = &fraction[..fraction.trim_end_matches('0').len().max(fewest_decimals)];
    text.extend([whole, if fraction.is_empty() { "" } else { "." }, fraction]);
}
