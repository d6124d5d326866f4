//! Where each node goes. Taffy lays them out when something has changed, and scrolling moves them in each tick.

use taffy::prelude::*;
use taffy::{AlignContent, AlignItems, Overflow, Point};
use truetick_core::{Rect as Area, Tick, Vec2, vec2};

use crate::layout::{Flow, Layout, Length};
use crate::node::{Node, SCREEN, ancestors};
use crate::theme::Style as Theme;

/// A scroll covers this share of the way that it has left in a sixtieth of a second.
const EASING: f32 = 0.3;

/// Sets each node's `placed`, and how far each that scrolls can do so.
pub(crate) fn lay_out(nodes: &mut [Node], area: Area, theme: &Theme) -> taffy::TaffyResult<()> {
    let (mut tree, mut ids) = (TaffyTree::<usize>::with_capacity(nodes.len()), Vec::with_capacity(nodes.len()));
    for (index, node) in nodes.iter().enumerate() {
        ids.push(tree.new_leaf_with_context(style(node, nodes[node.parent].layout), index)?);
        if index != SCREEN {
            tree.add_child(ids[node.parent], ids[index])?;
        }
    }
    tree.compute_layout_with_measure(ids[SCREEN], Size::MAX_CONTENT, |inputs, _, index, style| {
        let measure = |known: Size<Option<f32>>, room: Size<AvailableSpace>| {
            let size = index.map_or(Vec2::ZERO, |&mut index| measure(&nodes[index], known.width, room.width, theme));
            Size { width: known.width.unwrap_or(size.x), height: known.height.unwrap_or(size.y) }
        };
        taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
    })?;
    for (index, &id) in ids.iter().enumerate() {
        let taffy::Layout { location, size, .. } = tree.layout(id)?;
        let parent = nodes[index].parent;
        let origin = if index == SCREEN { area.position } else { nodes[parent].placed.position };
        let placed = Area::new(origin + vec2(location.x, location.y), vec2(size.width, size.height));
        nodes[index].placed = placed;
        if let Some(scroll) = &mut nodes[index].scroll {
            scroll.most = 0.0;
        }
        let Node { scroll, placed: view, layout, .. } = &mut nodes[parent];
        if let Some(scroll) = scroll {
            scroll.most = scroll.most.max(placed.end().y + layout.padding.y - view.end().y);
        }
    }
    Ok(())
}

/// Moves each scroll on toward its goal.
pub(crate) fn ease(nodes: &mut [Node], tick: Tick) {
    let share = (EASING * 60.0 * tick.secs()).min(1.0);
    for scroll in nodes.iter_mut().filter_map(|node| node.scroll.as_mut()) {
        let within = |offset: f32| offset.min(scroll.most).max(0.0);
        (scroll.now, scroll.goal) = (within(scroll.now), within(scroll.goal));
        let left = scroll.goal - scroll.now;
        // Whole pixels keep pixel art sharp.
        scroll.now += if left.abs() <= 1.0 { left } else { (left.abs() * share).ceil().copysign(left) };
    }
}

/// Sets each node's `rect` and `clip`.
pub(crate) fn scroll_into_place(nodes: &mut [Node]) {
    for index in 0..nodes.len() {
        let (node, parent) = (&nodes[index], &nodes[nodes[index].parent]);
        let (moved, clip) = match parent.scroll {
            _ if index == SCREEN => (Vec2::ZERO, node.placed),
            Some(scroll) if scroll.most > 0.0 => (
                parent.rect.position - parent.placed.position - Vec2::Y * scroll.now,
                parent.clip.intersection(view(parent)),
            ),
            _ => (parent.rect.position - parent.placed.position, parent.clip),
        };
        nodes[index].rect = Area::new(node.placed.position + moved, node.placed.size);
        nodes[index].clip = clip;
    }
}

/// The part of a node that scrolls in which its content shows. It keeps clear of the rim.
fn view(node: &Node) -> Area {
    let rim = Vec2::Y * (node.layout.padding.y / 3.0).floor();
    Area::new(node.rect.position + rim, node.rect.size - 2.0 * rim)
}

