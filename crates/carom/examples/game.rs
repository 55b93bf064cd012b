//! The physics of a small game, played by a script: `cargo run --release -p carom --example game`.
//!
//! The hero climbs stairs, trips the trigger that opens a door, walks down a ramp, and rides a lift. From up there they
//! shoot at a wall of crates, and throw a grenade at it. Word then comes that
//! the grenade was thrown from farther off, so the game goes back eight steps and plays them again.

use carom::d3::*;
use std::collections::BTreeMap;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const DT: f32 = 1.0 / 60.0;
const GRASS: u32 = 0;
const STONE: u32 = 1;
const WOOD: u32 = 2;
const HERO: u64 = 1;

/// 20,000 triangles of grass, and a strip of stone along x: ten stairs of 18 cm, a landing, and a ramp.
fn level() -> Fallible<Shape> {
    let mut vertices: Vec<_> =
        (0..101 * 101).map(|i| [(i % 101) as f32 - 50.0, 0.0, (i / 101) as f32 - 50.0]).collect();
    let cells = (0..101 * 100).filter(|i| i % 101 < 100);
    let mut triangles: Vec<_> = cells.flat_map(|i| [[i, i + 101, i + 1], [i + 1, i + 101, i + 102]]).collect();
    let stairs = (0..20u8).map(|i| [2.0 + 0.3 * f32::from(i / 2), 0.18 * f32::from(i.div_ceil(2))]);
    for (number, [x, y]) in stairs.chain([[10.0, 1.8], [14.0, 0.0]]).enumerate() {
        let i = vertices.len() as u32;
        vertices.extend([[x, y, -1.5], [x, y, 1.5]]);
        triangles.extend([[i - 2, i - 1, i], [i, i - 1, i + 1]].into_iter().filter(|_| number > 0));
    }
    let materials = (0..triangles.len()).map(|triangle| if triangle < 20_000 { GRASS } else { STONE });
    Ok(Shape::from_mesh(Mesh::new(vertices, &triangles)?.with_materials(materials)?)?)
}

#[derive(Clone)]
struct Game {
    hero: BodyId,
    lift: BodyId,
    door: JointId<HingeJoint>,
    rise: f32,
    ground: Option<Ground>,
}

impl Game {
    fn new(world: &mut World) -> Fallible<Self> {
        let level = world.add(Body::fixed().collider(level()?))?;
        let leaf = Collider::new(Shape::cuboid([0.05, 1.0, 0.7])?).density(400.0).material(WOOD);
        let leaf = world.add(Body::dynamic().position([8.0, 2.85, -0.1]).collider(leaf))?;
        let door = world.join(level, leaf, HingeJoint::new([8.0, 2.85, -0.8], Vec3::Y).limits(0.0..=1.6))?;
        world.add(
            Body::fixed().position([5.0, 2.8, 0.0]).collider(Collider::new(Shape::cuboid([1.0; 3])?).sensor(true)),
        )?;
        let lift = world.add(Body::kinematic().position([17.0, 0.1, 0.0]).collider(Shape::cuboid([1.5, 0.1, 1.5])?))?;

        let wooden = Collider::new(Shape::cuboid([0.3; 3])?).density(150.0).material(WOOD);
        for i in 0..200u8 {
            let position =
                [25.0 + 0.62 * f32::from(i % 2), 0.3 + 0.6 * f32::from(i / 40), 0.62 * f32::from(i / 2 % 20) - 6.2];
            world.add(Body::dynamic().position(position).collider(wooden.clone()).user_data(100 + u64::from(i)))?;
        }
        let hero = Body::kinematic().position([0.0, 1.0, 0.0]).collider(Shape::capsule(0.6, 0.3)?).user_data(HERO);
        Ok(Self { hero: world.add(hero)?, lift, door, rise: 0.0, ground: None })
    }

