//! Values into bytes, which are the same on every machine.

use alloc::vec::Vec;
use carom_math::internal::Zeroable;
use carom_math::{Packed, Real};

/// Each method has its opposite in [`Reader`](super::Reader).
#[derive(Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    /// All that was written.
    pub fn finish(self) -> Vec<u8> {
        self.0
    }

    /// Bytes as they are.
    #[inline]
    pub fn raw(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Seven bits to a byte, the lowest first. All bytes but the last have their top bit set.
    pub fn whole(&mut self, number: impl Into<u64>) {
        let mut number = number.into();
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    /// Up to eight in a byte, the first in its lowest bit.
    #[inline]
    pub fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.0.push(flags.iter().rfold(0, |byte, &flag| byte << 1 | u8::from(flag)));
    }

    /// Each field, in little-endian order.
    #[inline]
    pub fn numbers<P: Packed<Scalar: Real>>(&mut self, value: P) {
        for &number in value.fields() {
            // Only a cache can hold NaN, after an overflow. That must not keep a file from opening.
            let number = Some(number.to_f64()).filter(|number| !number.is_nan()).unwrap_or(0.0);
            match size_of::<P::Scalar>() {
                4 => self.raw(&(number as f32).to_le_bytes()),
                _ => self.raw(&number.to_le_bytes()),
            }
        }
    }

    /// For each eight fields, a byte that says which of them differ from the `usual` value, and then those.
    pub fn unlike<P: Packed<Scalar: Real>>(&mut self, usual: P, value: P) {
        for (usual, fields) in usual.fields().chunks(8).zip(value.fields().chunks(8)) {
            let differs = |&at: &usize| usual[at].to_f64().to_bits() != fields[at].to_f64().to_bits();
            self.0.push((0..fields.len()).filter(differs).fold(0, |mask, at| mask | 1 << at));
            (0..fields.len()).filter(differs).for_each(|at| self.numbers(fields[at]));
        }
    }

    /// The same where the usual value is 0.
    pub fn sparse<P: Packed<Scalar: Real>>(&mut self, value: P) {
        self.unlike(Zeroable::zeroed(), value);
    }

    /// A flag, and the value if there is one.
    pub fn option<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.flags([value.is_some()]);
        if let Some(value) = value {
            write(self, value);
        }
    }

    /// Their number, and then each.
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let (start, mut count) = (self.0.len(), 0u64);
        for item in items {
            write(self, item);
            count += 1;
        }
        let length = self.0.len();
        self.whole(count);
        let digits = self.0.len() - length;
        self.0[start..].rotate_right(digits);
    }
}

/// Those of a list that are `wanted`, each where it is last.
pub fn last_of_each(list: &[u32], wanted: impl Fn(u32) -> bool) -> Vec<u32> {
    let mut seen = alloc::collections::BTreeSet::new();
    let mut last: Vec<u32> = list.iter().rev().copied().filter(|&index| wanted(index) && seen.insert(index)).collect();
    last.reverse();
    last
}
