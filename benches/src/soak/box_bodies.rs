//! Steps and edits in Box2D and Box3D, whose interfaces mirror each other but for their names.

/// Implements `Simulation` for a struct around a peer's `World`, from the names of the peer's types and functions.
macro_rules! simulation {
    (
        $name:ident in $dimension:expr, spin $spin:expr,
        types $type:ident: $fixed:ident, $kinematic:ident, $dynamic:ident,
        shapes $shape:ident: $count:ident, $shapes:ident, $set_density:ident, $destroy:ident,
        bodies $wake:ident, $place:ident, $set_velocity:ident, $set_spin:ident, $set_type:ident,
        world $step:ident, $set_gravity:ident
    ) => {
        fn body_type(kind: Kind) -> $type {
            match kind {
                Kind::Fixed => $fixed,
                Kind::Kinematic => $kinematic,
                Kind::Dynamic => $dynamic,
            }
        }

        impl $name {
            fn shapes(&self, index: usize) -> Vec<$shape> {
                let (body, count) = (self.0.bodies[index], unsafe { $count(self.0.bodies[index]) });
                let mut shapes = vec![$shape { index1: 0, world0: 0, generation: 0 }; count as usize];
                unsafe { $shapes(body, shapes.as_mut_ptr(), count) };
                shapes
            }

            fn set_velocity(&mut self, index: usize, velocity: Vec3, spin: Vec3) {
                unsafe {
                    $set_velocity(self.0.bodies[index], vector(velocity.into()));
                    $set_spin(self.0.bodies[index], $spin(spin));
                    $wake(self.0.bodies[index], true);
                }
            }
        }

        impl Simulation for $name {
            fn step(&mut self, dt: f32) -> Result<()> {
                unsafe { $step(self.0.id, dt, SUBSTEPS.into()) };
                Ok(())
            }

            fn motions(&self) -> Vec<Motion> {
                unsafe { self.0.motions() }
            }

            fn set_gravity(&mut self, gravity: Vec3) -> Result<()> {
                unsafe { $set_gravity(self.0.id, vector(gravity.into())) };
                Ok(())
            }

            fn teleport(&mut self, index: usize, pose: Pose) -> Result<()> {
                let pose = transform(pose);
                unsafe {
                    $wake(self.0.bodies[index], true);
                    $place(self.0.bodies[index], pose.p, pose.q);
                }
                Ok(())
            }

            fn set_mass(&mut self, index: usize, body: &Body) -> Result<()> {
                let density = density($dimension, body)?;
                self.shapes(index).into_iter().for_each(|shape| unsafe { $set_density(shape, density, true) });
                unsafe { $wake(self.0.bodies[index], true) };
                Ok(())
            }

            fn set_shape(&mut self, index: usize, body: &Body) -> Result<()> {
                let (id, material) = (self.0.bodies[index], body.material);
                let collider =
                    collider(density($dimension, body)?, material.friction, material.restitution, body.collides);
                unsafe {
                    $wake(id, true);
                    self.shapes(index).into_iter().for_each(|shape| $destroy(shape, false));
                }
                self.attach(id, &collider, &body.geometry)
            }

            fn set_kind(&mut self, index: usize, kind: Kind) -> Result<()> {
                if kind != Kind::Dynamic {
                    self.set_velocity(index, Vec3::ZERO, Vec3::ZERO);
                }
                unsafe { $set_type(self.0.bodies[index], body_type(kind)) };
                Ok(())
            }
        }
    };
}
