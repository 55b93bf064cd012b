//! `Serialize` and `Deserialize` for the types that check their input. Each is stored as the arguments of its
//! constructor and read through that, so a file cannot hold a shape that a program could not have made.

use crate::{Aabb, Ball, BoundingBall, Capsule, Cuboid, Hull, Line, Mesh, Obb, Plane, Polyline, Ray, ShapeSpace};
use crate::{Ellipsoid, HeightField, TaperedCapsule, TaperedCylinder};
use alloc::vec::Vec;
use carom_math::{Packed, Pose, Scalar};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A space whose parts can be stored: every one.
pub trait StoredSpace: ShapeSpace<Scalar: Stored, Vector: Stored, Rotation: Stored> {}
impl<S: ShapeSpace<Scalar: Stored, Vector: Stored, Rotation: Stored>> StoredSpace for S {}

pub trait Stored: Serialize + DeserializeOwned {}
impl<T: Serialize + DeserializeOwned> Stored for T {}

macro_rules! stored {
    ($($name:ident |$shape:ident| { $($field:ident: $type:ty = $value:expr),* } => $build:expr;)*) => {$(
        const _: () = {
            #[derive(Serialize, Deserialize)]
            #[serde(bound = "")]
            struct $name<S: StoredSpace> {
                $($field: $type),*
            }

            impl<S: StoredSpace> Serialize for self::$name<S> {
                fn serialize<Out: Serializer>(&self, serializer: Out) -> Result<Out::Ok, Out::Error> {
                    let $shape = self;
                    $name::<S> { $($field: $value),* }.serialize(serializer)
                }
            }

            impl<'de, S: StoredSpace> Deserialize<'de> for self::$name<S> {
                fn deserialize<In: Deserializer<'de>>(deserializer: In) -> Result<Self, In::Error> {
                    let $name::<S> { $($field),* } = Deserialize::deserialize(deserializer)?;
                    $build.map_err(In::Error::custom)
                }
            }
        };
    )*};
}

stored! {
    Aabb |it| { min: S::Vector = it.min(), max: S::Vector = it.max() } => Self::new(min, max);
    BoundingBall |it| { center: S::Vector = it.center(), radius: S::Scalar = it.radius() } => Self::new(center, radius);
    Obb |it| { pose: Pose<S> = it.pose(), half_extents: S::Vector = it.half_extents() } => Self::new(pose, half_extents);
    Line |it| { origin: S::Vector = it.origin(), direction: S::Vector = it.direction() } => Self::new(origin, direction);
    Plane |it| { origin: S::Vector = it.origin(), normal: S::Vector = it.normal() } => Self::new(origin, normal);
    // JSON has no infinity.
    Ray |it| {
        origin: S::Vector = it.origin(),
        direction: S::Vector = it.direction(),
        max_distance: Option<S::Scalar> = Some(it.max_distance()).filter(Packed::all_finite)
    } => Self::new(origin, direction).and_then(|ray| ray.with_max_distance(max_distance.unwrap_or(Scalar::INFINITY)));
    Polyline |it| { vertices: Vec<S::Vector> = it.vertices().to_vec(), closed: bool = it.is_closed() }
        => Self::build(vertices, closed);
    Ball |it| { radius: S::Scalar = it.radius() } => Self::new(radius);
    Cuboid |it| { half_extents: S::Vector = it.half_extents() } => Self::new(half_extents);
    Capsule |it| { half_height: S::Scalar = it.half_height(), radius: S::Scalar = it.radius() }
        => Self::new(half_height, radius);
    Hull |it| { vertices: Vec<S::Vector> = it.vertices().to_vec() } => Self::new(vertices);
    TaperedCapsule |it| { half_height: S::Scalar = it.half_height(), radii: [S::Scalar; 2] = it.radii() }
        => Self::new(half_height, radii[0], radii[1]);
    TaperedCylinder |it| { half_height: S::Scalar = it.half_height(), radii: [S::Scalar; 2] = it.radii() }
        => Self::new(half_height, radii[0], radii[1]);
    Ellipsoid |it| { radii: S::Vector = it.radii() } => Self::new(radii);
    Mesh |it| {
        vertices: Vec<S::Vector> = it.vertices().to_vec(),
        triangles: Vec<[u32; 3]> = it.triangles().to_vec(),
        materials: Option<Vec<u32>> = Some(it.materials().to_vec()).filter(|materials| !materials.is_empty())
    } => Self::new(vertices, triangles).and_then(|mesh| materials.into_iter().try_fold(mesh, Self::with_materials));
    HeightField |it| {
        heights: Vec<S::Scalar> = it.heights().to_vec(),
        columns: usize = it.columns(),
        spacing: [S::Scalar; 2] = it.spacing,
        holes: Vec<usize> = (0..it.cell_count()).filter(|&cell| it.is_hole(cell)).collect()
    } => Self::build(heights, columns, spacing).and_then(|field| field.with_holes(holes));
}
