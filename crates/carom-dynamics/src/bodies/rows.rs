//! The tables that lanes gather bodies from.

use super::{Drive, Extent, Mass, Response, Stillness, Velocity};
use crate::WorldSpace;
use crate::crew::{Crew, SharedTable};
use carom_math::Pose;
use carom_math::internal::{Table, reused};

macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident: $row:ty,)*) => {
        pub(crate) struct BodyRows<S: WorldSpace> {
            $($(#[$doc])* pub $name: Table<$row>,)*
        }

        /// The same, for the threads of a step.
        pub(crate) struct SharedRows<'a, S: WorldSpace> {
            $(pub $name: SharedTable<'a, $row>,)*
        }

        reused!([S: WorldSpace] BodyRows<S> { $($name),* });

        impl<S: WorldSpace> Default for BodyRows<S> {
            fn default() -> Self {
                Self { $($name: Table::default(),)* }
            }
        }

        impl<S: WorldSpace> BodyRows<S> {
            pub(super) fn grow(&mut self, rows: usize) {
                $(self.$name.grow(rows);)*
            }

            pub fn shared(&mut self, crew: &Crew) -> SharedRows<'_, S> {
                SharedRows { $($name: SharedTable::new(&mut self.$name, crew),)* }
            }
        }
    };
}

tables! {
    /// Of the center of mass.
    poses: Pose<S>,
    /// What rounding has taken off those positions. The next step moves the body by it, so that a slow drift adds up.
    residuals: S::Vector,
    velocities: Velocity<S>,
    /// In the body's own axes.
    masses: Mass<S>,
    /// The moment of inertia that the solver adds, for a joint that would swing the body too fast.
    ballasts: S::Scalar,
    /// The mass of its island, while that is solved above the lowest tier; 0 unless it is dynamic.
    island_masses: S::Scalar,
    drives: Drive<S>,
    extents: Extent<S>,
    /// In world axes, at the start of the step; 0 unless the body is awake.
    responses: Response<S>,
    /// How far the body has moved and turned, in world axes, since the step began.
    moves: Pose<S>,
    /// The velocities when the step began.
    approaches: Velocity<S>,
    /// It means nothing unless the body has been slow for a while.
    stillness: Stillness<S>,
}
