//! `Serialize` and `Deserialize`. A vector, rotation or matrix is a flat array of its fields, and a batch is a list.

use crate::{
    Batch, Mat2, Mat3, Mat4, Mat4A, Packed, Quat, QuatA, Real, Rot2, Sym2, Sym3, Vec2, Vec3, Vec3A, Vec4, Vec4A,
};
use alloc::vec::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! as_arrays {
    (@one [$($generic:ident)?] $name:ty, $t:ty, $count:literal) => {
        impl<$($generic: Real + Serialize)?> Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <[$t; $count]>::from_fields(|index| self.fields()[index]).serialize(serializer)
            }
        }
        impl<'de, $($generic: Real + Deserialize<'de>)?> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <[$t; $count]>::deserialize(deserializer).map(|fields| Self::from_fields(|index| fields[index]))
            }
        }
    };
    ($($plain:ident $count:literal $(and $aligned:ident)?),*) => {$(
        as_arrays!(@one [T] $plain<T>, T, $count);
        $(as_arrays!(@one [] $aligned, f32, $count);)?
    )*};
}

as_arrays!(Vec2 2, Vec3 3 and Vec3A, Vec4 4 and Vec4A, Rot2 2, Quat 4 and QuatA);
as_arrays!(Mat2 4, Mat3 9, Mat4 16 and Mat4A, Sym2 3, Sym3 6);

impl<W: Packed<Single: Serialize>> Serialize for Batch<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, W: Packed<Single: Deserialize<'de>>> Deserialize<'de> for Batch<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(|items| Self::from_slice(&items))
    }
}
