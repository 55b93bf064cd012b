//! Polynomials in `x²`, lowest power first.
//!
//! Each is exact at 0. The rest is a Chebyshev fit (mpmath's `chebyfit`, at 50 digits) with the fewest terms that err
//! by under 6 × 10⁻⁸ in single precision, and 10⁻¹⁶ in double.

use crate::Scalar;
use crate::number::by_precision;

pub(super) struct Polynomial {
    single: &'static [f64],
    double: &'static [f64],
}

impl Polynomial {
    /// Horner's rule on the even and the odd terms side by side, which halves the time to wait for the result.
    #[inline(always)]
    pub(super) fn at<T: Scalar>(&self, square: T) -> T {
        let (coefficients, fourth) = (by_precision::<T, _>(self.single, self.double), square * square);
        let every_other = |first: usize| {
            let last = (coefficients.len() - 1 - first) / 2;
            let mut sum = T::of(coefficients[first + 2 * last]);
            for term in (0..last).rev() {
                sum = T::of(coefficients[first + 2 * term]) + sum * fourth;
            }
            sum
        };
        every_other(0) + every_other(1) * square
    }
}

/// `atan(x) / x`, for `x²` up to 1.
#[rustfmt::skip]
pub(super) const ARC_TANGENT: Polynomial = Polynomial {
    single: &[
        1.0, -0.333333317, 0.199997393, -0.142785687, 0.110337641, -0.0865688043, 0.0625016944, -0.035871539,
        0.0135077714, -0.00238699732,
    ],
    double: &[
        1.0, -0.3333333333333333, 0.1999999999999753, -0.14285714285384132, 0.11111111093490827, -0.09090908590891934,
        0.07692298971033217, -0.06666564699289104, 0.05881506877793656, -0.052579733342841106, 0.04737749579527779,
        -0.04260356632601652, 0.03749486812535247, -0.031277189066996385, 0.023696731580048622, -0.015535152475414177,
        0.008368931178450162, -0.0034958859739163094, 0.0010496035084968515, -0.00019996189377901382,
        1.806195461861215e-05,
    ],
};

/// `asin(x) / x`, for `x²` up to 0.501.
#[rustfmt::skip]
pub(super) const ARC_SINE: Polynomial = Polynomial {
    single: &[
        1.0, 0.166666737, 0.0749862899, 0.0450707055, 0.0254878925, 0.0481446697, -0.0481423376, 0.0846866181,
    ],
    double: &[
        1.0, 0.1666666666666666, 0.0750000000000942, 0.04464285712268689, 0.030381946150728884, 0.022372083217458823,
        0.017354809892588134, 0.01392848728349481, 0.012001201344689693, 0.00576062808518505, 0.03463301248824441,
        -0.12118098727088727, 0.4784514936654632, -1.290733653786673, 2.632983799313775, -3.8200119827571295,
        3.801172766792035, -2.315148223004527, 0.6719900789539641,
    ],
};

/// `sin(x) / x`, for `x` up to 1.6.
#[rustfmt::skip]
pub(super) const SINE: Polynomial = Polynomial {
    single: &[1.0, -0.166666659, 0.0083332316, -0.000198213438, 2.63031808e-06],
    double: &[
        1.0, -0.16666666666666666, 0.00833333333333331, -0.00019841269841251312, 2.755731921819272e-06,
        -2.5052107495717588e-08, 1.605896959588758e-10, -7.643728492315687e-13, 2.72848526429958e-15,
    ],
};

/// `cos(x)`, for `x` up to 1.6.
#[rustfmt::skip]
pub(super) const COSINE: Polynomial = Polynomial {
    single: &[1.0, -0.5, 0.0416666582, -0.00138886242, 2.47725462e-05, -2.62513124e-07],
    double: &[
        1.0, -0.5, 0.04166666666666624, -0.0013888888888853772, 2.4801587290607644e-05, -2.7557317537571714e-07,
        2.087661624946806e-09, -1.1464231827944265e-11, 4.6220697732871495e-14,
    ],
};
