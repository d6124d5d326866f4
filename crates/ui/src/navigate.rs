//! Where the focus goes, by the places that the widgets had in the last tick.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use truetick_core::{Rect, Vec2};

use crate::node::{Node, SCREEN, Sense, ancestors, focusable};

/// A pixel to the side counts as this many ahead, so that the focus keeps to its row or its column.
const ASIDE: f32 = 4.0;

/// The widget after `from` in the order of declaration, or before it. It goes round.
pub(crate) fn in_order(nodes: &[Node], from: usize, is_forward: bool) -> Option<usize> {
    following(focusable(nodes), from, is_forward)
}

fn following(mut all: impl DoubleEndedIterator<Item = usize> + Clone, from: usize, is_forward: bool) -> Option<usize> {
    if is_forward {
        all.clone().find(|&index| index > from).or(all.next())
    } else {
        all.clone().rfind(|&index| index < from).or(all.next_back())
    }
}

/// The widget that `direction` leads to. That is the nearest, unless some widget could then not be reached.
pub(crate) fn toward(nodes: &[Node], from: usize, direction: Vec2) -> Option<usize> {
    let next = in_order(nodes, from, true)?;
    let is_mended = direction == Vec2::Y && !exits(nodes, from).contains(&next) && mended(nodes).contains(&from);
    if is_mended { Some(next) } else { nearest(nodes, from, direction) }
}

/// Where down, up, right and left lead by position.
fn exits(nodes: &[Node], from: usize) -> [usize; 4] {
    let takes_sides = matches!(nodes[from].sense, Some(Sense::Sideways | Sense::Text));
    let exit = |way: Vec2| nearest(nodes, from, way).filter(|_| way.x == 0.0 || !takes_sides).unwrap_or(from);
    [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X].map(exit)
}

/// The widgets from which down must go on in order, so that from each there is a way to the next, and so to all.
fn mended(nodes: &[Node]) -> Vec<usize> {
    let all = Vec::from_iter(focusable(nodes));
    let mut ways = FxHashMap::from_iter(all.iter().map(|&index| (index, exits(nodes, index))));
    let pairs = || all.iter().copied().zip(all.iter().copied().cycle().skip(1));
    let mut mended = Vec::new();
    while let Some((from, next)) = pairs().find(|&(from, next)| !leads_to(&ways, from, next)) {
        ways.entry(from).and_modify(|exits| exits[0] = next);
        mended.push(from);
    }
    mended
}

fn leads_to(ways: &FxHashMap<usize, [usize; 4]>, from: usize, goal: usize) -> bool {
    let (mut reached, mut waiting) = (FxHashSet::default(), VecDeque::from([from]));
    while let Some(index) = waiting.pop_front() {
        if index == goal {
            return true;
        }
        waiting.extend(ways.get(&index).into_iter().flatten().filter(|&&exit| reached.insert(exit)));
    }
    false
}

/// What scrolls is gone through before it is left, and with nothing that way, the focus goes on in order.
fn nearest(nodes: &[Node], from: usize, direction: Vec2) -> Option<usize> {
    let next = in_order(nodes, from, direction.element_sum() > 0.0)?;
    let is_level = shared(nodes[from].rect, nodes[next].rect, Vec2::Y) > 0.0;
    // Left and right do not leave such a widget, so up and down must lead to its neighbours in a row.
    if is_level && matches!(nodes[from].sense, Some(Sense::Sideways | Sense::Text)) {
        return Some(next);
    }
    let mut inner = from;
    for scope in ancestors(nodes, from).filter(|&outer| outer == SCREEN || scrolls(&nodes[outer])) {
        let start = seen_from(nodes, from, scope).unwrap_or(nodes[inner].rect);
        let others = focusable(nodes)
            .filter(|&index| index != from && !lies_in(nodes, index, inner) && lies_in(nodes, index, scope));
        let scored =
            others.filter_map(|index| Some((distance(start, seen_from(nodes, index, scope)?, direction)?, index)));
        if let Some((_, nearest)) = scored.min_by(|one, other| one.0.total_cmp(&other.0)) {
            return Some(nearest);
        }
        inner = scope;
    }
    // To the side is the short way out of a long list.
    let list = ancestors(nodes, from).find(|&outer| scrolls(&nodes[outer])).filter(|_| direction.x != 0.0 && !is_level);
    let outside = list.and_then(|list| {
        let others = focusable(nodes).filter(|&index| !lies_in(nodes, index, list));
        following(others, from, direction.x > 0.0)
    });
    outside.or(Some(next))
}

pub(crate) fn scrolls(node: &Node) -> bool {
    node.scroll.is_some_and(|scroll| scroll.most > 0.0)
}

fn lies_in(nodes: &[Node], index: usize, outer: usize) -> bool {
    ancestors(nodes, index).any(|ancestor| ancestor == outer)
}

/// The part of a node that is not hidden by anything that scrolls inside `scope`.
fn seen_from(nodes: &[Node], index: usize, scope: usize) -> Option<Rect> {
    let views = ancestors(nodes, index).take_while(|&outer| outer != scope).filter(|&outer| scrolls(&nodes[outer]));
    Some(views.fold(nodes[index].rect, |rect, outer| rect.intersection(nodes[outer].rect)))
        .filter(|rect| rect.size.y > 0.0)
}

/// How far the two overlap along `axis`. It is negative where there is a gap.
fn shared(one: Rect, other: Rect, axis: Vec2) -> f32 {
    (one.end().min(other.end()) - one.position.max(other.position)).dot(axis)
}

/// `None` unless `to` lies that way. To the side, it must also be in the same row.
fn distance(from: Rect, to: Rect, direction: Vec2) -> Option<f32> {
    let (along, across) = (direction.abs(), direction.perp().abs());
    let (gap, overlap) = (-shared(from, to, along), shared(from, to, across));
    let is_ahead = gap > -1.0 && (to.center() - from.center()).dot(direction) > 0.0;
    let off_center = (to.center() - from.center()).dot(across).abs();
    (is_ahead && (direction.x == 0.0 || overlap > 0.0))
        .then_some(gap + ASIDE * (-overlap).max(0.0) + off_center / 1000.0)
}
