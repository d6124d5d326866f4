//! Screen readers, through AccessKit.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use accesskit::{
    Action, ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, Node, NodeId, Toggled, TreeId,
    TreeInfo, TreeUpdate,
};
use accesskit_winit::Adapter;
use glam::UVec2;
use rustc_hash::FxHashMap;
use truetick_core::host::Driver;
use truetick_core::host::platform::Instant;
use truetick_core::{Element, ReaderRequest, Role};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::system::System;

/// A description takes a `render` of its own, so it is made less often than a frame.
const DESCRIBE_EVERY: Duration = Duration::from_millis(50);
const WINDOW: NodeId = NodeId(u64::MAX);

pub(super) struct Reader {
    adapter: Adapter,
    requests: Receiver<ActionRequest>,
    due: Instant,
}

/// AccessKit calls it on a thread of its own.
#[derive(Clone)]
struct Handler(Sender<ActionRequest>);

impl ActivationHandler for Handler {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        None
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, request: ActionRequest) {
        _ = self.0.send(request);
    }
}

impl DeactivationHandler for Handler {
    fn deactivate_accessibility(&mut self) {}
}

impl Reader {
    /// The window must not have been shown yet.
    pub(super) fn new(events: &ActiveEventLoop, window: &Window) -> Self {
        let (sender, requests) = channel();
        let handler = Handler(sender);
        let adapter = Adapter::with_direct_handlers(events, window, handler.clone(), handler.clone(), handler);
        Self { adapter, requests, due: Instant::now() }
    }

    pub(super) fn take_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Hands the game what a reader has asked, and the reader what a window of that `size` shows.
    pub(super) fn update(&mut self, driver: &mut Driver<System>, title: &str, size: UVec2) {
        for ActionRequest { action, target_node, .. } in self.requests.try_iter() {
            let request = match action {
                Action::Focus | Action::ScrollIntoView => ReaderRequest::Focus,
                Action::Click => ReaderRequest::Press,
                Action::Increment => ReaderRequest::Increase,
                Action::Decrement => ReaderRequest::Decrease,
                _ => continue,
            };
            driver.request_as_reader(target_node.0, request);
        }
        let now = Instant::now();
        if now >= self.due && size.min_element() > 0 {
            self.due = now + DESCRIBE_EVERY;
            self.adapter.update_if_active(|| tree(title, &driver.describe(size)));
        }
    }
}

/// AccessKit panics on a tree that is not one. So an id counts only once, and an unknown parent is the window.
fn tree(title: &str, elements: &[Element]) -> TreeUpdate {
    let mut window = Node::new(accesskit::Role::Window);
    window.set_label(title);
    let (mut nodes, mut focus) = (FxHashMap::from_iter([(WINDOW, window)]), WINDOW);
    let mut add = |parent: Option<NodeId>, id: NodeId, node: Node| {
        let is_new = !nodes.contains_key(&id);
        if is_new {
            let parent = parent.filter(|parent| nodes.contains_key(parent)).unwrap_or(WINDOW);
            nodes.entry(parent).and_modify(|parent| parent.push_child(id));
            nodes.insert(id, node);
        }
        is_new
    };
    for element in elements {
        let id = NodeId(element.id);
        if !add(element.parent.map(NodeId), id, node_of(element)) {
            continue;
        }
        if element.role == Role::TextField {
            add(Some(id), NodeId(!element.id ^ 1), text_run(&element.value));
        }
        if element.is_focused {
            focus = id;
        }
    }
    TreeUpdate { nodes: nodes.into_iter().collect(), tree: Some(TreeInfo::new(WINDOW)), tree_id: TreeId::ROOT, focus }
}

fn node_of(element: &Element) -> Node {
    let (role, actions): (_, &[Action]) = match element.role {
        Role::Heading => (accesskit::Role::Heading, &[]),
        Role::Button => (accesskit::Role::Button, &[Action::Focus, Action::Click]),
        Role::Checkbox(_) => (accesskit::Role::CheckBox, &[Action::Focus, Action::Click]),
        Role::Tab(_) => (accesskit::Role::Tab, &[Action::Focus, Action::Click]),
        Role::Slider { .. } => (accesskit::Role::Slider, &[Action::Focus, Action::Increment, Action::Decrement]),
        Role::Choice => {
            (accesskit::Role::ComboBox, &[Action::Focus, Action::Click, Action::Increment, Action::Decrement])
        }
        Role::TextField => (accesskit::Role::TextInput, &[Action::Focus]),
        Role::Progress(_) => (accesskit::Role::ProgressIndicator, &[]),
        Role::Group => (accesskit::Role::Group, &[]),
        Role::Dialog => (accesskit::Role::Dialog, &[]),
        _ => (accesskit::Role::Label, &[]),
    };
    let mut node = Node::new(role);
    let (start, end) = (element.rect.position.as_dvec2(), element.rect.end().as_dvec2());
    node.set_bounds(accesskit::Rect::new(start.x, start.y, end.x, end.y));
    match element.role {
        Role::Text => node.set_value(&*element.label),
        // Not every system reads the value of these.
        _ if element.role != Role::TextField && !element.value.is_empty() => {
            node.set_label(format!("{}: {}", element.label, element.value));
        }
        _ => node.set_label(&*element.label),
    }
    match element.role {
        Role::Checkbox(is_on) => node.set_toggled(Toggled::from(is_on)),
        Role::Tab(is_chosen) => node.set_selected(is_chosen),
        Role::Slider { value, low, high } => set_number(&mut node, value, low, high),
        Role::Progress(share) => set_number(&mut node, share, 0.0, 1.0),
        Role::Dialog => node.set_modal(),
        _ => {}
    }
    if element.is_disabled {
        node.set_disabled();
    } else {
        actions.iter().for_each(|&action| node.add_action(action));
    }
    node
}

fn set_number(node: &mut Node, value: f32, low: f32, high: f32) {
    node.set_numeric_value(value.into());
    node.set_min_numeric_value(low.into());
    node.set_max_numeric_value(high.into());
}

fn text_run(text: &str) -> Node {
    let mut run = Node::new(accesskit::Role::TextRun);
    run.set_value(text);
    run.set_character_lengths(Vec::from_iter(text.chars().map(|letter| letter.len_utf8() as u8)));
    run
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_description_makes_a_tree() {
        let element = |id, parent| Element { id, parent, ..Element::default() };
        let update =
            tree("Game", &[element(1, Some(1)), element(2, Some(3)), element(1, Some(2)), element(3, Some(2))]);
        let children = |id| update.nodes.iter().find(|(own, _)| *own == id).unwrap().1.children().to_vec();
        assert_eq!(update.nodes.len(), 4);
        assert_eq!([WINDOW, NodeId(2)].map(children), [vec![NodeId(1), NodeId(2)], vec![NodeId(3)]]);
    }
}
