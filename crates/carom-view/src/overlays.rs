//! Which of a world's insides are drawn over it.

use serde::{Deserialize, Serialize};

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
