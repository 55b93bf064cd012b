//! Worlds in format 1, which every release must open whole. The files beside this one must never change.
//!
//! Each is the tour of `carom-scenes` after 56 steps, with edits that no step has seen. Its listing was made from the
//! world that was saved. A later release may print more words in a line, but must print these.

use crate::forgery::sealed;
use carom::dynamics::*;
use carom::math::{D2, D3, Packed};
use carom::narrow::{Shape, ShapeView};

fn shape<S: WorldSpace>(whole: &Shape<S>) -> String {
    match whole.view() {
        ShapeView::Hull(hull) => format!("hull {:?}", hull.vertices()),
        ShapeView::Mesh(it) => format!("mesh {:?}", (it.vertices(), it.triangles(), it.materials(), whole.is_solid())),
        ShapeView::Polyline(line) => format!("polyline {:?}", line.vertices()),
        ShapeView::HeightField(field) => {
            format!("field {:?}", (field.heights(), field.columns(), field.point(3), field.is_hole(0)))
        }
        plain => format!("{plain:?}"),
    }
}

fn joint<S: WorldSpace>(it: JointRef<'_, S>) -> String {
    let (ends, strength) = (it.bodies().map(|body| body.id()), (it.break_force(), it.break_torque()));
    let common = (it.id(), ends, it.frames(), strength, it.force(), it.torque(), it.collides(), it.user_data());
    let own = [
        it.downcast::<HingeJoint<S>>().map(|it| format!("{:?}", (it.limits(), it.motor(), it.spring()))),
        it.downcast::<SliderJoint<S>>().map(|it| format!("{:?}", (it.limits(), it.motor(), it.spring()))),
        it.downcast::<DistanceJoint<S>>().map(|it| format!("{:?}", (it.limits(), it.spring()))),
        it.downcast::<WheelJoint<S>>().map(|it| format!("{:?}", (it.limits(), it.motor(), it.spring()))),
        it.downcast::<DragJoint<S>>().map(|it| format!("{:?}", it.max_force())),
        it.downcast::<GeneralJoint<S>>().map(|it| format!("{:?}", [JointAxis::X, JointAxis::Y].map(|on| it.axis(on)))),
    ];
    format!("{common:?} {}", own.into_iter().flatten().collect::<String>())
}

fn listing<S: WorldSpace>(world: &World<S>) -> Vec<String> {
    let mut lines = vec![format!("{} {:?}", world.steps(), world.settings())];
    for body in world.bodies() {
        let mut plain = body.to_body();
        plain.colliders.clear();
        let state = (body.is_asleep(), body.previous_pose(), body.target(), body.force(), body.torque());
        lines.push(format!("{:?} {plain:?} {state:?}", body.id()));
        for it in body.colliders() {
            let (text, visitors) = (format!("{:?}", it.to_collider()), Vec::from_iter(it.visitors().map(|it| it.id())));
            let text = text.replace(&format!("{:?}", it.shape()), &shape(it.shape()));
            lines.push(format!("{:?} {text} {visitors:?}", it.id()));
        }
    }
    lines.extend(world.joints().map(joint));
    let mut contacts: Vec<_> = world.contacts().map(|it| (it.a().id(), it.b().id())).collect();
    contacts.sort();
    lines.extend([format!("{contacts:?}"), format!("{:?}", world.events())]);
    lines
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| !(it.is_alphanumeric() || "-._".contains(it))).filter(|word| !word.is_empty())
}

fn assert_opens_whole<S: WorldSpace<Scalar = f32>>(full: &[u8], durable: &[u8], expected: &str) {
    // The tag of the resume part follows the durable part, after its length.
    let mut foreign = full.to_vec();
    foreign[durable.len() + 1] = b'?';
    for bytes in [full, durable, &sealed(foreign)] {
        let mut world = World::<S>::from_bytes(bytes).unwrap();
        let lines = listing(&world);
        assert_eq!(lines.len(), expected.lines().count());
        for (line, expected) in lines.iter().zip(expected.lines()) {
            let mut found = words(line);
            assert!(words(expected).all(|word| found.any(|it| it == word)), "{line}\nshould be\n{expected}");
        }
        (0..30).for_each(|_| world.step(1.0 / 60.0).unwrap());
        assert!(world.bodies().all(|body| body.pose().all_finite() && body.position()[1] > -0.1));
        assert!(world.counters().manifolds > 5);
    }
}

#[test]
fn a_world_in_2d_opens_whole() {
    let (full, durable) = (include_bytes!("2d.carom"), include_bytes!("2d-durable.carom"));
    assert_opens_whole::<D2<f32>>(full, durable, include_str!("2d.txt"));
}

#[test]
fn a_world_in_3d_opens_whole() {
    let (full, durable) = (include_bytes!("3d.carom"), include_bytes!("3d-durable.carom"));
    assert_opens_whole::<D3<f32>>(full, durable, include_str!("3d.txt"));
}
