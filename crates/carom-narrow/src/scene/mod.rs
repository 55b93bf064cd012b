//! Many posed shapes, and the queries on them.
//!
//! | Module | Job |
//! |---|---|
//! | `colliders`, `fitter` | The shapes in two trees, which a world stands on too |
//! | `queries`, `search` | The queries: their signatures, and their work |
//! | `world` | What only a world asks: times of impact, and what lies beyond a seam |
//! | `surroundings` | Many small casts of one shape, for a character |
//! | `filter`, `results`, `layers`, `behavior` | What queries take and give |

mod behavior;
mod colliders;
mod filter;
mod fitter;
mod layers;
mod queries;
mod results;
pub(crate) mod search;
mod surroundings;
pub(crate) mod world;

use crate::error::checked_pose;
use crate::ids::{BodyId, ColliderId, Key, Slots};
use crate::tolerances::Tolerances;
use crate::{Motion, QueryError, QuerySpace, Shape, Sweep, SweepOptions, WithShape};
use alloc::vec::Vec;
use carom_math::internal::reused;
use carom_math::{Pose, Scalar};
use carom_shapes::{Aabb, Ray};
use core::fmt;

pub use behavior::Behavior;
pub use colliders::{Colliders, Presence};
pub use filter::{Candidate, Filter};
pub use fitter::{Fitter, Way};
pub use layers::Layers;
pub use results::{Hit, NearPair, Nearby, Obstacle};
pub use surroundings::Surroundings;

/// Posed shapes without dynamics. Every query is right after every edit.
///
/// ```
/// use carom_narrow::d3::*;
///
/// let mut scene = Scene::default();
/// let pillar = scene.add(Shape::cylinder(2.0, 0.5)?, [3.0, 0.0, 0.0], 7)?;
/// scene.set_pose(pillar, [4.0, 0.0, 0.0])?;
///
/// let hand = Shape::ball(0.25)?;
/// let nearest = scene.clearance([(Pose::IDENTITY, &hand)], 10.0, Filter::default())?.ok_or("nothing is near")?;
/// assert_eq!((nearest.user_data, nearest.separation.distance), (7, 3.25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Scene<S: QuerySpace> {
    colliders: Colliders<S>,
}

reused!([S: QuerySpace] Scene<S> { colliders });

impl<S: QuerySpace> Default for Scene<S> {
    fn default() -> Self {
        Self { colliders: Colliders::new(Tolerances::new(Scalar::ZERO)) }
    }
}

impl<S: QuerySpace> Scene<S> {
    /// Adds a shape, with a key or any other number of yours that queries report. It is in the first layer.
    ///
    /// # Errors
    ///
    /// If the pose is out of range.
    pub fn add(&mut self, shape: Shape<S>, pose: impl Into<Pose<S>>, user_data: u64) -> Result<ColliderId, QueryError> {
        let index = self.colliders.insert(shape, checked_pose(pose.into())?, Layers::default(), Presence::Standing);
        let id = self.colliders.id(index);
        self.colliders.label(index, Key::from(id).into(), user_data, Behavior::default());
        self.colliders.settle();
        Ok(id)
    }

    /// Removes a collider.
    ///
    /// # Errors
    ///
    /// If the collider is not in the scene.
    pub fn remove(&mut self, collider: ColliderId) -> Result<(), QueryError> {
        self.colliders.remove(self.index(collider)?);
        Ok(())
    }

    /// Moves a collider.
    ///
    /// # Errors
    ///
    /// If the collider is not in the scene, or the pose is out of range.
    pub fn set_pose(&mut self, collider: ColliderId, pose: impl Into<Pose<S>>) -> Result<(), QueryError> {
        let (index, pose) = (self.index(collider)?, checked_pose(pose.into())?);
        S::place(&mut self.colliders, index, pose);
        Ok(())
    }

    /// Gives a collider another shape.
    ///
    /// # Errors
    ///
    /// If the collider is not in the scene.
    pub fn set_shape(&mut self, collider: ColliderId, shape: Shape<S>) -> Result<(), QueryError> {
        self.colliders.set_shape(self.index(collider)?, shape);
        self.set_pose(collider, self.pose(collider)?)
    }

    /// Puts a collider in other layers.
    ///
    /// # Errors
    ///
    /// If the collider is not in the scene.
    pub fn set_layers(&mut self, collider: ColliderId, layers: Layers) -> Result<(), QueryError> {
        self.colliders.set_layers(self.index(collider)?, layers);
        Ok(())
    }

    /// A collider's shape.
    ///
    /// # Errors
    ///
    /// If the collider is not in the scene.
    pub fn shape(&self, collider: ColliderId) -> Result<&Shape<S>, QueryError> {
        Ok(self.colliders.posed(self.index(collider)?).0)
    }

    /// A collider's pose.
    ///
    /// # Errors
    ///
    /// If the collider is not in the scene.
    pub fn pose(&self, collider: ColliderId) -> Result<Pose<S>, QueryError> {
        Ok(self.colliders.posed(self.index(collider)?).1)
    }

    /// A collider's layers.
    ///
    /// # Errors
    ///
    /// If the collider is not in the scene.
    pub fn layers(&self, collider: ColliderId) -> Result<Layers, QueryError> {
        Ok(self.colliders.layers(self.index(collider)?))
    }

    /// A collider's user data.
    ///
    /// # Errors
    ///
    /// If the collider is not in the scene.
    pub fn user_data(&self, collider: ColliderId) -> Result<u64, QueryError> {
        Ok(self.colliders.candidate(self.index(collider)?, 0).user_data)
    }

    /// All colliders, in the order of their ids.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderId> {
        self.colliders.indices().map(|index| self.colliders.id(index))
    }

    crate::__queries!(colliders);

    fn index(&self, collider: ColliderId) -> Result<u32, QueryError> {
        self.colliders.find(collider).ok_or(QueryError::NoSuchCollider(collider))
    }
}

impl<S: QuerySpace> fmt::Debug for Scene<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("colliders", &self.colliders().count()).finish()
    }
}
