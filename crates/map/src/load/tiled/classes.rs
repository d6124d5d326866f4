//! The custom classes of a project.

use std::collections::HashMap;
use std::sync::Arc;

use crate::Properties;

/// By name. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Classes(pub(super) Arc<HashMap<String, Class>>);

#[derive(Clone, Default)]
pub(super) struct Class {
    pub(super) defaults: Properties,
    /// By member.
    pub(super) types: HashMap<String, MemberType>,
}

#[derive(Clone)]
pub(super) struct MemberType {
    /// Such as `int`, `color` or `class`.
    pub(super) kind: String,
    /// The name of its class or enum, or `""`.
    pub(super) class: String,
}

impl Classes {
    /// A class that the project does not define has none.
    pub(super) fn defaults(&self, class: &str) -> Properties {
        self.0.get(class).map(|class| class.defaults.clone()).unwrap_or_default()
    }

    pub(super) fn member_type(&self, class: &str, member: &str) -> Option<&MemberType> {
        self.0.get(class)?.types.get(member)
    }
}
