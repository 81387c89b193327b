//! A description, once it is parsed. An exported validator, `described.py`, reads these types as JSON.

use std::ops::Range;

use serde::Serialize;

use super::integer::Int;

#[derive(Debug, Default, Serialize)]
pub struct Spec {
    pub top: Block,
    pub fields: Vec<Field>,
    /// How many repeats and `either` blocks there are.
    pub sites: usize,
    /// How many references to lists there are.
    pub marks: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Block {
    pub id: usize,
    pub steps: Vec<Step>,
    /// The lists that start again each time that this block does.
    pub lists: Vec<List>,
}

#[derive(Debug, Serialize)]
pub enum Step {
    Field(usize),
    /// With the order in which its parts can be made, since a bound may name a later field.
    Line(Vec<Step>, Vec<usize>),
    Repeat(Box<Repeat>),
    Either(usize, Vec<Block>),
    Where(Rule),
}

/// A repeated block, or a list within a line.
#[derive(Debug, Serialize)]
pub struct Repeat {
    pub site: usize,
    pub length: Length,
    pub body: Block,
    /// The field that counts the rounds, from 1.
    pub index: Option<usize>,
    pub until: Option<String>,
    pub is_in_a_line: bool,
    /// All that are inside it.
    pub fields: Range<usize>,
    pub written: Written,
}

#[derive(Debug, Serialize)]
pub struct Length {
    pub least: Expr,
    /// `None` if it is just `least`.
    pub most: Option<Expr>,
}

#[derive(Debug, Serialize)]
pub struct Rule {
    pub condition: Expr,
    pub written: Written,
}

/// A part of the description as its author wrote it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Written {
    pub text: String,
    pub line: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    pub block: usize,
    /// How many repeats it is in.
    pub depth: usize,
    /// Fields are made in this order.
    pub rank: usize,
    /// No space stands before it, and none after it.
    pub is_joined: (bool, bool),
    /// A bound names a later field of its line.
    pub looks_ahead: bool,
    pub written: Written,
}

#[derive(Debug, Default, Serialize)]
pub enum Kind {
    Number(Expr, Expr, Spelling),
    Text(Vec<char>, Length),
    Words(Vec<String>),
    /// It counts a repeat's rounds, and is not in the input.
    #[default]
    Index,
}

/// A real is kept as an integer, in units of its last decimal.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spelling {
    pub decimals: usize,
    /// Further zeros at the end may be left out.
    pub fewest_decimals: usize,
    /// It is padded with zeros to so many digits.
    pub width: usize,
}

/// The values that a field has had since a block last started.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct List {
    pub field: usize,
    pub mark: usize,
    /// How many repeats that block is in.
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Expr {
    /// With how many of its digits are decimals.
    Number(Int, usize),
    Text(String),
    Field(usize),
    List(List),
    /// Counted from 1.
    Item(List, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    /// Whether it holds if the left is less, equal and greater.
    Compare([bool; 3]),
    And,
    Or,
}

pub const AT_MOST: Operator = Operator::Compare([true, true, false]);
pub const EQUAL: Operator = Operator::Compare([false, true, false]);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Function {
    Min,
    Max,
    Abs,
    Len,
    /// Of a string, at a place that is counted from 1.
    Letter,
    Gcd,
    Prime,
    /// Every value within the field's bounds is in the list.
    Covers,
    Sum,
    Count,
    Distinct,
    /// Which of less, equal and greater an item may be than the next.
    Ordered([bool; 3]),
    Permutation,
    Balanced,
    Symmetric,
    /// Every cell at the edge of a grid has the same letter.
    Framed,
    Graph(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Shape {
    Tree,
    Forest,
    Connected,
    Simple,
    Acyclic,
}

impl Length {
    pub fn longest(&self) -> &Expr {
        self.most.as_ref().unwrap_or(&self.least)
    }
}

impl Field {
    pub fn decimals(&self) -> usize {
        if let Kind::Number(_, _, spelling) = self.kind { spelling.decimals } else { 0 }
    }

    pub fn bounds(&self) -> Option<[&Expr; 2]> {
        match &self.kind {
            Kind::Number(low, high, _) => Some([low, high]),
            Kind::Text(_, length) => Some([&length.least, length.longest()]),
            Kind::Words(_) | Kind::Index => None,
        }
    }

    /// Whether its bounds are the same in every round.
    pub fn is_steady_in(&self, repeat: &Repeat) -> bool {
        let mut named = self.bounds().into_iter().flatten().flat_map(Expr::fields);
        named.all(|field| !repeat.fields.contains(&field))
    }

    /// The number of a graph's first vertex, if this field names one.
    pub fn first_vertex(&self) -> usize {
        usize::from(!matches!(self.kind, Kind::Number(Expr::Number(Int::Small(0), _), ..)))
    }
}

impl Block {
    /// Its steps, with those of its lines in the order in which they are made.
    pub fn flat(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().flat_map(|step| match step {
            Step::Line(parts, order) => order.iter().map(|&at| &parts[at]).collect(),
            other => vec![other],
        })
    }
}

impl Expr {
    pub fn of(number: i64) -> Self {
        Self::Number(Int::Small(number), 0)
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub fn inner(&self) -> &[Self] {
        match self {
            Self::Item(_, index) => std::slice::from_ref(index),
            Self::Binary(_, sides) => &sides[..],
            Self::Call(_, arguments) => arguments,
            _ => &[],
        }
    }

    /// Itself and all that is in it.
    pub fn parts(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.inner().iter().flat_map(Self::parts)).collect()
    }

    pub fn fields(&self) -> Vec<usize> {
        let field = |part: &Self| match *part {
            Self::Field(field)
            | Self::List(List { field, .. })
            | Self::Item(List { field, .. }, _) => Some(field),
            _ => None,
        };
        self.parts().into_iter().filter_map(field).collect()
    }

    /// The lists in it that no function takes as a whole, so that it has a value for each item.
    pub fn open_lists(&self) -> Vec<List> {
        match self {
            Self::List(list) => vec![*list],
            Self::Call(
                Function::Abs | Function::Len | Function::Letter | Function::Gcd | Function::Prime,
                _,
            )
            | Self::Binary(..)
            | Self::Item(..) => self.inner().iter().flat_map(Self::open_lists).collect(),
            Self::Call(Function::Min | Function::Max, arguments) if arguments.len() > 1 => {
                arguments.iter().flat_map(Self::open_lists).collect()
            }
            _ => Vec::new(),
        }
    }

    /// With each open list replaced by its latest item.
    pub fn for_one_item(&self) -> Self {
        match self {
            _ if self.open_lists().is_empty() => self.clone(),
            Self::List(list) => Self::Field(list.field),
            Self::Item(list, index) => Self::Item(*list, index.for_one_item().into()),
            Self::Binary(operator, sides) => {
                sides[0].for_one_item().with(*operator, sides[1].for_one_item())
            }
            Self::Call(function, all) => {
                Self::Call(*function, all.iter().map(Self::for_one_item).collect())
            }
            _ => self.clone(),
        }
    }

    /// The conditions that must all hold for it to.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Operator::And, sides) => sides.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}
