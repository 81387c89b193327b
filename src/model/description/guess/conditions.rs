//! Words the rules that the examples keep as conditions, and leaves out those that a wide guess
//! puts down to chance.

use super::layout::{Count, Seen};
use super::rules;
use super::strings::quoted;
use super::values::{Boldness, Named, Values};

/// A field as it has been written.
pub struct Column<'s, 'a> {
    /// Empty for a word that is written as several fields.
    pub name: String,
    pub seen: &'s Seen<'a>,
    pub values: Values,
    pub is_a_count: bool,
}

/// Between the neighbours on a line, or between the corners of `x1 y1 x2 y2`.
pub fn on_line(columns: &[&Column], boldness: Boldness) -> Vec<String> {
    let step = if columns.len() == 4 { 2 } else { 1 };
    let pairs = columns.iter().zip(columns.iter().skip(step));
    let mut all = Vec::from_iter(pairs.filter_map(|(one, other)| comparison(one, other, boldness)));
    for Column { name, seen, values, .. } in columns {
        if values.is_text && rules::is_always_balanced(seen) {
            all.push(format!("balanced({name})"));
        }
        if boldness.is_wide() || name.is_empty() {
            continue;
        }
        if values.text.ends_with('}')
            && values.length_of.is_none()
            && rules::has_distinct_letters(seen)
        {
            all.push(format!("distinct({name})"));
        }
        let step =
            rules::common_factor(seen).filter(|_| !values.is_text && values.text.contains(".."));
        all.extend(step.map(|step| format!("{name} % {step} == 0")));
    }
    all
}

fn comparison(one: &Column, other: &Column, boldness: Boldness) -> Option<String> {
    let (first, second, seen) =
        (one.values.index_of, other.values.index_of, one.seen.contexts.len());
    let are_indexes = first.is_some() && first == second;
    let are_free = [one, other].iter().all(|it| !it.values.text.contains(char::is_alphabetic));
    if one.is_a_count || other.is_a_count || !(are_indexes || are_free) {
        return None;
    }
    let relation = match rules::between(one.seen, other.seen)? {
        "<" | "<=" if boldness.is_wide() && (are_indexes || seen >= 4) => "<=",
        _ if boldness.is_wide() => return None,
        "!=" if !are_indexes && seen < 4 => return None,
        ">" | ">=" if seen < 2 => return None,
        relation => relation,
    };
    Some(format!("{} {relation} {}", one.name, other.name))
}

/// `totals` are the fields before the list that its sum could be held to.
pub fn on_list(column: &Column, totals: &[Named], boldness: Boldness) -> Vec<String> {
    let Column { name, seen, values, is_a_count } = column;
    let is_a_choice = values.text.starts_with('"');
    if name.is_empty()
        || *is_a_count
        || values.length_of.is_some()
        || values.uses_place
        || is_a_choice
    {
        return Vec::new();
    }
    let widened = |rule| match rule {
        _ if !boldness.is_wide() => Some(rule),
        "permutation" => Some(rule),
        "distinct" => None,
        _ => Some(if rule == "increasing" { "sorted" } else { rule })
            .filter(|_| rules::evidence(seen) >= 5),
    };
    let mut all = Vec::from_iter(
        rules::of_list(seen).into_iter().filter_map(widened).map(|rule| format!("{rule}({name})")),
    );
    let sum = totals.iter().find_map(|&(field, total)| Some((rules::of_sum(seen, field)?, total)));
    match sum.filter(|it| it.0 == "==" || !boldness.is_wide()) {
        // Different numbers would seldom meet a sum.
        Some((relation, total)) => return vec![format!("sum({name}) {relation} {total}")],
        None if boldness.is_wide() || all.iter().any(|it| it.starts_with("permutation")) => {}
        None => {
            let is_unique = |mark: &&str| {
                seen.runs.iter().all(|run| run.iter().filter(|it| *it == mark).count() == 1)
            };
            let unique = ["0", "-1"]
                .into_iter()
                .find(is_unique)
                .filter(|_| seen.runs.len() > 1 && all.is_empty());
            all.extend(unique.map(|mark| format!("count({name}, {mark}) == 1")));
        }
    }
    all
}

/// `tables` has the cells of each table or grid that `column` makes up, which has `height` rows.
pub fn on_table(
    column: &Column,
    tables: &[Vec<&str>],
    height: &str,
    boldness: Boldness,
) -> Vec<String> {
    let (name, is_a_grid) = (&column.name, column.values.length_of.is_some());
    let cell = |cell: &str| if column.values.is_text { quoted(cell) } else { cell.to_owned() };
    let mut all =
        Vec::from_iter(rules::are_symmetric(tables).then(|| format!("symmetric({name})")));
    if let Some(mark) = rules::frame(column.seen).filter(|_| is_a_grid) {
        all.push(format!("framed({name}, {})", cell(&mark.to_string())));
    } else if let Some([first, last]) = rules::corners(tables)
        .filter(|_| is_a_grid && !boldness.is_wide() && !height.contains(".."))
    {
        all.push(format!("{name}[1][1] == {}", cell(first)));
        all.push(format!("{name}[{height}][len({name}[1])] == {}", cell(last)));
    }
    all.extend(
        rules::unique_cells(tables)
            .into_iter()
            .map(|it| format!("count({name}, {}) == 1", cell(it))),
    );
    all
}

/// On a repeated line of single fields. `sizes` are the fields in view before it.
pub fn on_rows(
    columns: &[&Column],
    count: Count,
    sizes: &[Named],
    totals: &[Named],
    boldness: Boldness,
) -> Vec<String> {
    let mut all = Vec::new();
    if let [from, to, ..] = columns
        && let Some(size) = from.values.index_of.filter(|&it| to.values.index_of == Some(it))
        && let Some((_, vertices)) = sizes.iter().find(|it| it.0 == size.0)
    {
        let is_one_short = count == Count::Of { field: size.0, times: 1, plus: -1 };
        let is_per_vertex = count == Count::Of { field: size.0, times: 1, plus: 0 };
        let mut shapes = rules::of_graph([from.seen, to.seen], size, is_one_short);
        let is_ordered = rules::between(from.seen, to.seen).is_some_and(|it| it != "!=");
        shapes.retain(|&shape| match shape {
            _ if is_per_vertex => false,
            "acyclic" => !is_ordered,
            "connected" => !boldness.is_wide(),
            _ => true,
        });
        all.extend(
            shapes.iter().map(|shape| format!("{shape}({vertices}, {}, {})", from.name, to.name)),
        );
        if shapes.contains(&"tree") || shapes.contains(&"simple") {
            return all;
        }
    }
    let first = columns[0];
    if columns.len() == 1 {
        return on_list(first, totals, boldness);
    }
    let is_a_key = first.values.is_text
        || rules::evidence(first.seen) >= 5
        || rules::of_list(first.seen).iter().any(|it| *it != "distinct");
    let own = if is_a_key { on_list(first, &[], boldness) } else { Vec::new() };
    let differ = |some: &&[&Column]| {
        some.iter().all(|it| !it.name.is_empty())
            && rules::rows_differ(&Vec::from_iter(some.iter().map(|it| it.seen)))
    };
    if let Some(some) = (2..=columns.len()).map(|count| &columns[..count]).find(differ)
        && !boldness.is_wide()
        && !own.iter().any(|it| it.starts_with("distinct") || it.starts_with("increasing"))
    {
        all.push(format!(
            "distinct({})",
            Vec::from_iter(some.iter().map(|it| it.name.as_str())).join(", ")
        ));
    }
    [all, own].concat()
}
