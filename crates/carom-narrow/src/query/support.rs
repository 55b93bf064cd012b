//! Distance, depth and casts for any convex type with a [`Support`] map, and the separating axis test.
//!
//! The sets are given in one common frame; [`Transformed`](carom_shapes::Transformed) puts one there.

use super::nearest::Found;
use super::sweep::impact;
use crate::convex::Frame;
use crate::error::{checked_vector, invalid};
use crate::piece::{Core, Epa, Meeting, Pair, Piece};
use crate::space::{Entries, Precise, PreciseVector, convert, precision};
use crate::{Impact, PartId, QueryError, QuerySpace, Separation, Sweep};
use carom_math::{D2, D3, Linear, Pose, Real, Scalar, Vec2, Vec3, Vector};
use carom_shapes::internal::unit;
use carom_shapes::{Polytope, Support};
use core::cell::Cell;

/// A vector of 2 or 3 `f32`s or `f64`s, and the space that it is of.
pub trait QueryVector: carom_math::Packed {
    /// That space.
    type Space: QuerySpace<Vector = Self>;
}

impl<T: Real> QueryVector for Vec2<T>
where
    D2<T>: QuerySpace<Vector = Self>,
{
    type Space = D2<T>;
}

impl<T: Real> QueryVector for Vec3<T>
where
    D3<T>: QuerySpace<Vector = Self>,
{
    type Space = D3<T>;
}

type Number<V> = <<V as QueryVector>::Space as carom_math::Space>::Scalar;
type Outcome<S> = Sweep<Impact<S>, <S as carom_math::Space>::Scalar>;

/// The distance and the nearest points of two convex sets, by GJK; `None` if they overlap or touch.
///
/// ```
/// use carom_narrow::d3::*;
///
/// let lens = Transformed::new(Ball::new(1.0)?, [0.0, 3.0, 0.0]).scale([1.0, 0.25, 1.0]);
/// let gap = gjk(&Cuboid::new([1.0; 3])?, &lens)?.ok_or("they overlap")?;
/// assert!((gap.distance - 1.75).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a support map gives a point that is not finite or is out of range.
pub fn gjk<V: QueryVector>(
    a: &impl Support<V>,
    b: &impl Support<V>,
) -> Result<Option<Separation<V::Space>>, QueryError> {
    V::Space::separate_supports([a, b], false)
}

/// The signed distance of two convex sets: by GJK, and where they overlap by the expanding polytope algorithm.
///
/// # Errors
///
/// If a support map gives a point that is not finite or is out of range.
pub fn epa<V: QueryVector>(a: &impl Support<V>, b: &impl Support<V>) -> Result<Separation<V::Space>, QueryError> {
    V::Space::separate_supports([a, b], true)?.ok_or(QueryError::NoDepth)
}

/// When `a`, which moves by `travel` without turning, first touches `b`.
///
/// # Errors
///
/// If `travel`, or a point that a support map gives, is not finite or is out of range.
pub fn cast_convex<V: QueryVector>(
    a: &impl Support<V>,
    travel: impl Into<V>,
    b: &impl Support<V>,
) -> Result<Outcome<V::Space>, QueryError> {
    V::Space::cast_supports([a, b], travel.into())
}

pub(crate) fn separate_supports<S: QuerySpace>(
    sets: [&dyn Support<S::Vector>; 2],
    with_depth: bool,
) -> Result<Option<Separation<S>>, QueryError> {
    let gap = with_pair::<S, _>(sets, &|pair| match with_depth {
        true => pair.separate(Vector::ZERO, f64::INFINITY, &mut Epa::default()),
        false => pair.distance(Vector::ZERO),
    })?;
    gap.map(|gap| Found::<S> { gap, parts: [PartId::default(); 2] }.in_world(Pose::IDENTITY)).transpose()
}

pub(crate) fn cast_supports<S: QuerySpace>(
    sets: [&dyn Support<S::Vector>; 2],
    travel: S::Vector,
) -> Result<Outcome<S>, QueryError> {
    let travel: PreciseVector<S> = convert(checked_vector("a travel", travel)?);
    Ok(match with_pair::<S, _>(sets, &|pair| pair.cast(-travel, 0.0, 1.0, &mut Epa::default()))? {
        Meeting::Never => Sweep::Clear,
        Meeting::At(at) => {
            Sweep::Hit(impact(at, Pose { position: travel * at.fraction, ..Pose::IDENTITY }, [PartId::default(); 2]))
        }
        Meeting::NotBefore(fraction) => Sweep::Undecided { fraction: convert(fraction) },
    })
}