/// Has all that the node `index` lies in scroll as little as it must to show that, with `margin` around it.
pub(crate) fn reveal(nodes: &mut [Node], index: usize, margin: f32) {
    let (mut top, height) = (nodes[index].placed.position.y - margin, nodes[index].placed.size.y + 2.0 * margin);
    for outer in Vec::from_iter(ancestors(nodes, index)) {
        let Node { scroll: Some(scroll), placed, .. } = &mut nodes[outer] else { continue };
        let goal = scroll.goal.max(top + height - placed.end().y).min(top - placed.position.y);
        scroll.goal = goal.min(scroll.most).max(0.0);
        top -= scroll.goal;
    }
}

fn measure(node: &Node, width: Option<f32>, room: AvailableSpace, theme: &Theme) -> Vec2 {
    let (Some(lettering), Some(words)) = (node.lettering, &node.label) else { return Vec2::ZERO };
    if lettering.field.is_some() {
        return theme.text("", lettering.size).caret(0).size.with_x(0.0).ceil();
    }
    let text = |words| theme.text(words, lettering.size);
    let wrap = width.unwrap_or_else(|| match room {
        AvailableSpace::Definite(width) => width,
        // A very long word is broken, and does not widen all that it lies in.
        AvailableSpace::MinContent => words
            .split_whitespace()
            .map(|word| text(word).measure().x.ceil())
            .fold(0.0, f32::max)
            .min(6.0 * lettering.size),
        AvailableSpace::MaxContent => f32::INFINITY,
    });
    text(words).wrap(wrap + 0.5).measure().ceil()
}

fn style(node: &Node, parent: Layout) -> Style {
    let Layout { flow, gap, padding, width, height, min_size, max_height, grow, align, at } = node.layout;
    let (along, across) = match (flow, align) {
        (Flow::Row, Some(align)) => (align.x, Some(align.y)),
        (_, Some(align)) => (align.y, Some(align.x)),
        (_, None) => (0.0, None),
    };
    let least = |pixels: f32| if pixels > 0.0 { length(pixels) } else { auto() };
    let inset = at.map_or(Rect::auto(), |at| Rect { left: length(at.x), top: length(at.y), ..Rect::auto() });
    Style {
        display: if matches!(flow, Flow::Grid(_)) { Display::Grid } else { Display::Flex },
        flex_direction: if flow == Flow::Row { FlexDirection::Row } else { FlexDirection::Column },
        grid_template_columns: if let Flow::Grid(columns) = flow { evenly_sized_tracks(columns) } else { Vec::new() },
        gap: length(gap),
        padding: Rect {
            left: length(padding.x),
            right: length(padding.x),
            top: length(padding.y),
            bottom: length(padding.y),
        },
        size: Size { width: dimension(width), height: dimension(height) },
        min_size: Size { width: least(min_size.x), height: least(min_size.y) },
        max_size: Size { width: percent(1.0), height: dimension(max_height) },
        flex_grow: grow,
        flex_shrink: f32::from(parent.flow == Flow::Row && !matches!(width, Length::Pixels(_))),
        justify_content: third(along, [AlignContent::START, AlignContent::CENTER, AlignContent::END]),
        align_items: across.map_or(AlignItems::STRETCH, |across| {
            third(across, [AlignItems::START, AlignItems::CENTER, AlignItems::END])
        }),
        position: if at.is_some() { Position::Absolute } else { Position::Relative },
        inset,
        overflow: Point {
            x: Overflow::Visible,
            y: if node.scroll.is_some() { Overflow::Hidden } else { Overflow::Visible },
        },
        ..Style::default()
    }
}

fn dimension<T: TaffyAuto + FromLength + FromPercent>(given: Length) -> T {
    match given {
        Length::Auto => auto(),
        Length::Pixels(pixels) => length(pixels),
        Length::Share(share) => percent(share),
    }
}

/// The one of a start, a middle and an end that is nearest to `share`.
fn third<T: Copy>(share: f32, all: [T; 3]) -> T {
    all[((share * 2.0).round() as usize).min(2)]
}
