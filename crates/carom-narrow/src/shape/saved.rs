//! Shapes as bytes: a list in which each is once, and after all that it is made of.

use super::{Geometry, Shape, Source, compound};
use crate::QuerySpace;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use carom_math::Pose;
use carom_shapes::internal::{self, Content, Loaded, Reader, Writer, load_hull, save_hull};
use carom_shapes::{HeightField, LoadError, Mesh};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const BALL: u8 = 0;
const CUBOID: u8 = 1;
const CAPSULE: u8 = 2;
const CYLINDER: u8 = 3;
const TAPERED_CAPSULE: u8 = 4;
const ELLIPSOID: u8 = 5;
const SEGMENT: u8 = 6;
const TRIANGLE: u8 = 7;
const HALF_SPACE: u8 = 8;
const HULL: u8 = 9;
const ROUNDED: u8 = 10;
const MESH: u8 = 11;
const POLYLINE: u8 = 12;
const HEIGHT_FIELD: u8 = 13;
const COMPOUND: u8 = 14;

impl<S: QuerySpace> Shape<S> {
    /// The shape as bytes that every later release reads. They are the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        Content::SHAPE.save::<S>(|out| {
            let mut list = ShapeList::default();
            list.add(self);
            list.save(out);
        })
    }

    /// The very shape that [`Self::to_bytes`] wrote. A hull is only checked, and a mesh is indexed anew.
    ///
    /// # Errors
    ///
    /// If the bytes are cut short, altered, invalid, of another dimension or precision, or of a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        Content::SHAPE
            .load::<S, _>(bytes, |input| load_shapes(input)?.pop().ok_or_else(|| input.invalid("it has no shape")))
    }
}

/// As its [bytes](Shape::to_bytes).
impl<S: QuerySpace> Serialize for Shape<S> {
    fn serialize<Out: Serializer>(&self, serializer: Out) -> Result<Out::Ok, Out::Error> {
        serializer.serialize_bytes(&self.to_bytes())
    }
}

impl<'de, S: QuerySpace> Deserialize<'de> for Shape<S> {
    fn deserialize<In: Deserializer<'de>>(deserializer: In) -> Result<Self, In::Error> {
        internal::deserialize(deserializer, Self::from_bytes)
    }
}

/// Shapes that are being saved. They must all outlive it.
#[derive(Default)]
pub struct ShapeList {
    /// The place of each by its bytes, so that it does not matter which of them share their data.
    places: BTreeMap<Vec<u8>, u32>,
    /// The same by the address of shared data, which saves writing that again.
    shared: BTreeMap<*const (), u32>,
}

impl ShapeList {
    /// Gives the shape's place in the list.
    pub fn add<S: QuerySpace>(&mut self, shape: &Shape<S>) -> u32 {
        let address: Option<*const ()> = match &shape.0 {
            Geometry::Compound(data) => Some(Arc::as_ptr(data).cast()),
            Geometry::Surface(data) => Some(Arc::as_ptr(data).cast()),
            Geometry::Hull(data) => Some(Arc::as_ptr(data).cast()),
            _ => None,
        };
        if let Some(&place) = address.and_then(|address| self.shared.get(&address)) {
            return place;
        }
        let mut out = Writer::default();
        self.write(shape, &mut out);
        let next = self.places.len() as u32;
        let place = *self.places.entry(out.finish()).or_insert(next);
        self.shared.extend(address.map(|address| (address, place)));
        place
    }

    /// Writes the list.
    pub fn save(self, out: &mut Writer) {
        let mut shapes: Vec<_> = self.places.into_iter().collect();
        shapes.sort_unstable_by_key(|&(_, place)| place);
        out.list(shapes, |out, (bytes, _)| out.raw(&bytes));
    }

    fn write<S: QuerySpace>(&mut self, shape: &Shape<S>, out: &mut Writer) {
        fn plain(out: &mut Writer, kind: u8, numbers: impl carom_math::Packed<Scalar: carom_math::Real>) {
            out.whole(kind);
            out.numbers(numbers);
        }
        match &shape.0 {
            Geometry::Ball(ball) => plain(out, BALL, ball.radius()),
            Geometry::Cuboid(cuboid) => plain(out, CUBOID, cuboid.half_extents()),
            Geometry::Capsule(it) => plain(out, CAPSULE, [it.half_height(), it.radius()]),
            Geometry::Cylinder(it) => plain(out, CYLINDER, [it.half_height(), it.radii()[0], it.radii()[1]]),
            Geometry::TaperedCapsule(it) => {
                plain(out, TAPERED_CAPSULE, [it.half_height(), it.radii()[0], it.radii()[1]])
            }
            Geometry::Ellipsoid(ellipsoid) => plain(out, ELLIPSOID, ellipsoid.radii()),
            Geometry::Facet(corners) if corners[1] == corners[2] => plain(out, SEGMENT, [corners[0], corners[1]]),
            Geometry::Facet(corners) => plain(out, TRIANGLE, **corners),
            &Geometry::HalfSpace(normal) => plain(out, HALF_SPACE, normal),
            Geometry::Hull(packed) => {
                out.whole(HULL);
                save_hull(&packed.hull, out);
            }
            Geometry::Rounded(rounded) => {
                plain(out, ROUNDED, rounded.radius);
                out.whole(self.add(&rounded.inner));
            }
            Geometry::Surface(surface) => write_surface(&surface.source, out),
            Geometry::Compound(compound) => {
                out.whole(COMPOUND);
                out.list(&compound.parts, |out, part| {
                    out.whole(self.add(&part.shape));
                    out.unlike(Pose::IDENTITY, part.pose);
                    out.whole(part.child);
                });
            }
        }
    }
}

