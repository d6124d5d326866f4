use roxmltree::Node;

/// What is wrong with an element.
pub(super) struct Fault {
    /// Where the element starts in the text.
    pub(super) offset: usize,
    pub(super) cause: String,
}

impl Fault {
    pub(super) fn new(node: Node<'_, '_>, cause: impl Into<String>) -> Self {
        Self { offset: node.range().start, cause: cause.into() }
    }
}
