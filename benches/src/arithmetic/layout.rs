//! The suite `layout`: six kernels over arrays of structures and over structures of arrays.
//!
//! | Engine | What it loops over |
//! |---|---|
//! | `aos`, `glam` | A slice of 12-byte vectors, which the compiler is free to vectorize |
//! | `aos-simd`, `glam-simd` | A slice of 16-byte vectors, each in one register |
//! | `soa` | A `Batch` |
//! | `soa-convert` | A slice that is copied into a `Batch`, with the results copied back out |
//!
//! No loop allocates.

use anyhow::Result;
use carom_shapes::d3::*;

use super::values::{Samples, Value, numbers, samples};
use super::{Entrant, Suite, Task};
use crate::Options;
use crate::report::{Comparison, Report};

pub const ENGINES: [&str; 6] = ["aos", "aos-simd", "glam", "glam-simd", "soa", "soa-convert"];

/// A list of vectors takes 12 kB, 200 kB and 13 MB: for the first cache, the second, and neither.
const SIZES: [usize; 3] = [1 << 10, 1 << 14, 1 << 20];

const SUITE: Suite = Suite {
    name: "layout",
    operation: "item",
    engines: &ENGINES,
    comparisons: &[
        Comparison {
            heading: "aos / soa",
            is_ours: |engine| engine == "soa",
            is_rival: |engine| engine == "aos",
            is_partial: false,
        },
        Comparison {
            heading: "faster glam / soa",
            is_ours: |engine| engine == "soa",
            is_rival: |engine| engine.starts_with("glam"),
            is_partial: true,
        },
    ],
};

pub fn run(options: &Options) -> Result<Report> {
    let tasks = tasks();
    // A kernel's name alone stands for all its sizes.
    let with_sizes = |wanted: &String| {
        let sized = SIZES.map(|size| format!("{wanted}/{size}"));
        if tasks.iter().any(|task| task.name == sized[0]) { sized.into() } else { vec![wanted.clone()] }
    };
    SUITE.run(&tasks, &options.cases.iter().flat_map(with_sizes).collect::<Vec<_>>(), options)
}

pub(super) fn tasks() -> Vec<Task> {
    let kernels = [
        ("normalize", normalize as fn(_) -> _),
        ("dot", dot),
        ("cross", cross),
        ("transform", transform),
        ("distance", distance),
        ("overlap", overlap),
    ];
    let of_size = |items| kernels.map(|(kernel, entrants)| Task { name: format!("{kernel}/{items}"), items, entrants });
    SIZES.into_iter().flat_map(of_size).collect()
}

fn normalize(count: usize) -> Vec<Entrant> {
    let mut entrants = vec![
        each("aos", count, Vec3::normalize),
        each("aos-simd", count, Vec3A::normalize),
        each("glam", count, glam::Vec3::normalize),
        each("glam-simd", count, glam::Vec3A::normalize),
    ];
    entrants.extend(each_in_lanes(count, Vec3Lanes::normalize));
    entrants
}

macro_rules! of_two_vectors {
    ($($product:ident),*) => {$(
        fn $product(count: usize) -> Vec<Entrant> {
            let mut entrants = vec![
                pairs("aos", count, Vec3::$product),
                pairs("aos-simd", count, Vec3A::$product),
                pairs("glam", count, glam::Vec3::$product),
                pairs("glam-simd", count, glam::Vec3A::$product),
            ];
            entrants.extend(pairs_in_lanes(count, Vec3Lanes::$product));
            entrants
        }
    )*};
}
of_two_vectors!(dot, cross);

/// Points through one affine matrix.
fn transform(count: usize) -> Vec<Entrant> {
    let (plain, aligned, glams) = (Mat4::sample(0), Mat4A::sample(0), glam::Mat4::sample(0));
    let lanes = carom_math::Mat4::<Lanes>::splat(plain);
    let mut entrants = vec![
        each("aos", count, move |point| plain.transform_point(point)),
        each("aos-simd", count, move |point| aligned.transform_point(point)),
        each("glam", count, move |point| glams.transform_point3(point)),
        each("glam-simd", count, move |point| glams.transform_point3a(point)),
    ];
    entrants.extend(each_in_lanes(count, move |point| lanes.transform_point(point)));
    entrants
}

/// The distances of points from one segment.
fn distance(count: usize) -> Vec<Entrant> {
    let segment = Segment::new(Vec3::sample(1), Vec3::sample(3));
    let (start, along, lanes) = (Vec3A::sample(1), Vec3A::sample(3) - Vec3A::sample(1), SegmentLanes::splat(segment));
    let in_a_register = move |point: Vec3A| {
        let t = (point - start).projection_factor(along).saturate();
        (along * t).distance(point - start)
    };
    let mut entrants =
        vec![each("aos", count, move |point: Vec3| segment.distance(point)), each("aos-simd", count, in_a_register)];
    entrants.extend(each_in_lanes(count, move |point: Vec3Lanes| lanes.distance(point)));
    entrants
}