    /// What runs at the rate of the steps.
    fn after_step(&mut self, world: &mut World) -> Fallible<()> {
        let way = (Vec3::new(17.0, 0.0, 0.0) - world.body(self.hero)?.position()).reject_from(Vec3::Y);
        let wish = way.normalize_or_zero() * (10.0 * way.length()).at_most(3.0) + Vec3::Y * (self.rise - 9.81 * DT);
        let movement = world.move_character(self.hero, Walk::new(wish, DT))?;
        (self.rise, self.ground) = (movement.velocity.y, movement.ground);

        let deck = world.body(self.lift)?.pose();
        if self.ground.is_some_and(|ground| ground.body == self.lift) && deck.position.y < 3.0 {
            let turned = Quat::from_axis_angle(Vec3::Y, deck.position.y - 0.1);
            world.body_mut(self.lift)?.move_to(Pose::new(deck.position + Vec3::Y * DT, turned))?;
        }
        Ok(())
    }

    /// Gives the number of crates that the grenade hit.
    fn throw(&mut self, world: &mut World, x: f32) -> Fallible<usize> {
        let blasts = world.explode(Explosion::new([x, 0.1, 0.0], 4.0, 1500.0).shielded(true))?;
        for _ in 0..8 {
            world.step(DT)?;
            self.after_step(world)?;
        }
        Ok(blasts.len())
    }

    /// Gives the material that was hit.
    fn shoot(&self, world: &mut World, target: Vec3) -> Fallible<Option<u32>> {
        let eye = world.body(self.hero)?.position() + Vec3::Y * 0.7;
        let ray = Ray::new(eye, target - eye)?;
        let Some(hit) = world.cast_ray(ray, Filter::default().exclude(self.hero)) else { return Ok(None) };
        if world.body(hit.body)?.kind() == BodyKind::Dynamic {
            world.body_mut(hit.body)?.apply_impulse_at(ray.direction() * 20.0, hit.point)?;
        }
        Ok(hit.material)
    }
}

fn main() -> Fallible<()> {
    let (mut world, mut clock) = (World::new(Settings::default().impact_speed(2.0))?, Clock::new(DT)?);
    let mut game = Game::new(&mut world)?;
    let (mut sprites, mut sounds, mut underfoot) = (BTreeMap::new(), BTreeMap::new(), Vec::new());

    // Twenty seconds at 144 frames a second.
    for frame in 0..20 * 144 {
        clock.advance_with(&mut world, 1.0 / 144.0, |world| game.after_step(world))?;
        let events = world.take_events();
        if events.sensors_entered().iter().any(|event| event.visitor.body_data == HERO) {
            world.joint_mut(game.door)?.set_motor(Motor::position(1.6).speed(2.5).max_force(2000.0))?;
        }
        for impact in events.impacts() {
            *sounds.entry(impact.material_a.min(impact.material_b)).or_insert(0) += 1;
        }
        underfoot.extend(game.ground.map(|ground| ground.material));
        sprites.extend(clock.poses(&world).map(|drawn| (drawn.user_data, drawn.pose)));

        if frame == 10 * 144 {
            assert_eq!(game.shoot(&mut world, Vec3::new(25.0, 2.7, 0.0))?, Some(WOOD));
            assert_eq!(game.shoot(&mut world, Vec3::new(9.0, 1.8, 1.0))?, Some(STONE));
            let before = (world.clone(), game.clone());
            let (guessed, checksum) = (game.throw(&mut world, 24.0)?, world.checksum());
            for x in [24.0, 23.8] {
                world.clone_from(&before.0);
                game.clone_from(&before.1);
                let crates = game.throw(&mut world, x)?;
                assert!(crates > 50 && (world.checksum() == checksum) == (x == 24.0));
                println!("From {x} m the grenade hit {crates} crates; the guess was {guessed}.");
            }
        }
    }

    underfoot.dedup();
    println!("Crates landed on grass {} times, and on each other {} times.", sounds[&Some(GRASS)], sounds[&Some(WOOD)]);
    assert_eq!(underfoot, [Some(GRASS), Some(STONE), Some(GRASS), None], "the hero took another way");
    assert!(sprites[&HERO].position.distance(Vec3::new(17.0, 4.01, 0.0)) < 0.05, "the hero is at {:?}", sprites[&HERO]);
    assert!((world.joint(game.door)?.angle() - 1.6).abs() < 0.01);
    println!("The hero is on the lift, and the checksum is {:016x}.", world.checksum());
    Ok(())
}

#[test]
fn the_game_plays_through() -> Fallible<()> {
    main()
}
