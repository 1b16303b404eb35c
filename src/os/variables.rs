//! Environment variables that many programs share.

use std::ffi::OsString;
use std::iter;
use std::sync::Arc;

pub type Variable = (OsString, OsString);

/// A clone costs nothing, and does not see what is added later.
#[derive(Clone, Default)]
pub struct Variables(Option<Arc<Layer>>);

struct Layer {
    below: Variables,
    added: Vec<Variable>,
}

impl Variables {
    /// It wins over an earlier one of its name.
    pub fn add(&mut self, variable: Variable) {
        match self.0.as_mut().and_then(Arc::get_mut) {
            Some(layer) => layer.added.push(variable),
            None => self.0 = Some(Arc::new(Layer { below: self.clone(), added: vec![variable] })),
        }
    }

    /// In the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Variable> {
        let layers: Vec<&Layer> = iter::successors(self.0.as_deref(), |layer| layer.below.0.as_deref()).collect();
        layers.into_iter().rev().flat_map(|layer| &layer.added)
    }
}
