//! Casts, and motions that turn.

use super::at;
use super::canvas::{BLUE, FAINT, INK, ORANGE, Panel, figure};
use crate::Fallible;
use carom::d2::*;
use std::sync::Mutex;

fn first_touch(shape: &Shape, motion: Motion, (obstacle, pose): (&Shape, Pose)) -> Fallible<Impact> {
    match sweep(obstacle, Motion::still(pose), shape, motion)? {
        Sweep::Hit(impact) => Ok(impact),
        _ => Err("the sweep has no hit".into()),
    }
}

impl Panel {
    fn impact(&mut self, impact: Impact) {
        self.arrow(impact.point, impact.normal * 0.8, ORANGE);
        self.dot(impact.point, ORANGE);
    }
}

pub fn casts() -> Fallible<String> {
    let (start, travel, place) = (at(-2.0, 1.3, 0.3), Vec2::new(4.4, -1.9), at(1.4, -0.5, -0.4));
    let draw = |shape: &Shape, obstacle: &Shape| -> Fallible<Panel> {
        let mut panel = Panel::default();
        let impact = first_touch(shape, Motion::steady(start, travel, 0.0), (obstacle, place))?;
        let stop = Pose::new(start.position + travel * impact.fraction, start.rotation);
        if let ShapeView::Ball { radius } = shape.view() {
            panel.shape(&obstacle.rounded(radius)?, place, FAINT)?;
        }
        panel.shape(obstacle, place, INK)?;
        panel.shape(shape, start, FAINT)?;
        panel.shape(shape, stop, BLUE)?;
        panel.dashes(start.position, start.position + travel);
        panel.dot(stop.position, BLUE);
        panel.impact(impact);
        Ok(panel)
    };
    let wedge = Shape::hull([[-0.7, -0.5], [0.8, -0.3], [-0.2, 0.6]])?;
    Ok(figure([
        ("a ball is a ray against the grown capsule", draw(&Shape::ball(0.5)?, &Shape::capsule(0.8, 0.45)?)?),
        ("any two convex shapes, by their support maps", draw(&wedge, &Shape::ellipsoid([0.8, 1.3])?)?),
    ]))
}

pub fn advancement() -> Fallible<String> {
    let (rod, post, place) = (Shape::capsule(1.3, 0.12)?, Shape::ball(0.6)?, at(2.4, 0.9, 0.0));
    let (start, travel, turn) = (at(-2.6, -0.2, 0.7), Vec2::new(4.6, 0.0), -2.0_f32);
    let pose = |fraction: f32| {
        Pose::new(start.position + travel * fraction, Rot2::from_angle(turn * fraction) * start.rotation)
    };
    let looks = Mutex::new(Vec::new());
    let watched = |fraction: f32| {
        looks.lock().unwrap().push(fraction);
        pose(fraction)
    };
    let on_path = first_touch(&rod, Motion::path(&watched, travel.length() + turn.abs() * 1.42), (&post, place))?;
    let steady = first_touch(&rod, Motion::steady(start, travel, turn), (&post, place))?;

    let draw = |impact: Impact, fractions: &[f32]| -> Fallible<Panel> {
        let mut panel = Panel::default();
        panel.shape(&post, place, INK)?;
        fractions.iter().try_for_each(|&fraction| panel.shape(&rod, pose(fraction), FAINT))?;
        panel.shape(&rod, pose(impact.fraction), BLUE)?;
        panel.impact(impact);
        Ok(panel)
    };
    let (looks, mut turning) = (looks.lock().unwrap(), draw(steady, &[0.0])?);
    let tip = |step: u8| pose(steady.fraction * f32::from(step) / 12.0) * Vec2::new(0.0, 1.3);
    (0..12).for_each(|step| turning.dashes(tip(step), tip(step + 1)));
    Ok(figure([
        (&format!("a path: {} looks, and a hit at {:.3}", looks.len(), on_path.fraction), draw(on_path, &looks)?),
        (&format!("the same as a steady motion: a hit at {:.3}", steady.fraction), turning),
    ]))
}
