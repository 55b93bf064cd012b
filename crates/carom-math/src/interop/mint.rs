//! Conversions to and from `mint`, whose types glam, nalgebra and cgmath all convert.

use crate::{Mat2, Mat3, Mat4, Mat4A, Quat, QuatA, Real, Vec2, Vec3, Vec3A, Vec4, Vec4A};
use mint::{
    ColumnMatrix2, ColumnMatrix3, ColumnMatrix4, IntoMint, Point2, Point3, Quaternion, RowMatrix2, RowMatrix3,
    RowMatrix4, Vector2, Vector3, Vector4,
};

/// Converts by way of an array, to `$mint` and to each `$other` that `mint` converts that to.
macro_rules! conversions {
    (@pair [$($generics:tt)*] $ours:ty, $array:ty, $mint:ty, $theirs:ty) => {
        impl<$($generics)*> From<$theirs> for $ours {
            #[inline]
            fn from(theirs: $theirs) -> Self {
                Into::<$array>::into(<$mint>::from(theirs)).into()
            }
        }
        impl<$($generics)*> From<$ours> for $theirs {
            #[inline]
            fn from(ours: $ours) -> Self {
                <$mint>::from(<$array>::from(ours)).into()
            }
        }
    };
    ($([$($generics:tt)*] $ours:ty, $array:ty: $mint:ty $(, $other:ty)?;)*) => {$(
        impl<$($generics)*> IntoMint for $ours {
            type MintType = $mint;
        }
        conversions!(@all [$($generics)*] $ours, $array, $mint: $mint $(, $other)?);
    )*};
    (@all $generics:tt $ours:ty, $array:ty, $mint:ty: $($theirs:ty),*) => {
        $(conversions!(@pair $generics $ours, $array, $mint, $theirs);)*
    };
}

conversions! {
    [T: Real] Vec2<T>, [T; 2]: Vector2<T>, Point2<T>;
    [T: Real] Vec3<T>, [T; 3]: Vector3<T>, Point3<T>;
    [T: Real] Vec4<T>, [T; 4]: Vector4<T>;
    [T: Real] Quat<T>, [T; 4]: Quaternion<T>;
    [T: Real] Mat2<T>, [[T; 2]; 2]: ColumnMatrix2<T>, RowMatrix2<T>;
    [T: Real] Mat3<T>, [[T; 3]; 3]: ColumnMatrix3<T>, RowMatrix3<T>;
    [T: Real] Mat4<T>, [[T; 4]; 4]: ColumnMatrix4<T>, RowMatrix4<T>;
    [] Vec3A, [f32; 3]: Vector3<f32>, Point3<f32>;
    [] Vec4A, [f32; 4]: Vector4<f32>;
    [] QuatA, [f32; 4]: Quaternion<f32>;
    [] Mat4A, [[f32; 4]; 4]: ColumnMatrix4<f32>, RowMatrix4<f32>;
}
