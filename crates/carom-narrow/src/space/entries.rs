//! Functions that are not generic, so that they run at this crate's optimization level and not the user's.

use crate::convex::PackedHull;
use crate::manifold::{Batch, Manifolds};
use crate::query::sweep::Earliest;
use crate::query::sweep::flight::{self, Flight};
use crate::scene::search::{self, Probing};
use crate::scene::{Candidate, Colliders};
use crate::shape::{Compound, Source, Surface};
use crate::*;
use alloc::vec::Vec;
use carom_math::{D2, D3, Pose};
use carom_shapes::internal::Moments;
use carom_shapes::{Aabb, Hull, Ray, ShapeError, ShapeSpace, Support};

type Answer<T> = Result<T, QueryError>;

/// Declares a private trait of the functions listed, and implements it and its public subtrait for each space.
///
/// A space with `where CFG` is compiled here only under that condition, and else in the crates that call it. That suits
/// `f64` in a release build: the caller is optimized too, and most programs would wait for code that they never use.
#[doc(hidden)]
#[macro_export]
macro_rules! __entries {
    (@for $private:ident, $public:ident, $space:ty, $here:meta, {
        $($(#[$when:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $function:expr;)*
    }) => {
        impl $public for $space {}
        impl $private for $space {$(
            $(#[$when])*
            #[cfg_attr($here, inline(never))]
            #[cfg_attr(not($here), inline)]
            fn $name($($argument: $type),*) -> $result {
                $function($($argument),*)
            }
        )*}
    };
    (@each $private:ident, $public:ident, [$($(#[$only:meta])* $space:ty $(where $here:meta)?),*] $functions:tt) => {
        $($(#[$only])* $crate::__entries!(@for $private, $public, $space, all($($here)?), $functions);)*
    };
    (
        $(#[$doc:meta])* trait $private:ident: [$($bounds:tt)*] for $public:ident in $spaces:tt;
        $($(#[$when:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $function:expr;)*
    ) => {
        $(#[$doc])*
        pub(crate) trait $private: $($bounds)* {
            $($(#[$when])* fn $name($($argument: $type),*) -> $result where Self: $public;)*
        }
        $crate::__entries!(@each $private, $public, $spaces {
            $($(#[$when])* fn $name($($argument: $type),*) -> $result = $function;)*
        });
    };
}

__entries! {
    trait Entries: [ShapeSpace] for QuerySpace
        in [D2<f32>, D3<f32>, D2<f64> where debug_assertions, D3<f64> where debug_assertions];

    fn pack_hull(hull: Hull<Self>) -> Result<PackedHull<Self>, ShapeError> = PackedHull::new;
    fn index_surface(source: Source<Self>) -> Surface<Self> = Surface::new;
    fn index_parts(parts: Vec<Part<Self>>) -> Compound<Self> = Compound::new;
    fn moments_when_rounded(shape: &Shape<Self>, radius: Self::Scalar) -> Result<Moments, ShapeError>
        = shape::moments_when_rounded;
    fn scaled(shape: &Shape<Self>, factors: Self::Vector) -> Result<Shape<Self>, ShapeError> = shape::scaled;
    fn triangles(shape: &Shape<Self>, segments: u32) -> Answer<Triangles<Self>> = shape::triangles;
    fn box_at(shape: &Shape<Self>, pose: Pose<Self>) -> Aabb<Self> = Shape::box_at;
    fn reach(shape: &Shape<Self>, pivot: Self::Vector, with_rounding: bool) -> Self::Scalar = Shape::reach;

    fn separate(shapes: [&Shape<Self>; 2], poses: [&Pose<Self>; 2], options: SeparationOptions<'_, Self>)
        -> Answer<Option<Separation<Self>>> = query::separation::separate;
    fn intersect(shapes: [&Shape<Self>; 2], poses: [Pose<Self>; 2]) -> Answer<bool> = query::separation::intersect;
    fn project(shape: &Shape<Self>, pose: Pose<Self>, point: Self::Vector, cutoff: f64) -> Option<ShapeHit<Self>>
        = query::point::project;
    fn contains(shape: &Shape<Self>, pose: Pose<Self>, point: Self::Vector) -> bool = query::point::contains;
    fn cast_ray(shape: &Shape<Self>, pose: Pose<Self>, ray: Ray<Self>, limit: Self::Scalar, hollow: bool)
        -> Option<ShapeHit<Self>> = query::ray::cast_ray;
    fn sweep(shapes: [&Shape<Self>; 2], motions: [&Motion<'_, Self>; 2], options: SweepOptions<Self>)
        -> Answer<Sweep<Impact<Self>, Self::Scalar>> = query::sweep::sweep_shapes;
    fn separate_supports(sets: [&dyn Support<Self::Vector>; 2], with_depth: bool) -> Answer<Option<Separation<Self>>>
        = query::support::separate_supports;
    fn cast_supports(sets: [&dyn Support<Self::Vector>; 2], travel: Self::Vector)
        -> Answer<Sweep<Impact<Self>, Self::Scalar>> = query::support::cast_supports;
    fn find_manifolds(buffer: &mut Manifolds<Self>, shapes: [&Shape<Self>; 2], poses: [&Pose<Self>; 2], margin: Self::Scalar)
        -> Answer<()> = Manifolds::fill;

    fn search_ray(colliders: &Colliders<Self>, ray: Ray<Self>, hollow: bool, filter: &Filter<'_>, all: Option<&mut Vec<Hit<Self>>>)
        -> Option<Hit<Self>> = search::ray;
    fn search_point(colliders: &Colliders<Self>, point: Self::Vector, cutoff: Self::Scalar, filter: &Filter<'_>)
        -> Answer<Option<Hit<Self>>> = search::point;
    fn search_near(probing: Probing<'_, Self>, pose: Pose<Self>, cutoff: f64, visit: &mut dyn FnMut(Nearby<Self>) -> f64)
        -> Answer<()> = search::near;
    fn search_within(probing: Probing<'_, Self>, pose: Pose<Self>, margin: f64, visit: &mut dyn FnMut(Candidate) -> bool)
        -> Answer<bool> = search::within;
    fn search_motion(probing: Probing<'_, Self>, motion: &Motion<'_, Self>, options: SweepOptions<Self>, earliest: &mut Earliest<Obstacle<Self>>)
        -> Answer<()> = search::motion;
    fn search_pairs(colliders: &Colliders<Self>, margin: Self::Scalar, filter: &Filter<'_>, pairs: &mut Vec<NearPair<Self>>)
        -> Answer<()> = search::pairs;
    fn place(colliders: &mut Colliders<Self>, index: u32, pose: Pose<Self>) -> () = Colliders::place;

    fn collide_batch(batch: &mut Batch<Self>, colliders: &Colliders<Self>) -> () = Batch::collide_all;
    fn protrusion(colliders: &Colliders<Self>, index: u32, point: Self::Vector, direction: Self::Vector) -> Self::Scalar
        = scene::world::protrusion;
    fn time_of_impact(shapes: [&Shape<Self>; 2], flights: &[Flight<Self>; 2], distances: [Self::Scalar; 2]) -> Option<Self::Scalar>
        = flight::time_of_impact;
}
