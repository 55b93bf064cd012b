//! Which of a world's insides are drawn over it.

use std::sync::Arc;

use carom_narrow::QuerySpace;
use serde::{Deserialize, Serialize};

use crate::cast::Moment;
use crate::sketch::Sketch;
use crate::subject::Source;

macro_rules! overlays {
    ($($(#[$doc:meta])* $field:ident = $layer:ident,)*) => {
        /// What a [`Recorder`](crate::Recorder) keeps besides the bodies, for the page to switch on. By default nothing.
        ///
        /// A `Scene` has only bounds and nodes.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Overlays {
            $($(#[$doc])* pub $field: bool,)*
        }

        /// One switch of the page.
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub(crate) enum Layer {
            $($layer,)*
            /// The user's own.
            Marks,
        }

        impl Overlays {
            /// Everything.
            pub const ALL: Self = Self { $($field: true),* };

            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self#structfield.", stringify!($field), ").")]
                #[must_use]
                pub fn $field(self, $field: bool) -> Self {
                    Self { $field, ..self }
                }
            )*

            /// In the order in which they are drawn.
            pub(crate) fn layers(self) -> impl Iterator<Item = Layer> {
                [$((self.$field, Layer::$layer)),*].into_iter().filter_map(|(is_on, layer)| is_on.then_some(layer))
            }
        }
    };
}

overlays! {
    /// A color for each set of dynamic bodies that touch or are joined, and so sleep and wake as one.
    islands = Islands,
    /// The nodes of the trees that pairs and queries are found in.
    nodes = Nodes,
    /// The box around each collider.
    bounds = Bounds,
    /// Each joint's anchors, and lines from there to its bodies.
    joints = Joints,
    /// The center of mass of each dynamic body.
    centers = Centers,
    /// The force along the normal at each point of a contact. An arrow grows with the force's square root.
    forces = Forces,
    /// The normal at each such point.
    normals = Normals,
    /// The points themselves.
    contacts = Contacts,
}

/// A moment, and all that is drawn over it.
pub(crate) struct Frame {
    pub moment: Moment,
    pub sketches: Vec<(Layer, Arc<Sketch>)>,
    /// For each body 0, or a number that it shares with its island.
    pub islands: Option<Vec<u32>>,
}

impl Frame {
    /// `dt` is the length of the last step.
    pub(crate) fn new<S: QuerySpace>(
        source: &impl Source<S>,
        moment: Moment,
        layers: impl Iterator<Item = Layer>,
        marks: Arc<Sketch>,
        dt: f64,
    ) -> Self {
        let (mut sketches, mut islands) = (Vec::new(), None);
        for layer in layers {
            if layer == Layer::Islands {
                islands = source.islands();
            } else {
                let mut sketch = Sketch::new();
                source.draw(layer, &moment, dt, &mut sketch);
                sketches.push((layer, Arc::new(sketch)));
            }
        }
        sketches.push((Layer::Marks, marks));
        Self { moment, sketches, islands }
    }

    /// About how many bytes its overlays take in a page.
    pub(crate) fn overlay_size(&self) -> usize {
        let sketches = self.sketches.iter().map(|(_, sketch)| sketch.size());
        sketches.chain(self.islands.iter().map(|islands| size_of_val(&islands[..]))).sum()
    }
}
