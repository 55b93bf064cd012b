//! Every pair of kinds, in random, aligned and touching poses, at sizes from a millimeter to a kilometer.
//!
//! `CAROM_CASES` sets how many cases each space gets.

use crate::kinds::*;
use crate::samples::Dice;
use carom_narrow::{Motion, QueryError, Separation, Sweep, SweepOptions, manifolds, overlaps, separation, sweep_with};
use carom_shapes::{Ray, Support};

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !{ $condition } {
            return Err(format!($($message)*));
        }
    };
}

type Outcome = Result<(), String>;

struct Case<S: Any> {
    shapes: [Shape<S>; 2],
    poses: [Pose<S>; 2],
    kinds: [u32; 2],
    sizes: [f32; 2],
    /// What rounding may do to a length.
    rounding: f64,
    dice: Dice,
}

impl<S: Any> Case<S> {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let kinds = [seed as u32 % KINDS, seed as u32 / KINDS % KINDS];
        let mut size = || (1 << dice.below(21)) as f32 / 1024.0;
        let (first, second) = (size(), size());
        let sizes = if dice.below(3) == 0 { [first, second] } else { [first; 2] };
        let even = dice.below(3) == 0;
        let shapes = [0, 1].map(|side| shape::<S>(kinds[side], sizes[side], even, &mut dice));
        let (larger, touches) = (sizes[0].at_least(sizes[1]), dice.below(3) == 0);
        let poses = [0, 1].map(|_| {
            let (place, mut angles) = (dice.within(1.2), dice.within(2.0));
            if even {
                angles = [0.0; 3];
                angles[dice.below(3) as usize] = dice.below(3) as f32 * std::f32::consts::FRAC_PI_2;
            }
            Pose::new(
                S::point(place.map(|x| larger * if even { (x * 2.0) as i32 as f32 / 2.0 } else { x })),
                S::turned(angles),
            )
        });
        let mut case = Self { shapes, poses, kinds, sizes, rounding: 32.0 * S::EPSILON * f64::from(larger), dice };
        if let Some(gap) = case.separation(case.poses).ok().filter(|_| touches) {
            case.poses[1].position -= gap.normal * gap.distance;
        }
        case
    }

    fn separation(&self, [a, b]: [Pose<S>; 2]) -> Result<Separation<S>, QueryError> {
        separation(&self.shapes[0], a, &self.shapes[1], b)
    }

    /// Minus infinity for half-spaces that cross.
    fn distance(&self, poses: [Pose<S>; 2]) -> f64 {
        self.separation(poses).map_or(-f64::INFINITY, |gap| gap.distance.to_f64())
    }

    fn is_convex(&self) -> bool {
        self.kinds.iter().all(|&kind| kind < CONVEX_KINDS)
    }

    fn larger(&self) -> f32 {
        self.sizes[0].at_least(self.sizes[1])
    }

    fn check_separation(&mut self, seed: u64) -> Outcome {
        let ([a, b], [pose_a, pose_b], rounding) = (&self.shapes, self.poses, self.rounding);
        let Ok(gap) = self.separation(self.poses) else {
            ensure!(self.kinds == [14; 2] && overlaps(a, pose_a, b, pose_b) == Ok(true), "no separation");
            return Ok(());
        };
        let (distance, slack) = (gap.distance.to_f64(), rounding + gap.uncertainty.to_f64());
        ensure!([gap.normal, gap.point_a, gap.point_b].all_finite() && distance.is_finite(), "not finite: {gap:?}");
        ensure!((gap.normal.length().to_f64() - 1.0).abs() < 1e-6, "no unit normal: {gap:?}");
        ensure!(gap.uncertainty.to_f64() <= 3e-3 * f64::from(self.larger()), "uncertain: {gap:?}");
        let miss = (gap.point_a + gap.normal * gap.distance - gap.point_b).length().to_f64();
        ensure!(miss <= rounding, "the points are {miss} off the normal: {gap:?}");
        for (side, point) in [gap.point_a, gap.point_b].into_iter().enumerate() {
            let off = self.shapes[side].nearest_point(self.poses[side], point).unwrap().distance.to_f64();
            ensure!(off <= slack, "point {side} is {off} off its shape: {gap:?}");
        }
        let touches = overlaps(a, pose_a, b, pose_b).unwrap();
        ensure!(touches == (distance <= 0.0) || distance.abs() <= rounding, "overlaps is {touches}: {gap:?}");

        // The depth in a solid mesh jumps where the middle of a piece crosses its surface.
        let has_solid = self.kinds.contains(&16) || self.kinds.contains(&20);
        let agrees =
            |other: f64| (other - distance).abs() <= 2.0 * slack || has_solid && other.at_least(distance) <= slack;
        let flipped = separation(b, pose_b, a, pose_a).unwrap();
        ensure!(agrees(flipped.distance.to_f64()), "not symmetric: {gap:?} and {flipped:?}");
        let common = Pose::new(S::point(self.dice.within(self.larger())), S::turned(self.dice.within(2.0)));
        let moved = self.distance([common * pose_a, common * pose_b]);
        ensure!(agrees(moved) || self.kinds == [14; 2], "{moved} after a common motion: {gap:?}");
        let double = Case::<S::Twin>::new(seed).distance(self.poses.map(convert));
        ensure!(agrees(double) || self.kinds == [14; 2], "{double} in double precision: {gap:?}");

        if self.is_convex() {
            let parted =
                self.distance([pose_a, Pose { position: pose_b.position - gap.normal * gap.distance, ..pose_b }]);
            ensure!(parted.abs() <= slack, "{parted} after the least move: {gap:?}");
        }
        // No direction leaves more room than the distance, and the normal leaves just that.
        if let (Some(a), Some(b)) = (a.as_convex(), b.as_convex()) {
            let room = |normal: S::Vector| {
                let on_a = pose_a.transform_point(a.support(pose_a.rotation.inverse() * normal));
                (pose_b.transform_point(b.support(pose_b.rotation.inverse() * -normal)) - on_a).dot(normal).to_f64()
            };
            ensure!((room(gap.normal) - distance).abs() <= slack, "{} along the normal: {gap:?}", room(gap.normal));
            for spread in [100.0, 1.0, 0.1, 0.01].repeat(6) {
                let other = (gap.normal + S::point(self.dice.within(spread))).normalize_or(gap.normal);
                ensure!(room(other) <= distance + slack, "{} along {other:?}: {gap:?}", room(other));
            }
        }
        Ok(())
    }

    fn check_manifolds(&mut self) -> Outcome {
        let ([a, b], [pose_a, pose_b]) = (&self.shapes, self.poses);
        let (distance, smaller) = (self.distance(self.poses), self.sizes[0].at_most(self.sizes[1]));
        let margin = S::number(smaller * 0.05);
        let Ok(found) = manifolds(a, pose_a, b, pose_b, margin) else {
            ensure!(distance == -f64::INFINITY, "no manifolds at {distance}");
            return Ok(());
        };
        // The kernels for lanes work in the shapes' own precision, and count gaps this near each other as equal.
        let slack = 4.0 * self.rounding + f64::from(smaller) * 2e-3;
        ensure!(!found.is_empty() || distance > margin.to_f64() - slack, "no manifold at {distance}");
        ensure!(found.is_empty() || distance < 2.0 * margin.to_f64() + slack, "{found:?} at {distance}");
        for manifold in &found {
            ensure!((manifold.normal.length().to_f64() - 1.0).abs() < 1e-3, "no unit normal: {manifold:?}");
            ensure!(
                manifold.points().iter().all(|point| point.position.all_finite() && point.gap.all_finite()),
                "{manifold:?}"
            );
            if self.is_convex()
                && distance.abs() < 0.02 * f64::from(smaller)
                && self.rounding < 1e-3 * f64::from(smaller)
            {
                let deepest =
                    manifold.points().iter().map(|point| point.gap.to_f64()).fold(f64::INFINITY, Scalar::at_most);
                ensure!((deepest - distance).abs() <= slack + distance.at_least(0.0), "{distance}, but {manifold:?}");
            }
        }
        Ok(())
    }

    fn check_sweep(&mut self) -> Outcome {
        let (larger, style) = (self.larger(), self.dice.below(4));
        let margin = [0.0, 0.0, 0.1 * self.sizes[0]][self.dice.below(3) as usize];
        let back = S::point(self.dice.within(3.0 * larger));
        let starts = [self.poses[0], Pose { position: self.poses[1].position + back, ..self.poses[1] }];
        // Half of the motions end where the case is, which may be exactly touching.
        let travels = [
            S::point(self.dice.within(if style == 3 { larger } else { 0.0 })),
            -back * Scalar::of([1.0, 2.0][self.dice.below(2) as usize]),
        ];
        let turns = [
            self.dice.within(if style == 3 { 2.0 } else { 0.0 }),
            self.dice.within(if style >= 2 { 4.0 } else { 0.0 }),
        ];
        let [motion_a, motion_b] = [0, 1].map(|side| Motion::steady(starts[side], travels[side], S::spin(turns[side])));
        let at = |t: f32| {
            [0, 1].map(|side| {
                Pose::new(
                    starts[side].position + travels[side] * S::number(t),
                    S::turned(turns[side].map(|x| x * t)) * starts[side].rotation,
                )
            })
        };
        let options = SweepOptions::default().margin(S::number(margin));
        let outcome = sweep_with(&self.shapes[0], motion_a, &self.shapes[1], motion_b, options).unwrap();
        // The samples' fractions and turns are in single precision.
        let (margin, slack) = (f64::from(margin), 2e-5 * f64::from(larger));
        let clear = match outcome {
            Sweep::Clear => 1.0,
            Sweep::Undecided { .. } => return Err(format!("{outcome:?} in style {style}")),
            Sweep::Hit(impact) => {
                let (fraction, poses) = (impact.fraction.to_f64() as f32, at(impact.fraction.to_f64() as f32));
                let distance = self.distance(poses);
                ensure!(
                    impact.point.all_finite() && (impact.normal.length().to_f64() - 1.0).abs() < 1e-5,
                    "{impact:?}"
                );
                ensure!(
                    distance <= margin + slack || self.kinds == [14; 2],
                    "{distance} apart at {impact:?} in style {style}"
                );
                let off = self.shapes[0].nearest_point(poses[0], impact.point).unwrap().distance.to_f64();
                ensure!(off <= slack || fraction == 0.0, "the point is {off} off: {impact:?} in style {style}");
                fraction
            }
        };
        for t in (0..=24).map(|step| clear * step as f32 / 24.0).filter(|_| clear > 0.0) {
            let distance = self.distance(at(t));
            ensure!(distance >= margin - slack, "{distance} at {t}, but {outcome:?} in style {style}");
        }
        Ok(())
    }

    fn check_ray(&mut self) -> Outcome {
        let (shape, pose, size) = (&self.shapes[0], self.poses[0], self.sizes[0]);
        let [from, mut to] = [2.5, 0.7].map(|reach| S::point(self.dice.within(reach * size)));
        if self.dice.below(3) == 0 {
            to = from.scale(S::point([0.0, 1.0, 1.0]));
        }
        let Ok(ray) = Ray::<S>::new(pose.transform_point(from), pose.rotation * (to - from)) else { return Ok(()) };
        let ray = ray.with_max_distance(S::number(8.0 * size)).unwrap();
        let depth = |t: f64| shape.nearest_boundary_point(pose, ray.point_at(Scalar::of(t))).unwrap().distance.to_f64();
        let (hit, length) = (shape.cast_ray(pose, ray).unwrap(), ray.max_distance().to_f64());
        let clear = hit.map_or(length, |hit| hit.distance.to_f64());
        let slack = self.rounding + clear * 8.0 * S::EPSILON;
        ensure!(hit.is_none() || depth(clear) <= slack, "{} off the shape: {hit:?} of {ray:?}", depth(clear));
        // A point cannot cross the boundary in a step that is shorter than its distance.
        let mut t = 0.0;
        for _ in 0..40 {
            ensure!(t >= clear - slack || depth(t) >= -slack, "inside at {t}: {hit:?} of {ray:?}");
            t += depth(t).at_least(length * 1e-3);
        }
        let Some(exit) = shape.cast_ray_hollow(pose, ray).unwrap().filter(|_| self.kinds[0] != 20) else {
            return Ok(());
        };
        let off = depth(exit.distance.to_f64());
        ensure!(
            off.abs() <= slack + exit.distance.to_f64() * 8.0 * S::EPSILON,
            "{off} off the boundary: {exit:?} of {ray:?}"
        );
        ensure!(clear == 0.0 || Some(exit) == hit, "from outside, {exit:?} and {hit:?}");
        Ok(())
    }
}

fn every_pair<S: Any>() {
    let count = std::env::var("CAROM_CASES").map_or(u64::from(4 * KINDS * KINDS), |count| count.parse().unwrap());
    let mut failures = Vec::new();
    for seed in 0..count {
        let mut case = Case::<S>::new(seed);
        let outcomes = [case.check_separation(seed), case.check_manifolds(), case.check_sweep(), case.check_ray()];
        for message in outcomes.into_iter().filter_map(Result::err) {
            failures.push(format!("seed {seed}, kinds {:?}, sizes {:?}: {message}", case.kinds, case.sizes));
        }
    }
    assert!(
        failures.is_empty(),
        "{} failures, first:\n{}",
        failures.len(),
        failures[..failures.len().min(200)].join("\n")
    );
}

#[test]
fn in_2d_single() {
    every_pair::<D2<f32>>();
}

#[test]
fn in_3d_single() {
    every_pair::<D3<f32>>();
}

#[test]
fn in_2d_double() {
    every_pair::<D2<f64>>();
}

#[test]
fn in_3d_double() {
    every_pair::<D3<f64>>();
}