/// Runs `query` on the two sets as pieces, and watches what their maps give.
fn with_pair<S: QuerySpace, R>(
    sets: [&dyn Support<S::Vector>; 2],
    query: &dyn Fn(&Pair<'_, Precise<S>>) -> R,
) -> Result<R, QueryError> {
    let error = &Cell::new(None);
    let maps = sets.map(|set| {
        move |direction: PreciseVector<S>| {
            let point = checked_vector("a support point", set.support(convert(unit::<Precise<S>>(direction).0)));
            point.map_err(|wrong| error.set(Some(wrong))).map_or(Vector::ZERO, convert::<_, PreciseVector<S>>)
        }
    });
    let [a, b] = [&maps[0], &maps[1]].map(|map| {
        // The points are rounded where they lie, so their distance from the origin counts toward the tolerance.
        let size = map(Vector::filled(1.0)).abs().max(map(Vector::filled(-1.0)).abs()).max_element();
        Piece { core: Core::Custom(map), radius: 0.0, size, precision: precision::<S>() * 2.0 }
    });
    let size = a.size.at_least(b.size);
    let result = query(&Pair { a: &Piece { size, ..a }, b: &Piece { size, ..b }, b_in_a: Frame::identity() });
    error.take().map_or(Ok(result), Err)
}

/// The axis that [`sat`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeparatingAxis<V: QueryVector> {
    /// From `a` to `b`, with length 1.
    pub normal: V,
    /// The room between the sets along the normal. If positive, they are at least this far apart. If not, no axis has
    /// more, and it is their depth.
    pub gap: Number<V>,
    /// What gave the axis. Hand it to the next test of the same two sets.
    pub source: AxisSource,
}

/// What gives an axis, by its place in the lists of [`Polytope`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AxisSource {
    /// None is known yet.
    #[default]
    Unknown,
    /// A face of the first set.
    FaceOfA(u32),
    /// A face of the second set.
    FaceOfB(u32),
    /// An edge of each.
    Edges([u32; 2]),
}

/// The separating axis test: an axis that parts two polytopes, or else that along which they overlap least.
///
/// It tries `cached` first, and stops at the first axis that parts them. An overlap takes a look at every face and every
/// pair of edges, so [`epa`] suits sets with many.
///
/// # Errors
///
/// If a support map gives a point that is not finite or is out of range, or neither set has a face.
pub fn sat<V: QueryVector, A: Polytope<V>, B: Polytope<V>>(
    a: &A,
    b: &B,
    cached: AxisSource,
) -> Result<SeparatingAxis<V>, QueryError> {
    best_axis::<V::Space>(a, b, cached).map(|(normal, gap, source)| SeparatingAxis { normal, gap, source })
}

fn best_axis<S: QuerySpace>(
    a: &impl Polytope<S::Vector>,
    b: &impl Polytope<S::Vector>,
    cached: AxisSource,
) -> Result<(S::Vector, S::Scalar, AxisSource), QueryError> {
    let across = crate::space::across::<S>;
    let first = match cached {
        AxisSource::Unknown => None,
        AxisSource::FaceOfA(face) => a.face_normals().nth(face as usize),
        AxisSource::FaceOfB(face) => b.face_normals().nth(face as usize),
        AxisSource::Edges([i, j]) => {
            a.edge_directions().nth(i as usize).zip(b.edge_directions().nth(j as usize)).map(|(p, q)| across(p, q))
        }
    };
    let faces_of_a = (0..).zip(a.face_normals()).map(|(face, normal)| (AxisSource::FaceOfA(face), normal));
    let faces_of_b = (0..).zip(b.face_normals()).map(|(face, normal)| (AxisSource::FaceOfB(face), normal));
    let edges = (0..)
        .zip((S::DIM == 3).then(|| a.edge_directions()).into_iter().flatten())
        .flat_map(|(i, p)| (0..).zip(b.edge_directions()).map(move |(j, q)| (AxisSource::Edges([i, j]), across(p, q))));

    let mut best = None;
    for (source, axis) in first.map(|axis| (cached, axis)).into_iter().chain(faces_of_a).chain(faces_of_b).chain(edges)
    {
        let Some(axis) = Some(axis.normalize_or(Vector::ZERO)).filter(|&axis| axis != Vector::ZERO) else { continue };
        for normal in [axis, -axis] {
            let [on_a, on_b] = [
                checked_vector("a support point", a.support(normal))?,
                checked_vector("a support point", b.support(-normal))?,
            ];
            let gap = (on_b - on_a).dot(normal);
            if gap > Scalar::ZERO {
                return Ok((normal, gap, source));
            }
            best = best.filter(|&(_, most, _)| most >= gap).or(Some((normal, gap, source)));
        }
    }
    best.ok_or_else(|| invalid("the number of a polytope's face normals", "at least 1", S::Scalar::ZERO))
}
