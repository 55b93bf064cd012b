//! The integrals over a shape from which its mass properties follow.

use super::MassProperties;
use crate::ShapeError;
use crate::space::{Point, from_point};
use carom_math::{Linear, Packed, Real, RealSpace, Scalar, Sym3, Symmetric};

/// The volume of a shape (its area, in 2D), its center, and `∫ r rᵀ dV` about that center.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moments {
    pub(crate) volume: f64,
    pub(crate) center: Point,
    pub(crate) spread: Sym3<f64>,
}

impl Moments {
    /// Of nothing.
    pub const ZERO: Self = Self { volume: 0.0, center: Point::ZERO, spread: bytemuck::zeroed() };

    /// Of a shape that is its own mirror image along every axis, from the means of x², y² and z² over it.
    pub fn symmetric(volume: f64, mean_squares: Point) -> Self {
        Self { volume, center: Point::ZERO, spread: Sym3::from_diagonal(mean_squares * volume) }
    }

    /// Of a sum of triangles or tetrahedra, each with its signed volume and its corners as seen from `origin`.
    /// A sum that is negative is taken to be inside out.
    ///
    /// Blow and Binstock, "How to find the inertia tensor (or other mass properties) of a 3D solid body represented
    /// by a triangle mesh", for any number of corners.
    pub fn of_simplices<const N: usize>(origin: Point, simplices: impl Iterator<Item = (f64, [Point; N])>) -> Self {
        let (mut volume, mut first, mut second) = (0.0, Point::ZERO, Self::ZERO.spread);
        for (part, corners) in simplices {
            let sum = corners.iter().fold(Point::ZERO, |sum, &corner| sum + corner);
            volume += part;
            first += sum * part;
            second += corners.iter().fold(outer(sum), |sum, &corner| sum + outer(corner)) * part;
        }
        if volume == 0.0 {
            return Self::ZERO;
        }
        let center = first / (N as f64 * volume);
        let spread = second * (1.0 / (N * (N + 1)) as f64) - outer(center) * volume;
        Self { volume: volume.abs(), center: origin + center, spread: spread * volume.signum() }
    }

    /// Of what a closed surface of triangles encloses. The nearer `origin` is to it, the fewer digits are lost.
    pub fn inside(origin: Point, triangles: impl Iterator<Item = [Point; 3]>) -> Self {
        let cone = |[a, b, c]: [Point; 3]| (a.dot(b.cross(c)) / 6.0, [Point::ZERO, a, b, c]);
        Self::of_simplices(origin, triangles.map(|corners| cone(corners.map(|corner| corner - origin))))
    }

    /// Of the region that triangles in the plane cover, if they do not overlap.
    pub fn covered(origin: Point, triangles: impl Iterator<Item = [Point; 3]>) -> Self {
        let tile = |[a, b, c]: [Point; 3]| ((b - a).cross(c - a).z.abs() / 2.0, [a, b, c]);
        Self::of_simplices(origin, triangles.map(|corners| tile(corners.map(|corner| corner - origin))))
    }

    /// The mass properties of the shape when it is filled evenly.
    pub fn weigh<S: RealSpace>(self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        let density = density.to_f64();
        if !(0.0..f64::INFINITY).contains(&density) {
            return Err(ShapeError::InvalidDensity { density });
        }
        let Sym3 { xx, yy, zz, xy, xz, yz } = self.spread * density;
        let tensor = [yy + zz, xx + zz, xx + yy, 0.0 - xy, 0.0 - xz, 0.0 - yz];
        // The plane turns about z alone.
        let (entries, diagonal) = if S::DIM == 2 { (&tensor[2..3], 1) } else { (&tensor[..], 3) };
        let mass = S::Scalar::of(self.volume * density);
        let inertia = S::Inertia::from_fields(|index| Scalar::of(entries[index]));

        let invertible = |&value: &S::Scalar| [value, S::Scalar::ONE / value].all_finite();
        let in_range = invertible(&mass) && inertia.fields()[..diagonal].iter().all(invertible);
        if density > 0.0 && self.volume > 0.0 && !in_range {
            return Err(ShapeError::MassOutOfRange { density });
        }
        Ok(MassProperties { mass, center: from_point::<S>(self.center), inertia })
    }
}

/// `r rᵀ`.
pub(crate) fn outer(r: Point) -> Sym3<f64> {
    Sym3::from_entries(|row, column| r[row] * r[column])
}
