//! The names of the keys.

use std::fmt::Write;

use crate::store::name::Name;

#[derive(Clone)]
pub struct Keys {
    namespace: String,
    /// The set of the namespace's tasks. It is also the name of its channel.
    pub tasks: String,
}

impl Keys {
    pub fn new(namespace: &Name) -> Self {
        let namespace = escape(namespace);
        Self { tasks: format!("mexti:scheduler:{namespace}:tasks"), namespace }
    }

    /// How the task's keys begin. They share a hash tag.
    pub fn prefix(&self, task: &Name) -> String {
        format!("mexti:scheduler:{{{}:{}}}:", self.namespace, escape(task))
    }

    /// The same for the namespace as a whole. No task has an empty name.
    pub fn prefix_of_whole(&self) -> String {
        format!("mexti:scheduler:{{{}:}}:", self.namespace)
    }
}

/// So that no name can end the hash tag, or pass for another namespace's.
fn escape(name: &Name) -> String {
    name.bytes().iter().fold(String::new(), |mut text, &byte| {
        if byte.is_ascii_graphic() && !b"%:{}".contains(&byte) {
            text.push(byte.into());
        } else {
            let _ = write!(text, "%{byte:02X}");
        }
        text
    })
}
