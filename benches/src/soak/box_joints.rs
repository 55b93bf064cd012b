//! The joints whose definitions have the same fields in Box2D and Box3D, as macros, since their types differ.

/// Sets the limits, the motor and the spring of a definition, whose fields for them have these names.
macro_rules! switch {
    ($it:ident, $axis:expr, $lower:ident, $upper:ident, $force:ident $(, $rest:ident)?) => {{
        let axis = $crate::stand_ins::Switches::from($axis);
        ($it.enableLimit, $it.$lower, $it.$upper) = axis.limits;
        ($it.enableMotor, $it.motorSpeed, $it.$force) = axis.motor;
        ($it.enableSpring, $it.hertz, $it.dampingRatio) = axis.spring;
        $($it.$rest = axis.rest;)?
    }};
}

/// Fills in the definition of a kind of joint from its axes.
macro_rules! define {
    (hinge $it:ident, $axes:expr) => {
        switch!($it, $axes[carom_scenes::random::TWIST], lowerAngle, upperAngle, maxMotorTorque, targetAngle)
    };
    (slider $it:ident, $axes:expr) => {
        switch!($it, $axes[0], lowerTranslation, upperTranslation, maxMotorForce, targetTranslation)
    };
    (distance $it:ident, $axes:expr) => {{
        switch!($it, $axes[0], minLength, maxLength, maxMotorForce, length);
        // Without its spring it is a rod, whatever else it has. A spring of 0 Hz does nothing.
        $it.enableSpring = !$axes[0].is_locked();
        if $axes[0].spring.is_none() {
            $it.length = $it.maxLength;
        }
    }};
    (weld $it:ident, $axes:expr) => {{
        (_, $it.linearHertz, $it.linearDampingRatio) = $crate::stand_ins::Switches::from($axes[0]).spring;
        ($it.angularHertz, $it.angularDampingRatio) = ($it.linearHertz, $it.linearDampingRatio);
    }};
    (drag $it:ident, $axes:expr) => {{
        (_, $it.linearHertz, $it.linearDampingRatio) = $crate::stand_ins::Switches::from($axes[0]).spring;
        $it.maxSpringForce = 1e15;
    }};
}

/// Makes a joint between `$bodies`: starts from `$default`, lets `$fill` change it, and hands it to `$create`.
macro_rules! create {
    ($world:expr, $bodies:expr, $frames:expr, $default:ident, $create:ident, |$it:ident| $fill:expr) => {{
        let mut $it = $default();
        [$it.base.bodyIdA, $it.base.bodyIdB] = $bodies;
        [$it.base.localFrameA, $it.base.localFrameB] = $frames;
        $fill;
        $create($world, &$it);
    }};
}
