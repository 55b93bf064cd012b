//! Convex parts that contain a mesh.
//!
//! Like V-HACD (Mamou) and CoACD (Wei, Liu, Ling and Su, "Approximate Convex Decomposition for 3D Meshes with
//! Collision-Aware Concavity and Tree Search") it cuts by planes and then joins. Unlike them it cuts the triangles as
//! they are, with no voxels between, and judges a hull by a proven bound on how far it stands out of the whole solid.
//!
//! | Module | Job |
//! |---|---|
//! | `options` | What the caller asks for, and hears of the work |
//! | `solid` | What a mesh encloses, however open or tangled it is |
//! | `cell`, `piece` | A convex region, and the share of the solid in one |
//! | `wrap` | The hull of some points: never flat, and within the cap on vertices |
//! | `draft` | A quicker hull, for trials |
//! | `gauge`, `judge` | How far a hull stands out, and whether that is too far |
//! | `cut`, `split` | Where to cut a piece, and cutting until all hulls fit |
//! | `part`, `join`, `dissolve` | Fewer parts: two become one, or one is shared out among its neighbors |

mod cell;
mod cut;
mod dissolve;
mod draft;
mod gauge;
mod join;
mod judge;
mod options;
mod part;
mod piece;
mod solid;
mod split;
mod wrap;

pub use options::{DecomposeOptions, Progress};

use crate::DecomposeError;
use crate::parts::shape_of;
use crate::sets::{highest, number_distinct, sort_key};
use alloc::vec::Vec;
use carom_math::{D3, Linear, Real, Vec3, Vector};
use carom_narrow::{QuerySpace, Shape};
use carom_shapes::Mesh;
use carom_shapes::internal::aabb;
use core::ops::ControlFlow;
use judge::Judge;
use options::{Reporter, Task};
use solid::Solid;

/// The work is in double precision, in the frame of the [`Task`].
type Point = Vec3<f64>;
type Hull = carom_shapes::Hull<D3<f64>>;
type Bounds = carom_shapes::Aabb<D3<f64>>;
type Fallible<T> = Result<T, DecomposeError>;

/// Convex parts that contain a mesh, and how closely they do.
#[derive(Clone, Debug)]
pub struct Decomposition<T: Real>
where
    D3<T>: QuerySpace,
{
    parts: Vec<carom_shapes::Hull<D3<T>>>,
    shape: Shape<D3<T>>,
    error: T,
}

impl<T: Real> Decomposition<T>
where
    D3<T>: QuerySpace,
{
    /// The parts, in the mesh's frame, the largest first. There is at least one, and they may overlap.
    pub fn parts(&self) -> &[carom_shapes::Hull<D3<T>>] {
        &self.parts
    }

    /// No point of any part is farther than this from the solid.
    ///
    /// It is within the tolerance, unless a cap forbids that or the tolerance is finer than an opening of the mesh can
    /// be traced.
    pub fn error(&self) -> T {
        self.error
    }

    /// The parts as one shape: a compound whose children are [`Self::parts`], or the hull itself if there is one.
    pub fn shape(&self) -> Shape<D3<T>> {
        self.shape.clone()
    }
}

/// Few convex parts that contain `mesh`, to the rounding of its coordinates, and stand out of it by little.
///
/// The mesh may be open, pass through itself, repeat triangles and be wound in any way. After doubles are dropped and
/// the rest is oriented, the solid is the surface itself and all that has a generalized winding number above ½. So a
/// box without a lid is a full box, unless it is a [shell](DecomposeOptions::shell), and a bowl whose wall has two
/// sides stays hollow.
///
/// # Errors
///
/// If an option or the mesh is outside the [`limits`](crate::limits).
pub fn decompose<T: Real>(mesh: &Mesh<D3<T>>, options: DecomposeOptions<T>) -> Fallible<Decomposition<T>>
where
    D3<T>: QuerySpace<Scalar = T, Vector = Vec3<T>>,
{
    decompose_with(mesh, options, |_| ControlFlow::Continue(()))
}

