//! Manifolds.

use super::at;
use super::canvas::{BLUE, INK, ORANGE, Panel, figure};
use crate::Fallible;
use carom::d2::*;
use std::f32::consts::FRAC_PI_2;

/// A shape on each of `grounds`, with every point and its normal.
fn resting(grounds: &[Shape], shape: &Shape, pose: Pose) -> Fallible<Panel> {
    let (mut panel, below) = (Panel::default(), at(0.0, -1.0, 0.0));
    panel.shape(shape, pose, BLUE)?;
    for ground in grounds {
        panel.shape(ground, below, INK)?;
        if !ground.is_solid() {
            ground.triangles(4)?.vertices.into_iter().for_each(|joint| panel.dot(below * joint, INK));
        }
    }
    for ground in grounds {
        for manifold in manifolds(ground, below, shape, pose, 0.05)? {
            for point in manifold.points() {
                panel.arrow(point.position, manifold.normal * 0.9, ORANGE);
                panel.dot(point.position, ORANGE);
            }
        }
    }
    Ok(panel)
}

pub fn clipping() -> Fallible<String> {
    let (ground, block) = ([Shape::cuboid([1.6, 0.7])?], Shape::cuboid([1.1, 0.7])?);
    Ok(figure([
        ("a face is cut to the one below", resting(&ground, &block, at(1.2, 0.3, 0.04))?),
        ("a far corner is dropped", resting(&ground, &block, at(0.2, 0.65, 0.4))?),
        ("a capsule is a segment, grown", resting(&ground, &Shape::capsule(1.1, 0.5)?, at(-1.0, 0.15, FRAC_PI_2))?),
    ]))
}

pub fn inner_edges() -> Fallible<String> {
    let (left, joint, right) = ([-2.6, 0.0], [0.3, 0.0], [2.6, 0.0]);
    let (block, sunk) = (Shape::cuboid([0.9, 0.8])?, at(-0.52, -0.45, 0.0));
    let (loose, joined) =
        ([Shape::segment(left, joint)?, Shape::segment(joint, right)?], Shape::polyline([left, joint, right])?);
    let ledge = Shape::polyline([left, joint, [0.9, -1.2]])?;
    Ok(figure([
        ("loose segments push back", resting(&loose, &block, sunk)?),
        ("a polyline does not", resting(&[joined], &block, sunk)?),
        ("an outer edge still counts", resting(&[ledge], &Shape::ball(0.9)?, at(0.75, -0.28, 0.0))?),
    ]))
}
