//! What can be shown: a world or a scene.

mod hand;
mod insides;
mod scene;
mod world;

use carom_dynamics::{Counters, Timings};
use carom_math::{Packed, Pose, Real, RealSpace, Scalar};
use carom_narrow::{BodyId, ColliderId, QuerySpace, Shape};
use serde_json::Value;

pub(crate) use self::hand::{Hand, Throw};
use crate::format::Role;
use crate::moment::Moment;
use crate::overlays::{Layer, Overlays};
use crate::sketch::{Color, Sketch};

const BOUNDS: Color = [236, 226, 132];

/// Why something that the page asked for was not done. The page shows it.
pub(crate) type Refusal = Box<dyn std::error::Error>;

/// What a [`Viewer`](crate::Viewer) shows and a [`Recorder`](crate::Recorder) records: a `World` or a `Scene`.
#[expect(private_bounds, reason = "seals the trait and hides its work")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be shown",
    note = "give a reference to a `World` or a `Scene`"
)]
pub trait Subject<S: QuerySpace>: Source<S> {}

pub(crate) trait Source<S: QuerySpace>: Clone + Send + Sync + 'static {
    /// Those that it has.
    const OVERLAYS: Overlays;

    /// The id and the pose of each body, and whether it sleeps, in the order of the ids.
    fn bodies(&self) -> impl Iterator<Item = (BodyId, Pose<S>, bool)>;

    /// Shows `visit` each collider of a body, with its pose on the body and whether it is a sensor.
    fn look(&self, body: BodyId, visit: impl FnMut(ColliderId, &Shape<S>, Pose<S>, bool)) -> Role;

    /// `dt` is the length of the last step.
    fn draw(&self, layer: Layer, moment: &Moment, dt: f64, sketch: &mut Sketch);

    /// For each of [`Self::bodies`] 0, or a number that it shares with its island.
    fn islands(&self) -> Option<Vec<u32>> {
        None
    }

    /// What `page/inspector.js` shows of a body.
    fn describe(&self, body: BodyId, dt: f64) -> Option<Value>;

    /// How many steps it has made, if it makes any.
    fn steps(&self) -> Option<u64> {
        None
    }

    fn counters(&self) -> Option<Counters> {
        None
    }

    fn timings(&self) -> Option<Timings> {
        None
    }

    fn set_timed(&mut self, _is_timed: bool) {}

    /// Moves the point that `hand` holds to its target: by force if steps follow, and else at once.
    fn pull(&mut self, hand: &mut Hand, is_running: bool) -> Result<(), Refusal>;

    fn release(&mut self, _hand: Hand) {}

    fn throw(&mut self, _throw: &Throw) -> Result<(), Refusal> {
        Ok(())
    }
}

fn vector<S: RealSpace>(numbers: [f64; 3]) -> S::Vector {
    Packed::from_fields(|axis| Scalar::of(numbers[axis]))
}

/// The numbers of a vector or a rotation.
fn numbers<P: Packed<Scalar: Real>>(packed: P) -> Vec<f64> {
    packed.fields().iter().map(|number| number.to_f64()).collect()
}

/// Without its article.
fn kind_of<S: QuerySpace>(shape: &Shape<S>) -> &'static str {
    carom_narrow::internal::kind_of(shape).split_once(' ').map_or("", |(_, noun)| noun)
}
