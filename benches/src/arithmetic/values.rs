//! The same inputs in carom's types and in glam's, and their results as plain numbers.

use std::ops::{Deref, DerefMut};

use carom_math::d2::{Mat2, Vec2};
use carom_math::d3::*;

pub trait Value: Copy + 'static {
    /// A value that depends on `seed` alone.
    fn sample(seed: usize) -> Self;
    fn numbers(self) -> Vec<f32>;
}

/// A list that starts at the start of a page. Where the allocator happens to put it can change a time by half, since a
/// load waits for an earlier store at the same place in another page.
pub struct Samples<T> {
    store: Vec<T>,
    start: usize,
}

impl<T> Deref for Samples<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.store[self.start..]
    }
}

impl<T> DerefMut for Samples<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.store[self.start..]
    }
}

/// The first or the second `list` of values.
pub fn samples<T: Value>(list: usize, count: usize) -> Samples<T> {
    const PAGE: usize = 4096;
    let mut store = Vec::<T>::with_capacity(PAGE + count);
    let start = (0..PAGE).min_by_key(|&index| store.as_ptr().wrapping_add(index).addr() % PAGE).unwrap_or(0);
    store.resize(start, T::sample(0));
    store.extend((0..count).map(|index| T::sample(2 * index + list)));
    Samples { store, start }
}

pub fn numbers<T: Value>(values: &[T]) -> Vec<f32> {
    values.iter().flat_map(|value| value.numbers()).collect()
}

/// Numbers from -1 to 1 with no pattern that a branch predictor could follow, by the mixer of SplitMix64.
fn scattered<const N: usize>(seed: usize) -> [f32; N] {
    std::array::from_fn(|index| {
        let bits = ((seed * N + index + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 40) as f32 / (1 << 23) as f32 - 1.0
    })
}

fn rotation(seed: usize) -> Quat {
    Quat::from(scattered(seed)).normalize()
}

fn transform(seed: usize) -> Mat4 {
    Mat4::compose(scattered(seed), rotation(seed), scattered(seed + 1).map(|scale| 1.0 + 0.5 * scale))
}

/// A quaternion and its negative are the same rotation.
fn with_positive_w(xyzw: [f32; 4]) -> [f32; 4] {
    xyzw.map(|number| number * xyzw[3].signum())
}

macro_rules! values {
    ($($($type:ty),*: |$seed:ident| $sample:expr, |$value:ident| $numbers:expr;)*) => {$($(
        impl Value for $type {
            fn sample($seed: usize) -> Self {
                $sample
            }
            fn numbers(self) -> Vec<f32> {
                let $value = self;
                $numbers.into()
            }
        }
    )*)*};
}

values! {
    f32: |seed| scattered::<1>(seed)[0], |number| [number];
    Vec2, glam::Vec2: |seed| scattered::<2>(seed).into(), |vector| vector.to_array();
    Vec3, Vec3A, glam::Vec3, glam::Vec3A: |seed| scattered::<3>(seed).into(), |vector| vector.to_array();
    Vec4A, glam::Vec4: |seed| scattered::<4>(seed).into(), |vector| vector.to_array();
    Quat, QuatA: |seed| rotation(seed).to_array().into(), |rotation| with_positive_w(rotation.to_array());
    glam::Quat: |seed| Self::from_array(rotation(seed).to_array()), |rotation| with_positive_w(rotation.to_array());
    Mat2: |seed| Self::from(scattered::<4>(seed)) * 0.4 + Self::IDENTITY, |matrix| matrix.to_array();
    Mat3: |seed| rotation(seed).to_matrix(), |matrix| matrix.to_array();
    Mat4, Mat4A: |seed| transform(seed).to_array().into(), |matrix| matrix.to_array();
    glam::Mat2: |seed| Self::from_cols_array(&Mat2::sample(seed).to_array()), |matrix| matrix.to_cols_array();
    glam::Mat3: |seed| Self::from_cols_array(&Mat3::sample(seed).to_array()), |matrix| matrix.to_cols_array();
    glam::Mat4: |seed| Self::from_cols_array(&transform(seed).to_array()), |matrix| matrix.to_cols_array();
}
