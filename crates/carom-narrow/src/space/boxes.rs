//! The axes across an edge of each of two cuboids. Their edges run in three directions each, so nine axes are all, and
//! every gap follows from the entries of the rotation between them (Gottschalk and others, "OBBTree").

use crate::convex::Frame;
use carom_math::internal::{of, repeat};
use carom_math::{D3, Linear, Real, Scalar, Vec3, Vector};
use core::hint::select_unpredictable;

/// Edges within the root of this sine of parallel give no axis that is worth its rounding.
const PARALLEL: f64 = 1e-6;

/// The edges whose axis separates cuboids with these half extents most, if by more than `floor`.
#[inline(always)]
pub(super) fn best_edges<T: Real>([a, b]: [Vec3<T>; 2], b_in_a: &Frame<D3<T>>, floor: T) -> Option<[u32; 2]> {
    let (axes, offset) = (b_in_a.axes.columns, b_in_a.origin);
    let sizes = [axes[0].abs(), axes[1].abs(), axes[2].abs()];
    // Gaps are compared by their squares, with their signs.
    let (mut best, mut best_score) = (None, floor * floor.abs());
    repeat(
        3,
        #[inline(always)]
        |j| {
            let (j1, j2) = ((j + 1) % 3, (j + 2) % 3);
            let (apart, reach_b) = (axes[j].cross(offset), sizes[j2] * b[j1] + sizes[j1] * b[j2]);
            for i in 0..3 {
                let (i1, i2) = ((i + 1) % 3, (i + 2) % 3);
                let gap = apart[i].abs() - (a[i1] * sizes[j][i2] + a[i2] * sizes[j][i1]) - reach_b[i];
                let square = axes[j][i1] * axes[j][i1] + axes[j][i2] * axes[j][i2];
                let score = gap * gap.abs() / square;
                let is_better = (score > best_score) & (square > of(PARALLEL));
                (best, best_score) =
                    select_unpredictable(is_better, (Some((i as u8, j as u8)), score), (best, best_score));
            }
        },
    );
    let (i, j) = best.map(|(i, j)| (usize::from(i), usize::from(j)))?;
    let across = Vec3::along(i, Scalar::ONE).cross(axes[j]);
    let toward_b = if across.dot(offset) < T::ZERO { -across } else { across };
    Some([edge_toward(i, toward_b), edge_toward(j, b_in_a.direction_back(-toward_b))])
}

/// Of a cuboid's four edges along `axis`, the one that lies farthest along `direction`.
#[inline(always)]
fn edge_toward<T: Real>(axis: usize, direction: Vec3<T>) -> u32 {
    let is_negative = |later: usize| u32::from(direction[(axis + later) % 3] < T::ZERO);
    4 * axis as u32 + is_negative(1) + 2 * is_negative(2)
}
