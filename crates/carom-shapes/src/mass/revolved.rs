//! The moments of the hull of two discs or balls, grown by a radius. They are summed over slices along y.

use super::Moments;
use crate::farthest::Taper;
use crate::space::Point;
use carom_math::{Real, Scalar, Sym3, Symmetric, Vec2};
use core::f64::consts::{FRAC_PI_2, PI};

/// Gauss and Legendre's places in `[-1, 1]`, and their weights. They sum a polynomial of degree 9 exactly.
const QUADRATURE: [(f64, f64); 5] = [
    (-0.906_179_845_938_664, 0.236_926_885_056_189_1),
    (-0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
    (0.0, 128.0 / 225.0),
    (0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
    (0.906_179_845_938_664, 0.236_926_885_056_189_1),
];

/// An arc is summed in this many parts, which leaves an error near that of rounding.
const PARTS: u32 = 12;

impl Moments {
    /// Of the hull of two discs, grown by `radius`.
    pub fn of_discs(dimensions: usize, taper: Taper<f64>, radius: f64) -> Self {
        let circles = [0, 1].map(|end| (Vec2::new(taper.radii[end], taper.height(end)), radius));
        revolve(dimensions, circles, f64::angle_of(1.0, taper.slope()))
    }

    /// Of the hull of two balls, grown by `radius`.
    pub fn of_balls(dimensions: usize, taper: Taper<f64>, radius: f64) -> Self {
        let circles = [0, 1].map(|end| (Vec2::new(0.0, taper.height(end)), taper.radii[end] + radius));
        revolve(dimensions, circles, f64::angle_of(Scalar::sqrt(1.0 - taper.slope() * taper.slope()), taper.slope()))
    }
}

/// The profile runs up the lower circle, along the tangent whose normal has the angle `slant`, and over the upper one.
fn revolve(dimensions: usize, circles: [(Vec2<f64>, f64); 2], slant: f64) -> Moments {
    let (mut volume, mut first, mut along, mut across) = (0.0, 0.0, 0.0, 0.0);
    let mut add_slice = |Vec2 { x: radius, y }: Vec2<f64>, thickness: f64| {
        let slice = thickness * if dimensions == 2 { 2.0 * radius } else { PI * radius * radius };
        (volume, first, along) = (volume + slice, first + slice * y, along + slice * y * y);
        across += slice * radius * radius / (dimensions + 1) as f64;
    };
    let on_circle = |end: usize, angle: f64| {
        let (sine, cosine) = angle.sine_cosine();
        (circles[end].0 + Vec2::new(cosine, sine) * circles[end].1, cosine * circles[end].1)
    };
    let ((low, _), (high, _)) = (on_circle(0, slant), on_circle(1, slant));
    for (place, weight) in QUADRATURE.map(|(place, weight)| (0.5 + 0.5 * place, 0.5 * weight)) {
        add_slice(low + (high - low) * place, (high.y - low.y) * weight);
        for (end, from, to) in [(0, -FRAC_PI_2, slant), (1, slant, FRAC_PI_2)] {
            let step = (to - from) / f64::from(PARTS);
            for part in (0..PARTS).filter(|_| circles[end].1 > 0.0) {
                let (point, climb) = on_circle(end, from + step * (f64::from(part) + place));
                add_slice(point, climb * step * weight);
            }
        }
    }
    // Rounding must not move the center of a shape whose ends are alike.
    let y = if circles[0].1 == circles[1].1 && circles[0].0.x == circles[1].0.x { 0.0 } else { first / volume };
    let spread = Sym3::from_diagonal(Point::new(across, along - volume * y * y, across));
    Moments { volume, center: Point::new(0.0, y, 0.0), spread }
}
