//! Reads the pieces of one line of a description: words, quotes and expressions.

use super::integer::{Int, MOST_DIGITS};
use super::steps::{AT_MOST, EQUAL, Expr, Function, Operator, Shape};
use crate::model::Message;
use crate::model::text::nearest;

const MOST_PARTS: usize = 200;
const COMPARISONS: [(&str, Operator); 9] = [
    ("<=", AT_MOST),
    ("≤", AT_MOST),
    (">=", Operator::Compare([false, true, true])),
    ("≥", Operator::Compare([false, true, true])),
    ("==", EQUAL),
    ("!=", Operator::Compare([true, false, true])),
    ("≠", Operator::Compare([true, false, true])),
    ("<", Operator::Compare([true, false, false])),
    (">", Operator::Compare([false, false, true])),
];

/// Each with an example, in which `a`, `u`, `v` and `rows` must be lists and `s` must be text.
const FUNCTIONS: [(&str, Function, &str); 22] = [
    ("prime", Function::Prime, "x"),
    ("covers", Function::Covers, "a"),
    ("min", Function::Min, "x, y"),
    ("max", Function::Max, "x, y"),
    ("abs", Function::Abs, "x"),
    ("len", Function::Len, "s"),
    ("gcd", Function::Gcd, "x, y"),
    ("sum", Function::Sum, "x"),
    ("count", Function::Count, "row, \"S\""),
    ("distinct", Function::Distinct, "list"),
    ("sorted", Function::Ordered([true, true, false]), "a"),
    ("increasing", Function::Ordered([true, false, false]), "a"),
    ("descending", Function::Ordered([false, true, true]), "a"),
    ("permutation", Function::Permutation, "a"),
    ("balanced", Function::Balanced, "s"),
    ("symmetric", Function::Symmetric, "a"),
    ("framed", Function::Framed, "rows, \"#\""),
    ("tree", Function::Graph(Shape::Tree), "n, u, v"),
    ("forest", Function::Graph(Shape::Forest), "n, u, v"),
    ("connected", Function::Graph(Shape::Connected), "n, u, v"),
    ("simple", Function::Graph(Shape::Simple), "n, u, v"),
    ("acyclic", Function::Graph(Shape::Acyclic), "n, u, v"),
];

/// What the names in an expression stand for.
pub trait Names {
    fn resolve(&mut self, name: &str) -> Result<Expr, Message>;
    fn is_text(&self, field: usize) -> bool;
}

#[derive(Clone)]
pub struct Scanner<'a> {
    pub line: &'a str,
    pub number: usize,
    pub at: usize,
    parts: usize,
}

