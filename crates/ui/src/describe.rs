//! Telling a screen reader of the nodes.

use truetick_core::{Element, Frame, Role};

use crate::node::{Node, ancestors, top_layer};

/// Only the highest layer is told of, since only that takes input.
pub(crate) fn describe(frame: &mut Frame, nodes: &[Node], focus: Option<u64>) {
    let layer = top_layer(nodes);
    let is_container = |index: usize| matches!(nodes[index].role, Some(Role::Group | Role::Dialog));
    let title_after = |index: usize| nodes.get(index + 1).and_then(|next| next.label.clone()).unwrap_or_default();
    let mut elements = Vec::<Element>::new();
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.layer == layer) {
        let (Some(role), label) = (node.role, node.label.clone().unwrap_or_default()) else { continue };
        let parent = ancestors(nodes, index).find(|&outer| nodes[outer].role.is_some());
        if let Some(widget) = parent.filter(|&outer| !is_container(outer) && matches!(role, Role::Text | Role::Heading))
        {
            if let Some(element) = elements.iter_mut().rfind(|element| element.id == nodes[widget].id) {
                add_to_value(element, node, &label);
            }
            continue;
        }
        // A panel has no name, unless it is a dialog, whose title comes first in it.
        let label = if role == Role::Dialog { title_after(index) } else { label };
        elements.push(Element {
            id: node.id,
            parent: parent.map(|outer| nodes[outer].id),
            role,
            label,
            value: String::new(),
            rect: node.rect,
            is_focused: Some(node.id) == focus,
            is_disabled: node.is_disabled,
        });
    }
    elements.into_iter().for_each(|element| frame.describe(element));
}

/// The words in a widget are its value, but for its label and for signs such as arrows.
fn add_to_value(widget: &mut Element, node: &Node, words: &str) {
    let is_typed = node.lettering.is_some_and(|lettering| lettering.field.is_some());
    if is_typed || (words != &*widget.label && words.contains(char::is_alphanumeric)) {
        widget.value.extend((!widget.value.is_empty()).then_some(", "));
        widget.value.push_str(words);
    }
}
