//! A scene, in which each collider is a body of its own.

use carom_math::Pose;
use carom_narrow::internal::Key;
use carom_narrow::{BodyId, ColliderId, QuerySpace, Scene, Shape, ShapeView};
use serde_json::{Value, json};

use super::{BOUNDS, Hand, Refusal, Source, Subject, kind_of};
use crate::format::Role;
use crate::moment::Moment;
use crate::overlays::{Layer, Overlays};
use crate::sketch::Sketch;

impl<S: QuerySpace> Subject<S> for Scene<S> {}

impl<S: QuerySpace> Source<S> for Scene<S> {
    const OVERLAYS: Overlays = Overlays {
        islands: false,
        joints: false,
        centers: false,
        forces: false,
        normals: false,
        contacts: false,
        ..Overlays::ALL
    };

    fn bodies(&self) -> impl Iterator<Item = (BodyId, Pose<S>, bool)> {
        self.colliders().filter_map(|id| Some((Key::from(id).into(), self.pose(id).ok()?, false)))
    }

    fn look(&self, body: BodyId, mut visit: impl FnMut(ColliderId, &Shape<S>, Pose<S>, bool)) -> Role {
        let Ok(shape) = self.shape(collider(body)) else { return Role::Posed };
        visit(collider(body), shape, Pose::IDENTITY, false);
        let is_ground =
            matches!(shape.view(), ShapeView::HalfSpace { .. } | ShapeView::HeightField(_) | ShapeView::Polyline(_));
        if is_ground { Role::Fixed } else { Role::Posed }
    }

    fn draw(&self, layer: Layer, _: &Moment, _: f64, sketch: &mut Sketch) {
        match layer {
            Layer::Nodes => self.for_each_cell(|bounds, depth| sketch.cell(bounds, depth)),
            Layer::Bounds => {
                for bounds in self.colliders().filter_map(|id| self.shape(id).ok()?.bounds(self.pose(id).ok()?).ok()) {
                    sketch.bounds(bounds, BOUNDS);
                }
            }
            _ => {}
        }
    }

    fn describe(&self, body: BodyId, _: f64) -> Option<Value> {
        let id = collider(body);
        let colliders = [json!({ "shape": kind_of(self.shape(id).ok()?) })];
        Some(json!({ "userData": self.user_data(id).ok()?.to_string(), "colliders": colliders }))
    }

    fn pull(&mut self, hand: &mut Hand, _: bool) -> Result<(), Refusal> {
        let Ok(pose) = self.pose(collider(hand.body)) else { return Ok(()) };
        Ok(self.set_pose(collider(hand.body), hand.carry(pose))?)
    }
}

fn collider(body: BodyId) -> ColliderId {
    Key::from(body).into()
}