type Parsed<T> = Result<T, Message>;

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str, number: usize) -> Self {
        Self { line, number, at: 0, parts: 0 }
    }

    /// From the next thing that is not a space. A comment is nothing.
    pub fn rest(&mut self) -> &'a str {
        let rest = self.line[self.at..].trim_start();
        self.at = self.line.len() - rest.len();
        if rest.starts_with('#') { "" } else { rest }
    }

    pub fn fault(&self, at: usize, fault: Message) -> Message {
        let (line, column) = (self.number, self.line[..at].chars().count() + 1);
        message!("in-description", line, column, fault, shown = self.line.trim())
    }

    pub fn expected(&mut self, wanted: Message) -> Message {
        let is_curly = self.rest().starts_with(['“', '”', '‘', '’', '\'']);
        self.fault(self.at, if is_curly { message!("use-double-quotes") } else { wanted })
    }

    /// Counts a part of the line, of which there may be only so many.
    pub fn count_part(&mut self) -> Parsed<()> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(
                self.fault(self.at, message!("description-line-too-long", most = MOST_PARTS))
            );
        }
        Ok(())
    }

    pub fn take(&mut self, mark: &str) -> bool {
        let is_there = self.rest().starts_with(mark);
        self.at += if is_there { mark.len() } else { 0 };
        is_there
    }

    pub fn close(&mut self, mark: &str) -> Parsed<()> {
        if self.take(mark) { Ok(()) } else { Err(self.expected(message!("mark-expected", mark))) }
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let word =
            &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())];
        word.chars().next().filter(|first| !first.is_numeric())?;
        self.at += word.len();
        Some(word)
    }

    pub fn take_word(&mut self, wanted: &str) -> bool {
        let mut ahead = self.clone();
        let is_there = ahead.word().is_some_and(|word| word.eq_ignore_ascii_case(wanted));
        self.at = if is_there { ahead.at } else { self.at };
        is_there
    }

    /// The characters up to `end`, each with whether a backslash stood before it.
    pub fn until(&mut self, end: char) -> Parsed<Vec<(char, bool)>> {
        let (mut all, mut rest) = (Vec::new(), self.line[self.at..].chars());
        while let Some(c) = rest.next() {
            if c == end {
                self.at = self.line.len() - rest.as_str().len();
                return Ok(all);
            }
            all.extend(if c == '\\' { rest.next().map(|c| (c, true)) } else { Some((c, false)) });
        }
        Err(self.fault(self.at - 1, message!("mark-unclosed", mark = end)))
    }

    pub fn quoted(&mut self) -> Parsed<Option<String>> {
        let inside = self.take("\"").then(|| self.until('"')).transpose()?;
        Ok(inside.map(|all| all.into_iter().map(|it| it.0).collect()))
    }

    pub fn condition(&mut self, names: &mut dyn Names) -> Parsed<Expr> {
        let mut any = self.all_of(names)?;
        while self.take_word("or") || self.take("||") {
            any = any.with(Operator::Or, self.all_of(names)?);
        }
        Ok(any)
    }

    fn all_of(&mut self, names: &mut dyn Names) -> Parsed<Expr> {
        let mut all = self.comparison(names)?;
        while self.take_word("and") || self.take("&&") {
            all = all.with(Operator::And, self.comparison(names)?);
        }
        Ok(all)
    }

    /// `a < b < c` is two comparisons.
    fn comparison(&mut self, names: &mut dyn Names) -> Parsed<Expr> {
        self.count_part()?;
        if self.take_word("not") {
            return Ok(self.comparison(names)?.with(EQUAL, Expr::of(0)));
        }
        let (mut left, mut chain) = (self.sum(names)?, None::<Expr>);
        while let Some((_, operator)) = COMPARISONS.into_iter().find(|it| self.take(it.0)) {
            let (start, right) = (self.at, self.sum(names)?);
            self.parts += 4 * right.parts().len() * usize::from(chain.is_some());
            if is_text(&left, names) != is_text(&right, names) {
                return Err(self.fault(start, message!("text-beside-number")));
            }
            let link = std::mem::replace(&mut left, right.clone()).with(operator, right);
            chain = Some(chain.map_or(link.clone(), |chain| chain.with(Operator::And, link)));
        }
        if self.rest().starts_with('=') {
            return Err(self.fault(self.at, message!("single-equals")));
        }
        Ok(chain.unwrap_or(left))
    }

    /// One that is a number, and has one value.
    pub fn bound(&mut self, names: &mut dyn Names) -> Parsed<Expr> {
        self.rest();
        let (start, bound) = (self.at, self.sum(names)?);
        match (is_text(&bound, names), bound.open_lists().is_empty()) {
            (true, _) => Err(self.fault(start, message!("text-beside-number"))),
            (_, false) => Err(self.fault(start, message!("list-as-bound"))),
            _ => Ok(bound),
        }
    }

    fn sum(&mut self, names: &mut dyn Names) -> Parsed<Expr> {
        use Operator::{Add, Subtract};
        self.chain(&[("+", Add), ("-", Subtract), ("−", Subtract)], Self::product, names)
    }

    fn product(&mut self, names: &mut dyn Names) -> Parsed<Expr> {
        use Operator::{Divide, Multiply, Remainder};
        self.chain(
            &[("*", Multiply), ("×", Multiply), ("/", Divide), ("%", Remainder)],
            Self::power,
            names,
        )
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        part: fn(&mut Self, &mut dyn Names) -> Parsed<Expr>,
        names: &mut dyn Names,
    ) -> Parsed<Expr> {
        let mut all = part(self, names)?;
        while let Some(&(_, operator)) = operators.iter().find(|it| self.take(it.0)) {
            let (start, next) = (self.at, part(self, names)?);
            if is_text(&all, names) || is_text(&next, names) {
                return Err(self.fault(start, message!("text-beside-number")));
            }
            all = folded(all.with(operator, next));
        }
        Ok(all)
    }

    fn power(&mut self, names: &mut dyn Names) -> Parsed<Expr> {
        self.count_part()?;
        if self.take("-") || self.take("−") {
            return Ok(match self.power(names)? {
                Expr::Number(units, decimals) => Expr::Number(-&units, decimals),
                other => Expr::of(0).with(Operator::Subtract, other),
            });
        }
        let (start, base) = (self.at, self.atom(names)?);
        if !(self.take("^") || self.take("**")) {
            return Ok(base);
        }
        match folded(base.with(Operator::Power, self.power(names)?)) {
            whole
                if whole.fields().is_empty()
                    && matches!(whole.inner(), [Expr::Number(_, 0), Expr::Number(..)]) =>
            {
                Err(self.fault(start, message!("number-too-large", digits = MOST_DIGITS)))
            }
            whole => Ok(whole),
        }
    }

    fn atom(&mut self, names: &mut dyn Names) -> Parsed<Expr> {
        let (rest, start) = (self.rest(), self.at);
        if rest.starts_with(|c: char| c.is_ascii_digit()) {
            return self.literal();
        }
        if self.take("(") {
            let inside = self.condition(names)?;
            return self.close(")").map(|()| inside);
        }
        if let Some(text) = self.quoted()? {
            return Ok(Expr::Text(text));
        }
        let name = self.word().ok_or_else(|| self.expected(message!("value-expected")))?;
        if self.line[self.at..].starts_with('(') {
            return self.call(name, start, names);
        }
        let mut named = names.resolve(name).map_err(|fault| self.fault(start, fault))?;
        while self.line[self.at..].starts_with('[')
            && (matches!(named, Expr::List(_)) || is_text(&named, names))
            && self.take("[")
        {
            let (start, index) = (self.at, self.sum(names)?);
            if matches!(&index, Expr::Number(place, _) if *place <= Int::ZERO) {
                return Err(self.fault(start, message!("counted-from-one")));
            }
            self.close("]")?;
            named = match named {
                Expr::List(list) => Expr::Item(list, index.into()),
                text => Expr::Call(Function::Letter, vec![text, index]),
            };
        }
        Ok(named)
    }

    fn literal(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let digits = |scanner: &mut Self, before: &[&str]| {
            let rest = before.iter().find_map(|mark| scanner.line[scanner.at..].strip_prefix(mark));
            let rest = rest
                .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
                .unwrap_or_default();
            let own =
                &rest[..rest.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(rest.len())];
            scanner.at = if own.is_empty() {
                scanner.at
            } else {
                scanner.line.len() - rest.len() + own.len()
            };
            own.replace('_', "")
        };
        let (whole, fraction) = (digits(self, &[""]), digits(self, &["."]));
        let (up, down) = (digits(self, &["e+", "E+", "e", "E"]), digits(self, &["e-", "E-"]));
        let rest = &self.line[self.at..];
        let is_grouped =
            rest.starts_with(",00") && !rest[1..].trim_start_matches('0').starts_with('.');
        if is_grouped || rest.starts_with(char::is_alphabetic) {
            return Err(self.fault(
                self.at,
                if is_grouped { message!("comma-in-number") } else { message!("times-expected") },
            ));
        }
        let [up, down] = [up, down].map(|it| if it.is_empty() { Some(0) } else { it.parse().ok() });
        let units = Int::parse(&(whole + &fraction));
        let parts = units.zip(up.filter(|&up| up <= MOST_DIGITS)).zip(
            down.map(|down: usize| down.saturating_add(fraction.len())).filter(|&it| it <= 100),
        );
        let ((units, up), decimals) = parts
            .ok_or_else(|| self.fault(start, message!("number-too-large", digits = MOST_DIGITS)))?;
        Ok(Expr::Number(units.shifted(up.saturating_sub(decimals)), decimals.saturating_sub(up)))
    }

    fn call(&mut self, name: &str, start: usize, names: &mut dyn Names) -> Parsed<Expr> {
        let Some((name, function, example)) =
            FUNCTIONS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name))
        else {
            let meant = if ["unique", "different"].contains(&name) { "distinct" } else { name };
            let near = nearest(meant, FUNCTIONS.map(|it| it.0));
            return Err(self.fault(start, message!("unknown-function", name, near)));
        };
        let mut arguments = Vec::new();
        while self.take(if arguments.is_empty() { "(" } else { "," }) {
            arguments.push(self.condition(names)?);
        }
        self.close(")")?;
        let is_list = |it: &Expr| matches!(it, Expr::List(_));
        let fits = |(wanted, argument): (&str, &Expr)| match wanted {
            "a" if matches!(function, Function::Ordered(_)) => !argument.open_lists().is_empty(),
            "a" if function == Function::Symmetric => is_list(argument),
            "rows" => is_list(argument) && is_text(argument, names),
            "\"#\"" => matches!(argument, Expr::Text(text) if text.chars().count() == 1),
            "a" | "u" | "v" => is_list(argument) && !is_text(argument, names),
            "s" => is_text(argument, names),
            "n" => argument.open_lists().is_empty() && !is_text(argument, names),
            "x" | "y" => !is_text(argument, names),
            _ => true,
        };
        let is_fit = match function {
            Function::Min | Function::Max => {
                !arguments.iter().any(|it| is_text(it, names))
                    && (arguments.len() > 1 || !arguments[0].open_lists().is_empty())
            }
            Function::Distinct => {
                arguments.iter().all(is_list)
                    || arguments.iter().all(|it| it.open_lists().is_empty())
                        && (arguments.len() > 1 || is_text(&arguments[0], names))
            }
            Function::Sum if arguments[0].open_lists().is_empty() => false,
            Function::Count
                if arguments.len() == 2
                    && is_text(&arguments[0], names) != is_text(&arguments[1], names) =>
            {
                false
            }
            _ => {
                arguments.len() == example.split(", ").count()
                    && example.split(", ").zip(&arguments).all(fits)
            }
        };
        if !is_fit {
            return Err(self.fault(start, message!("arguments-unfit", name, example)));
        }
        Ok(Expr::Call(function, arguments))
    }
}

fn is_text(expr: &Expr, names: &dyn Names) -> bool {
    match expr {
        Expr::Text(_) | Expr::Call(Function::Letter, _) => true,
        Expr::Field(field) => names.is_text(*field),
        Expr::List(list) | Expr::Item(list, _) => names.is_text(list.field),
        _ => false,
    }
}

/// `2*10^5` is worked out once, and not for each value that it bounds.
fn folded(expr: Expr) -> Expr {
    let Expr::Binary(operator, sides) = &expr else { return expr };
    let [Expr::Number(a, 0), Expr::Number(b, 0)] = &**sides else { return expr };
    let value = match operator {
        Operator::Add => Some(a + b),
        Operator::Subtract => Some(a - b),
        Operator::Multiply => Some(a * b),
        Operator::Power if *b >= Int::ZERO => a.power(b.count()),
        _ => None,
    };
    value.filter(|it| !it.is_huge()).map_or(expr, |value| Expr::Number(value, 0))
}
