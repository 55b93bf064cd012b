//! What a motion planner asks of collision detection: an arm of six links among 200 obstacles, in double precision.
//! Every kind of answer is checked against brute force.
//!
//! `cargo run --release -p carom-narrow --example planner`

use carom_narrow::f64::d3::*;
use std::array::from_fn;
use std::f64::consts::{PI, TAU};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The angle of each joint.
type Angles = [f64; 6];

/// How many poses are tested. There are ten times as many to search for neighbors, and a tenth as many motions.
const POSES: usize = if cfg!(test) { 300 } else { 10_000 };

const LENGTHS: [f64; 6] = [0.3, 0.45, 0.4, 0.2, 0.15, 0.1];
const AXES: [Vec3; 6] = [Vec3::Y, Vec3::Z, Vec3::Z, Vec3::Y, Vec3::Z, Vec3::X];
const RADIUS: f64 = 0.04;

/// The arm keeps this far from everything.
const MARGIN: f64 = 0.01;

/// An optimizer is told of all that is this near.
const NEAR: f64 = 0.15;

/// The key of the floor, which the first link stands on.
const FLOOR: u64 = 0;

fn main() -> Fallible {
    let random = &mut Random(1);
    let cell = Cell::new(random)?;

    let (mut free, mut pairs) = (Vec::new(), 0);
    for angles in (0..POSES).map(|_| random.angles()) {
        let (collides, near) = cell.test_pose(angles)?;
        free.extend((!collides).then_some(angles));
        pairs += near;
    }
    println!("{} of {POSES} poses are free, and {pairs} pairs are within {NEAR} m", free.len());

    // A joint counts by how much of the arm it swings, and turns freely.
    let metric = Metric::default().weights(from_fn(reach)).wraps(from_fn(|_| Some(-PI..PI)));
    let (mut tree, known) = (KdTree::new(metric)?, Vec::from_iter((0..10 * POSES).map(|_| random.angles())));
    known.iter().enumerate().try_for_each(|(key, &angles)| tree.insert(key, angles))?;

    let (motions, mut clear) = (free.len().min(POSES / 10), 0);
    for &from in &free[..motions] {
        let neighbor = tree.nearest(from)?.ok_or("the tree is empty")?;
        let square =
            |to: &Angles| (0..6).map(|joint| turns(from, *to)[joint] * reach(joint)).map(|x| x * x).sum::<f64>();
        assert!(known.iter().all(|other| square(other) >= square(&known[neighbor.key])));
        clear += usize::from(cell.test_motion(from, known[neighbor.key])?);
    }
    println!("{clear} of {motions} motions to the nearest of {} other poses are proven clear", known.len());
    assert!(0 < clear && clear < motions && free.len() < POSES, "both outcomes were checked");
    Ok(())
}

/// The arm and what stands around it.
struct Cell {
    links: Vec<Shape>,
    scene: Scene,
}

fn may_not_touch(candidate: Candidate) -> bool {
    is_watched(candidate.probe, candidate.user_data)
}

fn is_watched(link: usize, key: u64) -> bool {
    (link, key) != (0, FLOOR)
}

impl Cell {
    fn new(random: &mut Random) -> Fallible<Self> {
        let kinds =
            [torus(0.12, 0.02)?, Shape::cuboid([0.12, 0.004, 0.1])?, Shape::cylinder(0.12, 0.03)?, Shape::ball(0.06)?];
        let mut scene = Scene::default();
        scene.add(Shape::half_space(Vec3::Y)?, Pose::IDENTITY, FLOOR)?;
        for (key, shape) in (1..=200).zip(kinds.iter().cycle()) {
            let place = Vec3::new(random.between(0.5, 1.9), random.between(0.1, 1.9), 0.0);
            let place = Quat::from_axis_angle(Vec3::Y, random.between(-PI, PI)) * place;
            let tilt = Quat::from_axis_angle(place.normalize(), random.between(-PI, PI));
            scene.add(shape.clone(), Pose::new(place, tilt), key)?;
        }
        let links = LENGTHS.iter().map(|length| Shape::capsule(length / 2.0, RADIUS)).collect::<Result<_, _>>()?;
        Ok(Self { links, scene })
    }

