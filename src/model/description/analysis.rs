//! What a description's rules ask of each field, so that making an input needs no luck.

use super::steps::{
    AT_MOST, Block, EQUAL, Expr, Function, Kind, List, Operator, Repeat, Shape, Spec, Step,
};

#[derive(Debug)]
pub struct Analysis {
    pub fields: Vec<Needs>,
    /// For each site.
    pub graphs: Vec<Option<Graph>>,
    /// For each site: its rounds have sizes of their own, as the tests of one input do.
    pub holds_tests: Vec<bool>,
    /// What is made can be read in only one way, and no value is changed once it has been checked.
    pub is_unmistakable: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Needs {
    pub role: Role,
    /// Conditions that can be checked as soon as it is made.
    pub guards: Vec<Expr>,
    /// It shares a limit with another size, so that only one of them can be large.
    pub is_tied: bool,
    /// Lists whose rows differ, of which it is made last.
    pub distinct: Vec<Vec<List>>,
    pub order: Option<(List, [bool; 3])>,
    pub is_permutation: bool,
    pub is_balanced: bool,
    pub totals: Vec<Total>,
}

impl Needs {
    /// Whether any value within the field's bounds will do.
    pub fn are_none(&self) -> bool {
        self.guards.is_empty()
            && self.totals.is_empty()
            && self.distinct.is_empty()
            && self.order.is_none()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Role {
    #[default]
    Value,
    /// It bounds a list's items, as a number of vertices does.
    Universe,
    Size,
    /// It counts rounds that have sizes of their own.
    Tests,
}

/// `sum(item)` compared with `limit`.
#[derive(Clone, Debug)]
pub struct Total {
    pub list: List,
    pub item: Expr,
    pub orders: [bool; 3],
    pub limit: Expr,
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub shapes: Vec<Shape>,
    pub vertices: Expr,
    pub ends: [usize; 2],
    /// The end that must be the smaller, if one must.
    pub smaller: Option<usize>,
}

/// A comparison that has a call of `function` on one side, turned so that this is the left.
pub fn compared_call(condition: &Expr, function: Function) -> Option<(&[Expr], [bool; 3], &Expr)> {
    let Expr::Binary(Operator::Compare([less, equal, greater]), sides) = condition else {
        return None;
    };
    match &**sides {
        [Expr::Call(own, arguments), other] if *own == function => {
            Some((arguments, [*less, *equal, *greater], other))
        }
        [other, Expr::Call(own, arguments)] if *own == function => {
            Some((arguments, [*greater, *equal, *less], other))
        }
        _ => None,
    }
}

/// The string, the place and the letter of a condition like `s[1] == "a"`.
pub fn fixed_letter(condition: &Expr) -> Option<(&Expr, &Expr, &str)> {
    match compared_call(condition, Function::Letter)? {
        ([string, place], [false, true, false], Expr::Text(letter)) => {
            Some((string, place, letter))
        }
        _ => None,
    }
}

impl Analysis {
    pub fn of(spec: &Spec) -> Self {
        let (fields, sites) = (vec![Needs::default(); spec.fields.len()], spec.sites);
        let mut analysis = Self {
            fields,
            graphs: vec![None; sites],
            holds_tests: vec![false; sites],
            is_unmistakable: is_unmistakable(spec, &spec.top),
        };
        analysis.block(spec, &spec.top);
        analysis
    }

    fn promote(&mut self, expr: &Expr, role: Role) {
        for field in expr.fields() {
            let own = &mut self.fields[field].role;
            *own = if role > *own { role } else { *own };
        }
    }

    fn block(&mut self, spec: &Spec, block: &Block) {
        for step in block.flat() {
            match step {
                &Step::Field(id) => {
                    let field = &spec.fields[id];
                    let Some([low, high]) = field.bounds() else { continue };
                    if matches!(field.kind, Kind::Text(..)) {
                        self.promote(high, Role::Size);
                    } else if high
                        .fields()
                        .iter()
                        .all(|&other| spec.fields[other].depth < field.depth)
                    {
                        self.promote(high, Role::Universe);
                    }
                    self.guard(spec, block, low.clone().with(AT_MOST, high.clone()));
                }
                Step::Repeat(repeat) => {
                    self.block(spec, &repeat.body);
                    let has_sizes =
                        repeat.fields.clone().any(|field| self.fields[field].role >= Role::Size);
                    self.holds_tests[repeat.site] = has_sizes;
                    self.promote(
                        repeat.length.longest(),
                        if has_sizes { Role::Tests } else { Role::Size },
                    );
                    self.guard(
                        spec,
                        block,
                        Expr::of(0).with(AT_MOST, repeat.length.longest().clone()),
                    );
                }
                Step::Either(_, blocks) => blocks.iter().for_each(|inner| self.block(spec, inner)),
                Step::Where(rule) => self.rule(spec, block, &rule.condition),
                Step::Line(..) => {}
            }
        }
    }

    /// Gives `condition` to the last field that it names, if that is one of `block`'s own.
    fn guard(&mut self, spec: &Spec, block: &Block, condition: Expr) {
        let last = condition.fields().into_iter().max_by_key(|&field| spec.fields[field].rank);
        if let Some(last) = last.filter(|&last| spec.fields[last].block == block.id) {
            self.fields[last].guards.push(condition);
        }
    }

    fn rule(&mut self, spec: &Spec, block: &Block, condition: &Expr) {
        let rank = |field: usize| spec.fields[field].rank;
        if let Some(([item], orders, limit)) = compared_call(condition, Function::Sum) {
            let lists = item.open_lists();
            let last = lists.iter().max_by_key(|list| rank(list.field));
            if let Some(&list) =
                last.filter(|last| limit.fields().iter().all(|&it| rank(it) < rank(last.field)))
            {
                lists.iter().for_each(|it| self.fields[it.field].is_tied |= lists.len() > 1);
                let total = Total { list, item: item.for_one_item(), orders, limit: limit.clone() };
                return self.fields[list.field].totals.push(total);
            }
        }
        if fixed_letter(condition).is_some() {
            return;
        }
        let Expr::Call(function, arguments) = condition else {
            if matches!(condition, Expr::Binary(_, sides) if sides.iter().any(|side| side.fields().len() > 1))
            {
                condition.fields().into_iter().for_each(|field| self.fields[field].is_tied = true);
            }
            return self.guard(spec, block, condition.clone());
        };
        let lists = Vec::from_iter(arguments.iter().flat_map(Expr::open_lists));
        let last = lists.iter().copied().max_by_key(|list| rank(list.field));
        let repeat = last.and_then(|last| repeat_of(block, spec.fields[last.field].block));
        let rounds = repeat.map(|repeat| repeat.length.least.clone());
        match (function, last) {
            (Function::Balanced, _) => {
                for field in arguments[0].fields() {
                    self.fields[field].is_balanced = true;
                    if let Kind::Text(alphabet, length) = &spec.fields[field].kind
                        && length.most.is_none()
                        && alphabet.iter().all(|c| "()[]{}<>".contains(*c))
                    {
                        let is_even = length
                            .least
                            .clone()
                            .with(Operator::Remainder, Expr::of(2))
                            .with(EQUAL, Expr::of(0));
                        self.guard(spec, block, is_even);
                    }
                }
            }
            (Function::Distinct | Function::Permutation, Some(last)) => {
                self.fields[last.field].is_permutation |= *function == Function::Permutation;
                self.distinct(spec, block, lists, rounds);
            }
            // These are met by changing what has been made.
            (Function::Framed, _) => {}
            (Function::Ordered([_, allows_equal, _]), _)
                if !matches!(arguments[0], Expr::List(_)) =>
            {
                if !allows_equal {
                    self.distinct(spec, block, lists, rounds);
                }
            }
            (&Function::Ordered(orders), Some(last)) => {
                self.fields[last.field].order = Some((last, orders));
                if !orders[1] {
                    self.distinct(spec, block, lists, rounds);
                }
            }
            (&Function::Graph(shape), _) => {
                self.promote(&arguments[0], Role::Size);
                if let (Some(repeat), [u, v]) = (repeat, &lists[..]) {
                    self.graph(spec, block, repeat, (shape, &arguments[0], [u.field, v.field]));
                }
            }
            _ => self.guard(spec, block, condition.clone()),
        }
    }

    /// There must be as many different rows as `rounds`.
    fn distinct(&mut self, spec: &Spec, block: &Block, lists: Vec<List>, rounds: Option<Expr>) {
        let choices = |list: &List| match &spec.fields[list.field].kind {
            Kind::Number(low, high, spelling) if spelling.decimals == 0 => Some(
                high.clone().with(Operator::Subtract, low.clone()).with(Operator::Add, Expr::of(1)),
            ),
            Kind::Words(words) => Some(Expr::of(words.len() as i64)),
            _ => None,
        };
        let rows = lists
            .iter()
            .map(choices)
            .reduce(|all, next| Some(all?.with(Operator::Multiply, next?)));
        if let Some((rounds, rows)) = rounds.zip(rows.flatten()) {
            self.guard(spec, block, rounds.with(AT_MOST, rows));
        }
        if let Some(last) =
            lists.iter().map(|list| list.field).max_by_key(|&field| spec.fields[field].rank)
        {
            self.fields[last].distinct.push(lists);
        }
    }

    fn graph(
        &mut self,
        spec: &Spec,
        block: &Block,
        repeat: &Repeat,
        (shape, vertices, ends): (Shape, &Expr, [usize; 2]),
    ) {
        let (edges, fewer) =
            (repeat.length.least.clone(), vertices.clone().with(Operator::Subtract, Expr::of(1)));
        let pairs = vertices
            .clone()
            .with(Operator::Multiply, fewer.clone())
            .with(Operator::Divide, Expr::of(2));
        let condition = match shape {
            Shape::Tree => edges.with(EQUAL, fewer),
            Shape::Forest => edges.with(AT_MOST, fewer),
            Shape::Connected => fewer.with(AT_MOST, repeat.length.longest().clone()),
            Shape::Simple => edges.with(AT_MOST, pairs),
            Shape::Acyclic => edges.with(EQUAL, Expr::of(0)).with(Operator::Or, fewer),
        };
        self.guard(spec, block, condition);
        let is_below = |small: usize, large: usize| {
            let names = |field: usize, side: usize, other| {
                spec.fields[field].bounds().is_some_and(|it| it[side].fields().contains(&other))
            };
            let says = |guard: &Expr| match guard {
                Expr::Binary(Operator::Compare([true, _, false]), sides) => {
                    **sides == [small, large].map(Expr::Field)
                }
                Expr::Binary(Operator::Compare([false, _, true]), sides) => {
                    **sides == [large, small].map(Expr::Field)
                }
                _ => false,
            };
            names(large, 0, small)
                || names(small, 1, large)
                || ends.iter().any(|&end| self.fields[end].guards.iter().any(says))
        };
        let smaller = (0..2).find(|&side| is_below(ends[side], ends[1 - side]));
        let graph = Graph { shapes: Vec::new(), vertices: vertices.clone(), ends, smaller };
        self.graphs[repeat.site].get_or_insert(graph).shapes.push(shape);
    }
}

/// The repeat right inside `block` whose body is the block `id`.
fn repeat_of(block: &Block, id: usize) -> Option<&Repeat> {
    block.flat().find_map(|step| match step {
        Step::Repeat(repeat) if repeat.body.id == id => Some(&**repeat),
        _ => None,
    })
}

fn is_unmistakable(spec: &Spec, block: &Block) -> bool {
    let is_repaired = |part: &Expr| match part {
        Expr::Call(Function::Ordered(_), arguments) => !matches!(arguments[0], Expr::List(_)),
        Expr::Call(function, _) => {
            [Function::Covers, Function::Count, Function::Symmetric].contains(function)
        }
        _ => false,
    };
    block.flat().all(|step| match step {
        &Step::Field(field) => matches!(spec.fields[field].kind, Kind::Number(..)),
        Step::Repeat(repeat) => {
            let has_text = repeat.body.flat().any(|step| matches!(step, Step::Field(_)));
            repeat.length.most.is_none()
                && repeat.until.is_none()
                && has_text
                && is_unmistakable(spec, &repeat.body)
        }
        Step::Where(rule) => !rule.condition.parts().into_iter().any(is_repaired),
        Step::Either(..) | Step::Line(..) => false,
    })
}
