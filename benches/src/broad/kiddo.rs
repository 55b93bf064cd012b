//! The k-d tree of `kiddo`: the immutable one, which its makers recommend for speed.

use std::hint::black_box;
use std::num::NonZero;

use anyhow::anyhow;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::points::{Built, Points};

const TEN: NonZero<usize> = NonZero::new(10).unwrap();

/// Its bounds on coordinates are too many to spell out in generic code.
macro_rules! adapter {
    ($name:ident, $t:ty, $n:literal) => {
        pub fn $name(points: &[[$t; $n]]) -> Built<$t, $n> {
            Ok(Box::new(ImmutableKdTree::<$t, $n>::new_from_slice(points).map_err(|error| anyhow!("{error:?}"))?))
        }

        impl Points<$t, $n> for ImmutableKdTree<$t, $n> {
            fn bytes(&self) -> Option<usize> {
                None
            }

            fn nearest(&mut self, point: &[$t; $n]) -> f64 {
                black_box(self.query(point).nearest_one::<SquaredEuclidean<$t>>().execute()).distance.sqrt().into()
            }

            fn ten(&mut self, point: &[$t; $n]) -> f64 {
                self.query(point).nearest_n::<SquaredEuclidean<$t>>(TEN).execute()[9].distance.sqrt().into()
            }

            fn within(&mut self, point: &[$t; $n], radius: $t) -> usize {
                black_box(self.query(point).within::<SquaredEuclidean<$t>>(radius * radius).unsorted().execute()).len()
            }
        }
    };
}

adapter!(single, f32, 3);
adapter!(double, f64, 6);