    /// Whether the arm collides, and how many pairs of a link and an obstacle are near.
    fn test_pose(&self, angles: Angles) -> Fallible<(bool, usize)> {
        let (arm, filter, mut near) = (self.arm(angles), Filter::default().accept(&may_not_touch), Vec::new());
        let collides = self.scene.collides(&arm, MARGIN, filter)?;
        let clearance = self.scene.clearance(&arm, f64::INFINITY, filter)?.ok_or("the scene is empty")?;
        self.scene.nearby(&arm, NEAR, filter, &mut near)?;

        let mut all = self.brute_force(angles)?;
        let (distance, nearest) = (clearance.separation.distance, (clearance.probe, clearance.user_data));
        assert!(
            all.iter().all(|&(pair, other)| other > distance - 1e-9 && (pair != nearest || other < distance + 1e-9))
        );
        assert_eq!(collides, distance <= MARGIN);
        all.retain(|&(_, distance)| distance <= NEAR);
        assert!(near.iter().map(|it| (it.probe, it.user_data)).eq(all.iter().map(|&(pair, _)| pair)));
        assert!(near.iter().zip(&all).all(|(it, (_, distance))| (it.separation.distance - distance).abs() < 1e-9));
        Ok((collides, near.len()))
    }

    /// Whether the arm can turn each joint at a steady rate from one pose to the other.
    fn test_motion(&self, from: Angles, to: Angles) -> Fallible<bool> {
        let (turns, filter) = (turns(from, to), Filter::default().accept(&may_not_touch));
        let at = move |fraction: f64| from_fn(|joint| from[joint] + turns[joint] * fraction);
        let paths: [_; 6] = from_fn(|link| move |fraction| poses(at(fraction))[link]);
        // No point of a link moves faster than each joint before it swings the link's far end.
        let lever = |joint: usize, link: usize| reach(joint) - reach(link + 1) + RADIUS;
        let speed = |link: usize| (0..=link).map(|joint| turns[joint].abs() * lever(joint, link)).sum();
        let arm = (0..6).map(|link| (Motion::path(&paths[link], speed(link)), &self.links[link]));
        let outcome = self.scene.sweep(arm, SweepOptions::default().margin(MARGIN), filter)?;

        let end = match outcome {
            Sweep::Clear => 1.0,
            Sweep::Undecided { fraction, .. } => fraction,
            Sweep::Hit(Obstacle { impact, probe, user_data, .. }) => {
                let touches =
                    |&(pair, distance): &(_, f64)| pair == (probe, user_data) && (distance - MARGIN).abs() < 1e-4;
                assert!(self.brute_force(at(impact.fraction))?.iter().any(touches));
                impact.fraction
            }
        };
        for sample in 0..=500 {
            assert!(!self.scene.collides(self.arm(at(end * f64::from(sample) / 500.0)), MARGIN - 1e-9, filter)?);
        }
        Ok(outcome == Sweep::Clear)
    }

    fn arm(&self, angles: Angles) -> Vec<(Pose, &Shape)> {
        poses(angles).into_iter().zip(&self.links).collect()
    }

    /// The distance of every link from every obstacle.
    fn brute_force(&self, angles: Angles) -> Fallible<Vec<((usize, u64), f64)>> {
        let mut all = Vec::new();
        for (link, (pose, shape)) in self.arm(angles).into_iter().enumerate() {
            for id in self.scene.colliders() {
                let gap = separation(shape, pose, self.scene.shape(id)?, self.scene.pose(id)?)?;
                all.push(((link, self.scene.user_data(id)?), gap.distance));
            }
        }
        all.retain(|&((link, key), _)| is_watched(link, key));
        Ok(all)
    }
}

/// A ring of 16 capsules about z, which holds the torus of these radii.
fn torus(major: f64, minor: f64) -> Result<Shape, ShapeError> {
    let corner = Quat::from_axis_angle(Vec3::Z, PI / 16.0) * Vec3::X * major;
    let side = Shape::capsule(corner.y, minor + major - corner.x)?;
    let turns = (0..16).map(|side| Quat::from_axis_angle(Vec3::Z, TAU * f64::from(side) / 16.0));
    Shape::compound(turns.map(|turn| (Pose::new(turn * Vec3::X * corner.x, turn), &side)))
}

/// Where the middle of each link is.
fn poses(angles: Angles) -> [Pose; 6] {
    let mut joint = Pose::IDENTITY;
    from_fn(|link| {
        let half = Pose::from(Vec3::Y * (LENGTHS[link] / 2.0));
        let middle = joint * Pose::new(Vec3::ZERO, Quat::from_axis_angle(AXES[link], angles[link])) * half;
        joint = middle * half;
        middle
    })
}

/// The length of the arm from a joint on.
fn reach(joint: usize) -> f64 {
    LENGTHS[joint..].iter().sum()
}

/// The shorter way around for each joint.
fn turns(from: Angles, to: Angles) -> Angles {
    from_fn(|joint| (to[joint] - from[joint] + PI).rem_euclid(TAU) - PI)
}

/// A linear congruential generator with Knuth's constants.
struct Random(u64);

impl Random {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn angles(&mut self) -> Angles {
        from_fn(|_| self.between(-PI, PI))
    }
}
