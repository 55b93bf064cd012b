//! The macros with which each crate declares its modules `d2` and `d3`.

/// Declares the modules `d2`, `d3`, `f64::d2` and `f64::d3`, and has `$aliases!(space, scalar, path...)` fill each. The
/// first two get the `$guide`.
#[doc(hidden)]
#[macro_export]
macro_rules! __spaces {
    ($(#[$guide:meta])* $aliases:ident) => {
        /// Everything for two dimensions, in single precision.
        ///
        $(#[$guide])*
        pub mod d2 {
            $aliases!(D2, f32, d2);
        }
        /// Everything for three dimensions, in single precision.
        ///
        $(#[$guide])*
        pub mod d3 {
            $aliases!(D3, f32, d3);
        }
        /// The modules `d2` and `d3` in double precision. A `World` in it needs the feature `f64`.
        pub mod f64 {
            /// Everything for two dimensions, in double precision.
            pub mod d2 {
                $aliases!(D2, core::primitive::f64, f64::d2);
            }
            /// Everything for three dimensions, in double precision.
            pub mod d3 {
                $aliases!(D3, core::primitive::f64, f64::d3);
            }
        }
    };
}

/// Declares aliases of the calling crate's generic types in the module at `[path]`. The page of each leads to that of
/// its type, and says how to read it.
#[doc(hidden)]
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "the types are those of the caller")]
macro_rules! __concrete {
    (@legend [d2]) => { $crate::__concrete!(@legend "f32", "Vec2", "Rot2", "f32", "f32") };
    (@legend [d3]) => { $crate::__concrete!(@legend "f32", "Vec3", "Quat", "Vec3", "Sym3") };
    (@legend [f64::d2]) => { $crate::__concrete!(@legend "f64", "Vec2", "Rot2", "f64", "f64") };
    (@legend [f64::d3]) => { $crate::__concrete!(@legend "f64", "Vec3", "Quat", "Vec3", "Sym3") };
    (@legend $scalar:literal, $vector:literal, $rotation:literal, $angular:literal, $inertia:literal) => {
        concat!(
            "| In a signature | Read |\n|---|---|\n| `S::Scalar`, `T` | `", $scalar, "` |\n| `S::Vector` | `", $vector,
            "` |\n| `impl Into<S::Vector>` | a `", $vector, "` or an array |\n| `S::Rotation` | `", $rotation,
            "` |\n| `impl Into<Pose<S>>` | a `Pose`, or only a position |\n| `S::Angular` | `", $angular,
            "` |\n| `S::Inertia` | `", $inertia, "` |"
        )
    };
    (
        $path:tt
        $($(#[$doc:meta])* type $alias:ident $([$($generics:tt)*])? = $name:ident<$($argument:tt),*>;)*
    ) => {$(
        $(#[$doc])*
        #[doc = concat!(
            "\n\nSee [`", stringify!($name), "`](crate::", stringify!($name), ") for its full description.\n\n",
            $crate::__concrete!(@legend $path)
        )]
        pub type $alias $(<$($generics)*>)? = crate::$name<$($argument),*>;
    )*};
}
