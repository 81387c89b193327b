//! Which of a description's bounds a set of inputs leaves untried.

use super::read::read_and_note;
use super::steps::{Repeat, Spec, Step};
use crate::model::Message;

pub fn unreached(spec: &Spec, inputs: impl Iterator<Item = Vec<u8>>) -> Vec<Message> {
    let mut reached = vec![[false; 2]; spec.fields.len() + spec.sites];
    for input in inputs {
        reached = read_and_note(spec, &input, reached.clone()).map_or(reached, |it| it.1);
    }
    let fields = spec.fields.iter().enumerate().filter(|it| it.1.bounds().is_some());
    let fields = fields.map(|(place, field)| {
        (place, field.written.line, format!("{}: {}", field.name, field.written.text))
    });
    let ranged =
        repeats(&spec.top.steps).into_iter().filter(|it| it.length.most.is_some()).map(|repeat| {
            let (name, length) = (
                spec.fields.get(repeat.fields.start).map_or("", |it| &it.name),
                &repeat.written.text,
            );
            let shown = if repeat.is_in_a_line {
                format!("{name}[{length}]")
            } else {
                format!("repeat {length}")
            };
            (spec.fields.len() + repeat.site, repeat.written.line, shown)
        });
    let mut bounded = Vec::from_iter(fields.chain(ranged).filter(|it| reached[it.0] != [true; 2]));
    bounded.sort_by_key(|it| it.1);
    let in_words = |(place, line, range): (usize, usize, String)| {
        let missed = match reached[place] {
            [true, _] => "upper",
            [_, true] => "lower",
            _ => "both",
        };
        message!("bound-unreached", missed, range, line)
    };
    bounded.into_iter().map(in_words).collect()
}

fn repeats(steps: &[Step]) -> Vec<&Repeat> {
    let within = steps.iter().flat_map(|step| match step {
        Step::Line(parts, _) => repeats(parts),
        Step::Repeat(repeat) => [vec![&**repeat], repeats(&repeat.body.steps)].concat(),
        Step::Either(_, blocks) => blocks.iter().flat_map(|block| repeats(&block.steps)).collect(),
        Step::Field(_) | Step::Where(_) => Vec::new(),
    });
    within.collect()
}