/// How many boxes overlap one other, which about one in seven does.
fn overlap(count: usize) -> Vec<Entrant> {
    let about =
        |center: Vec3| Aabb::new(center - Vec3::filled(0.26), center + Vec3::filled(0.26)).expect("it is finite");
    let (boxes, query): (Vec<_>, _) =
        (samples(0, count).iter().copied().map(about).collect(), about(Vec3::sample(1) * 0.1));
    let corners = |aabb: &Aabb| (Vec3A::from(aabb.min()), Vec3A::from(aabb.max()));
    let ((low, high), lanes) = (corners(&query), AabbLanes::splat(query));
    let overlaps = move |(min, max): &&(Vec3A, Vec3A)| min.all_less_or_equal(high) & low.all_less_or_equal(*max);
    vec![
        counting("aos", boxes.clone(), move |boxes| boxes.iter().filter(|aabb| aabb.overlaps(query)).count()),
        counting("aos-simd", Vec::from_iter(boxes.iter().map(corners)), move |boxes| {
            boxes.iter().filter(overlaps).count()
        }),
        counting("soa", AabbBatch::from_slice(&boxes), move |batch| batch.count_where(|aabb| aabb.overlaps(lanes))),
        counting("soa-convert", (boxes, AabbBatch::new()), move |(boxes, batch)| {
            batch.copy_from(boxes);
            batch.count_where(|aabb| aabb.overlaps(lanes))
        }),
    ]
}

fn counting<Input: 'static>(
    engine: &'static str,
    input: Input,
    count: impl Fn(&mut Input) -> usize + 'static,
) -> Entrant {
    Entrant::new(engine, (input, 0), move |(input, total)| *total = count(input), |(_, total)| vec![*total as f32])
}

// Each pass copies its kernel, whose constants the compiler then knows that no store can change.

fn each<V: Value, R: Value>(engine: &'static str, count: usize, kernel: impl Fn(V) -> R + Copy + 'static) -> Entrant {
    let pass = move |(inputs, results): &mut (Samples<V>, Samples<R>)| {
        let kernel = kernel;
        for (result, &input) in results.iter_mut().zip(inputs.iter()) {
            *result = kernel(input);
        }
    };
    Entrant::new(engine, (samples(0, count), samples(0, count)), pass, |(_, results)| numbers(results))
}

fn pairs<V: Value, R: Value>(engine: &'static str, count: usize, kernel: impl Fn(V, V) -> R + 'static) -> Entrant {
    let pass = move |([a, b], results): &mut ([Samples<V>; 2], Samples<R>)| {
        for (result, (&a, &b)) in results.iter_mut().zip(a.iter().zip(b.iter())) {
            *result = kernel(a, b);
        }
    };
    let lists = [0, 1].map(|list| samples(list, count));
    Entrant::new(engine, (lists, samples(0, count)), pass, |(_, results)| numbers(results))
}

trait Wide: carom_math::Packed<Scalar = Lanes, Single: Value> {}
impl<R: carom_math::Packed<Scalar = Lanes, Single: Value>> Wide for R {}

fn each_in_lanes<R: Wide>(count: usize, kernel: impl Fn(Vec3Lanes) -> R + Copy + 'static) -> [Entrant; 2] {
    in_lanes(count, move |[points], results| points.map_into(results, kernel))
}

fn pairs_in_lanes<R: Wide>(count: usize, kernel: impl Fn(Vec3Lanes, Vec3Lanes) -> R + Copy + 'static) -> [Entrant; 2] {
    in_lanes(count, move |[a, b], results| a.zip_map_into(b, results, kernel).expect("they are equally long"))
}

/// The engines `soa` and `soa-convert`, on `N` lists of vectors.
fn in_lanes<const N: usize, R: Wide>(
    count: usize,
    pass: impl Fn(&[Vec3Batch; N], &mut Batch<R>) + Copy + 'static,
) -> [Entrant; 2] {
    let lists: [Samples<Vec3>; N] = std::array::from_fn(|list| samples(list, count));
    let state = (lists.each_ref().map(|list| Batch::from_slice(list)), Batch::new());
    [
        Entrant::new(
            "soa",
            state.clone(),
            move |(batches, results)| pass(batches, results),
            |(_, results)| numbers(&results.to_vec()),
        ),
        Entrant::new(
            "soa-convert",
            (state, Vec::new()),
            move |((batches, results), plain)| {
                batches.iter_mut().zip(&lists).for_each(|(batch, list)| batch.copy_from(list));
                pass(batches, results);
                results.copy_to(plain);
            },
            |(_, plain)| numbers(plain),
        ),
    ]
}