fn write_surface<S: QuerySpace>(source: &Source<S>, out: &mut Writer) {
    match source {
        Source::Mesh { mesh, is_solid } => {
            out.whole(MESH);
            out.flags([*is_solid]);
            out.list(mesh.vertices().iter().copied(), Writer::numbers);
            out.list(mesh.triangles(), |out, corners| corners.iter().for_each(|&corner| out.whole(corner)));
            out.list(mesh.materials().iter().copied(), Writer::whole);
        }
        Source::Polyline { polyline, .. } => {
            out.whole(POLYLINE);
            out.list(polyline.vertices().iter().copied(), Writer::numbers);
        }
        Source::HeightField(field) => {
            out.whole(HEIGHT_FIELD);
            internal::save_field(field, out);
        }
    }
}

/// Reads what a [`ShapeList`] wrote, through the constructors that a program has.
pub fn load_shapes<S: QuerySpace>(input: &mut Reader<'_>) -> Loaded<Vec<Shape<S>>> {
    let mut shapes = Vec::new();
    input.each(|input| load_shape(&shapes, input).map(|shape| shapes.push(shape)))?;
    Ok(shapes)
}

fn load_shape<S: QuerySpace>(earlier: &[Shape<S>], input: &mut Reader<'_>) -> Loaded<Shape<S>> {
    let shape = match input.whole()? {
        BALL => Shape::ball(input.numbers()?),
        CUBOID => Shape::cuboid(input.numbers::<S::Vector>()?),
        CAPSULE => Shape::capsule(input.numbers()?, input.numbers()?),
        CYLINDER => Shape::tapered_cylinder(input.numbers()?, input.numbers()?, input.numbers()?),
        TAPERED_CAPSULE => Shape::tapered_capsule(input.numbers()?, input.numbers()?, input.numbers()?),
        ELLIPSOID => Shape::ellipsoid(input.numbers::<S::Vector>()?),
        SEGMENT => input.numbers().map(|[start, end]: [S::Vector; 2]| Shape::segment(start, end))?,
        TRIANGLE => input.numbers().map(|[a, b, c]: [S::Vector; 3]| Shape::triangle(a, b, c))?,
        HALF_SPACE => Shape::half_space(input.numbers::<S::Vector>()?),
        HULL => Shape::from_hull(load_hull(input)?),
        ROUNDED => {
            let radius = input.numbers()?;
            input.choice(earlier, "a rounded shape's core")?.rounded(radius)
        }
        MESH => {
            let ([is_solid], vertices) = (input.flags()?, input.list(Reader::numbers::<S::Vector>)?);
            let triangles = input.list(|input| Ok([input.whole()?, input.whole()?, input.whole()?]))?;
            let materials: Vec<u32> = input.list(Reader::whole)?;
            Mesh::new(vertices, triangles)
                .and_then(|mesh| if materials.is_empty() { Ok(mesh) } else { mesh.with_materials(materials) })
                .and_then(if is_solid { Shape::from_solid_mesh } else { Shape::from_mesh })
        }
        POLYLINE => Shape::polyline(input.list(Reader::numbers::<S::Vector>)?),
        HEIGHT_FIELD => internal::load_field(input).map(|field: HeightField<S>| Shape::height_field(field))?,
        COMPOUND => {
            let given = input.list(|input| {
                let shape = input.choice(earlier, "a part's shape")?;
                // Compounds in compounds could make a few bytes a million parts.
                input.require(!matches!(shape.0, Geometry::Compound(_)), "a part is a compound")?;
                Ok(((input.pose(Pose::<S>::IDENTITY)?, shape), input.whole()?))
            })?;
            compound::flatten(given.iter().map(|(part, _)| part)).map(|mut parts| {
                parts.iter_mut().zip(given).for_each(|(part, (_, child))| part.child = child);
                Shape(Geometry::Compound(Arc::new(S::index_parts(parts))))
            })
        }
        kind => return Err(input.invalid(format_args!("there is no shape of kind {kind}"))),
    };
    input.built(shape)
}