/// [`decompose`], which tells `watch` of its progress after each small step. If that breaks, it is not called again,
/// and the answer is [`DecomposeError::Canceled`].
///
/// # Errors
///
/// If an option or the mesh is outside the [`limits`](crate::limits), or `watch` breaks.
pub fn decompose_with<T: Real>(
    mesh: &Mesh<D3<T>>,
    options: DecomposeOptions<T>,
    mut watch: impl FnMut(Progress) -> ControlFlow<()>,
) -> Fallible<Decomposition<T>>
where
    D3<T>: QuerySpace<Scalar = T, Vector = Vec3<T>>,
{
    let vertices: Vec<Point> = mesh.vertices().iter().map(|vertex| vertex.cast()).collect();
    let bounds = bounds_of(mesh.triangles().iter().flatten().map(|&vertex| vertices[vertex as usize]));
    let (parts, error) = find_parts(&vertices, mesh.triangles(), &Task::new(options, bounds)?, &mut watch)?;
    let rounded = |part: &Vec<Point>| carom_shapes::Hull::new(part.iter().map(|vertex| vertex.cast::<T>()));
    let parts = parts.iter().map(rounded).collect::<Result<Vec<_>, _>>()?;
    Ok(Decomposition { shape: shape_of(&parts)?, parts, error: T::of(error) })
}

/// The vertices of each part, and the error. It is not generic, so that the heavy work is compiled in this crate.
#[inline(never)]
fn find_parts(
    vertices: &[Point],
    triangles: &[[u32; 3]],
    task: &Task,
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Fallible<(Vec<Vec<Point>>, f64)> {
    let mut reporter = Reporter::new(watch);
    let vertices: Vec<Point> = vertices.iter().map(|&vertex| (vertex - task.origin) / task.unit).collect();

    let solid = Solid::new(&vertices, triangles, task, &mut reporter)?;
    let mut judge = Judge::new(&solid, task, reporter);
    let parts = split::until_all_fit(&mut judge)?;
    let mut parts = join::into_few(parts, &mut judge)?;
    parts.sort_by(|a, b| b.volume.total_cmp(&a.volume));
    let error = judge.verdict(&parts)?;

    let moved_back = |hull: &Hull| hull.vertices().iter().map(|&vertex| vertex * task.unit + task.origin).collect();
    Ok((parts.iter().map(|part| moved_back(&part.hull)).collect(), error * task.unit))
}

fn bounds_of(points: impl IntoIterator<Item = Point>) -> Bounds {
    let nothing = (Point::filled(f64::INFINITY), Point::filled(f64::NEG_INFINITY));
    let (min, max) = points.into_iter().fold(nothing, |(min, max), point| (min.min(point), max.max(point)));
    aabb(min, max)
}

fn grown(bounds: Bounds, margin: f64) -> Bounds {
    let margin = Point::new(margin, margin, margin);
    aabb(bounds.min() - margin, bounds.max() + margin)
}

/// The number of each point among the different ones, and those.
fn distinct(points: &[Point]) -> (Vec<u32>, Vec<Point>) {
    let (numbers, firsts) = number_distinct(points.iter().map(|point| point.to_array().map(sort_key)));
    (numbers, firsts.iter().map(|&first| points[first as usize]).collect())
}

fn mean(points: &[Point]) -> Point {
    points.iter().copied().sum::<Point>() / points.len() as f64
}

/// Two of `points` that are far apart: at least half as far as any.
fn span(points: &[Point]) -> [Point; 2] {
    let farthest_from = |start: Point| {
        highest(points, |&&point| (point - start).length_squared()).map_or(start, |farthest| *farthest.1)
    };
    let first = farthest_from(mean(points));
    [first, farthest_from(first)]
}

/// The normal of a triangle that is twice as long as the triangle has area.
fn area_normal([a, b, c]: [Point; 3]) -> Point {
    (b - a).cross(c - a)
}
