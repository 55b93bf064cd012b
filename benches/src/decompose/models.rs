//! The meshes, as OBJ text.

use std::fs;

use anyhow::{Context, Result};
use carom_decompose::f64::d3::*;
use carom_io::{Model, Object};

use crate::{Options, folder};

/// The name and the text of each: those of `--meshes`, or else shapes that pass through each other.
pub fn all(options: &Options) -> Result<Vec<(String, Vec<u8>)>> {
    if let Some(folder) = &options.meshes {
        let read = |(name, path)| Ok((name, fs::read(&path).with_context(|| format!("cannot read {path:?}"))?));
        return folder::obj_files(folder)?.into_iter().map(read).collect();
    }
    [("stool", stool()?), ("ring", ring()?)].into_iter().map(|(name, shape)| Ok((name.into(), text(&shape)?))).collect()
}

fn stool() -> Result<Shape> {
    let (seat, leg) = (Shape::cylinder(0.05, 0.7)?, Shape::capsule(0.5, 0.06)?);
    let legs = [[0.4, 0.4], [0.4, -0.4], [-0.4, 0.4], [-0.4, -0.4]].map(|[x, z]| ([x, -0.53, z], &leg));
    Ok(Shape::compound(legs.into_iter().chain([([0.0; 3], &seat)]))?)
}

fn ring() -> Result<Shape> {
    let link = Shape::capsule(0.27, 0.25)?;
    let turns = (0..12).map(|index| Quat::from_axis_angle(Vec3::Z, std::f64::consts::TAU * f64::from(index) / 12.0));
    Ok(Shape::compound(turns.map(|turn| (Pose::new(turn * Vec3::X, turn), &link)))?)
}

fn text(shape: &Shape) -> Result<Vec<u8>> {
    let drawn = shape.triangles(24)?;
    let vertices = drawn.vertices.iter().map(|vertex| vertex.to_array().map(|value| (value * 1e6).round() / 1e6));
    Ok(Model::new([Object::new(vertices, drawn.indices)]).to_obj().into_bytes())
}
