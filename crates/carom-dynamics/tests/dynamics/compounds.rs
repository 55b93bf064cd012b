//! Compounds whose boxes overlap long before their parts meet.

use crate::dice::{Dice, for_seeds};
use crate::stage::*;
use carom_narrow::separation;

/// Such a pair is looked at only as often as its last gap calls for. So were that too large, they would meet unseen.
fn elbows_that_drift_together_are_stopped_at_their_surfaces<S: Dim>() {
    for_seeds(20, |seed| {
        let (mut dice, mut world) = (Dice::new(seed), weightless::<S>());
        let arms =
            [(pose::<S>([1.0, 0.0, 0.0]), cuboid([1.0, 0.1, 0.1])), (pose([0.0, 1.0, 0.0]), cuboid([0.1, 1.0, 0.1]))];
        let elbow = Shape::compound(arms).unwrap();
        let ids = [-2.5, 2.5].map(|x| {
            let body = dynamic(elbow.clone(), [x, 0.0, 0.0]).rotation(S::about(dice.within(3.0)));
            world
                .add(body.velocity(S::vector([-0.1 * x, 0.0, 0.0])).angular_velocity(S::spin(dice.within(0.1))))
                .unwrap()
        });
        for step in 0..900 {
            world.run(1);
            let [a, b] = ids.map(|id| world.get(id).pose());
            let gap = separation(&elbow, a, &elbow, b).unwrap().distance;
            assert!(gap > -0.005, "{gap} at step {step}");
        }
    });
}

in_2d_and_3d!(elbows_that_drift_together_are_stopped_at_their_surfaces);
