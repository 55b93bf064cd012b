//! What users call their bodies.

use std::collections::HashMap;
use std::sync::Arc;

use carom_narrow::{BodyId, ColliderId};

use crate::moment::Figure;

/// What can be given a name. A body that has none goes by that of its first named collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Named {
    /// A body.
    Body(BodyId),
    /// A collider, which is how a `Scene` knows its shapes.
    Collider(ColliderId),
}

impl From<BodyId> for Named {
    fn from(id: BodyId) -> Self {
        Self::Body(id)
    }
}

impl From<ColliderId> for Named {
    fn from(id: ColliderId) -> Self {
        Self::Collider(id)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Names(HashMap<Named, Arc<str>>);

impl Names {
    pub(crate) fn get(&self, id: Named) -> &str {
        self.0.get(&id).map_or("", |name| name)
    }

    pub(crate) fn set(&mut self, id: Named, name: &str) {
        if name.is_empty() {
            self.0.remove(&id)
        } else {
            self.0.insert(id, name.into())
        };
    }

    pub(crate) fn of(&self, figure: &Figure) -> Option<Arc<str>> {
        let colliders = figure.pieces.iter().map(|piece| piece.id.into());
        [figure.body.into()].into_iter().chain(colliders).find_map(|id| self.0.get(&id)).cloned()
    }
}
