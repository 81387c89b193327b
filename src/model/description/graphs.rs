//! Checks the shape of a graph, and makes graphs that have it. Vertices are counted from 0.

use std::collections::{HashMap, HashSet};

use super::steps::Shape;
use crate::model::random::Random;

pub type Edge = (usize, usize);

pub fn has_shape(shape: Shape, vertices: usize, edges: &[Edge]) -> bool {
    match shape {
        Shape::Tree => edges.len() + 1 == vertices && joins(edges, vertices) == edges.len(),
        Shape::Forest => joins(edges, vertices) == edges.len(),
        Shape::Connected => joins(edges, vertices) + 1 >= vertices,
        Shape::Simple => {
            let mut all = Vec::from_iter(edges.iter().map(|&(u, v)| (u.min(v), u.max(v))));
            all.sort_unstable();
            all.iter().all(|(u, v)| u != v) && all.windows(2).all(|pair| pair[0] != pair[1])
        }
        Shape::Acyclic => is_acyclic(edges, vertices),
    }
}

/// Without most of the vertices that no edge touches, if those are many.
fn compact(edges: &[Edge], vertices: usize) -> (Vec<Edge>, usize) {
    if vertices <= 4 * edges.len() + 4 {
        return (edges.to_vec(), vertices);
    }
    let mut numbers = HashMap::new();
    let mut number = |vertex| {
        let next = numbers.len();
        *numbers.entry(vertex).or_insert(next)
    };
    (edges.iter().map(|&(u, v)| (number(u), number(v))).collect(), 2 * edges.len())
}

/// How many of the edges join two parts that were apart.
fn joins(edges: &[Edge], vertices: usize) -> usize {
    let (edges, vertices) = compact(edges, vertices);
    let mut parents = Vec::from_iter(0..vertices);
    let joins = |&(u, v): &Edge| {
        let [u, v] = [u, v].map(|mut vertex| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        });
        parents[u] = v;
        u != v
    };
    edges.iter().map(joins).filter(|&has_joined| has_joined).count()
}

fn is_acyclic(edges: &[Edge], vertices: usize) -> bool {
    let (mut edges, vertices) = compact(edges, vertices);
    edges.sort_unstable();
    let mut waiting = vec![0; vertices];
    edges.iter().for_each(|&(_, to)| waiting[to] += 1);
    let mut free = Vec::from_iter((0..vertices).filter(|&vertex| waiting[vertex] == 0));
    while let Some(from) = free.pop() {
        for &(_, to) in
            edges[edges.partition_point(|it| it.0 < from)..].iter().take_while(|it| it.0 == from)
        {
            waiting[to] -= 1;
            free.extend((waiting[to] == 0).then_some(to));
        }
    }
    waiting.iter().all(|&count| count == 0)
}

/// `count` edges with all of `shapes`, if there can be so many.
pub fn make(
    shapes: &[Shape],
    vertices: usize,
    count: usize,
    random: &mut Random,
) -> Option<Vec<Edge>> {
    let has = |shape| shapes.contains(&shape);
    let pairs = vertices.saturating_mul(vertices.saturating_sub(1)) / 2;
    let is_sparse = has(Shape::Tree) || has(Shape::Forest);
    let has_loops = !(is_sparse || has(Shape::Simple) || has(Shape::Acyclic));
    let most = if is_sparse {
        vertices.saturating_sub(1)
    } else if has(Shape::Simple) {
        pairs
    } else {
        usize::MAX
    };
    if count > most || count > 0 && vertices < 2 - usize::from(has_loops) {
        return None;
    }
    let spans = is_sparse || has(Shape::Connected) || random.percent(30);
    let mut edges = tree(if spans { vertices.min(count + 1) } else { 0 }, random);
    if has(Shape::Simple) && count > pairs / 4 {
        let taken = HashSet::<_>::from_iter(edges.iter().copied());
        let all = (0..vertices).flat_map(|v| (0..v).map(move |u| (u, v)));
        let mut rest = Vec::from_iter(all.filter(|edge| !taken.contains(edge)));
        random.shuffle(&mut rest);
        edges.extend(rest.into_iter().take(count - edges.len()));
    }
    let mut taken = HashSet::<_>::from_iter(
        edges.iter().copied().filter(|_| has(Shape::Simple) && edges.len() < count),
    );
    // Vertices an even distance apart make two parts.
    let stride = if vertices > 5 && !spans && random.percent(30) { 2 } else { 1 };
    while edges.len() < count {
        let (u, v) = (random.below(vertices), random.below(vertices));
        let edge = (u.min(v), u.max(v));
        if (u != v || has_loops)
            && (u + v) % stride == 0
            && (!has(Shape::Simple) || taken.insert(edge))
        {
            edges.push(edge);
        }
    }
    if vertices <= 4 * count + 4 && random.percent(75) {
        let mut labels = Vec::from_iter(0..vertices);
        let kept = random.below(2).min(vertices);
        random.shuffle(&mut labels[kept..]);
        edges.iter_mut().for_each(|edge| *edge = (labels[edge.0], labels[edge.1]));
        random.shuffle(&mut edges);
    }
    if !has(Shape::Acyclic) && random.percent(75) {
        for edge in edges.iter_mut().filter(|_| random.percent(50)) {
            *edge = (edge.1, edge.0);
        }
    }
    Some(edges)
}

/// A path, a star, a caterpillar, a binary tree, a broom, a deep tree or any tree.
fn tree(vertices: usize, random: &mut Random) -> Vec<Edge> {
    let (kind, half) = (random.below(9), vertices.div_ceil(2));
    let edge = |child: usize| {
        let parent = match kind {
            0 => child - 1,
            1 => 0,
            2 | 3 if child < half => child - 1,
            2 => random.below(half),
            3 => half - 1,
            4 => (child - 1) / 2,
            5 => child - 1 - random.below(child.min(3)),
            _ => random.below(child),
        };
        (parent, child)
    };
    (1..vertices).map(edge).collect()
}
