//! A 2D editor and platformer at 100 pixels to the meter, worked by a script:
//! `cargo run --release -p carom --features decompose --example editor`.
//!
//! The user draws a cup and a bow tie, and grabs the cup by its edge before any step. While they drag it, the hero
//! jumps up through a belt, rides it, and drops off. The view scrolls over 100,000 sprites.

use carom::d2::*;
use carom::decompose::d2::*;
use std::collections::BTreeMap;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const DT: f32 = 1.0 / 60.0;

/// What a mouse reports along a path: a whole pixel every few, and the same one again at each corner.
fn stroke(path: &[[f32; 2]]) -> Vec<Vec2> {
    let along = |leg: &[[f32; 2]]| {
        let [from, to] = [leg[0], leg[1]].map(Vec2::from);
        (0..=30u8).map(move |step| Vec2::from(from.lerp(to, f32::from(step) / 30.0).to_array().map(f32::round)))
    };
    path.windows(2).flat_map(along).collect()
}

struct Editor {
    world: World,
    drawings: BTreeMap<BodyId, Polygon>,
}

impl Editor {
    fn draw(&mut self, outline: Outline) -> Fallible<BodyId> {
        let polygon = outline.tolerance(1.5).decompose()?;
        let body = self.world.add(Body::dynamic().collider(polygon.shape()))?;
        self.drawings.insert(body, polygon);
        Ok(body)
    }

    /// The drawing within 8 pixels of the mouse, and the nearest point on its edges, in its own frame.
    fn pick(&self, mouse: Vec2) -> Fallible<Option<(BodyId, NearestEdge)>> {
        let Some(hit) = self.world.nearest_boundary_point(mouse, 8.0, Filter::default())? else { return Ok(None) };
        let local = self.world.body(hit.body)?.pose().inverse_transform_point(mouse);
        Ok(self.drawings.get(&hit.body).map(|polygon| (hit.body, polygon.nearest_edge(local))))
    }
}

/// Scrolls a view over sprites that all move, and returns how many it shows in the end.
fn cull() -> Fallible<usize> {
    let sprite = |key: u32, drift: f32| {
        let corner = Vec2::new((key / 100 % 400) as f32 * 50.0 + drift, (key / 40_000) as f32 * 50.0);
        Aabb::new(corner, corner + Vec2::new(32.0, 32.0))
    };
    let keys = || (0..100_000).map(|index| index * 100);
    let mut sprites = FlatScan::from_boxes(keys().flat_map(|key| sprite(key, 0.0).map(|bounds| (key, bounds))))?;
    let mut visible = Vec::new();
    for drift in [10.0, 20.0, 30.0] {
        sprites.update_many(keys().flat_map(|key| sprite(key, drift).map(|bounds| (key, bounds))))?;
        sprites.overlaps(Aabb::new([1015.0, 1040.0], [1825.0, 1640.0])?, &mut visible)?;
    }
    Ok(visible.len())
}

fn main() -> Fallible<()> {
    let mut world = World::new(Settings::default().units_per_meter(100.0))?;
    let ground = world.add(Body::fixed().collider(Shape::half_space(Vec2::Y)?))?;
    let belt = Collider::new(Shape::cuboid([400.0, 5.0])?).one_way(Vec2::Y).surface_velocity([120.0, 0.0]);
    world.add(Body::fixed().position([1000.0, 150.0]).collider(belt))?;
    let parcel = world.add(Body::dynamic().position([650.0, 175.0]).collider(Shape::cuboid([20.0, 20.0])?))?;
    let hero = world.add(Body::kinematic().position([900.0, 51.0]).collider(Shape::capsule(30.0, 20.0)?))?;
    let mut editor = Editor { world, drawings: BTreeMap::new() };

    let rim = [[0.0, 0.0], [-10.0, 120.0], [10.0, 120.0], [20.0, 50.0], [80.0, 50.0], [90.0, 120.0], [110.0, 120.0]];
    let (outer, hole) = ([&rim[..], &[[100.0, 0.0]]].concat(), [[40.0, 15.0], [60.0, 15.0], [50.0, 35.0]]);
    let cup = editor.draw(Outline::new(stroke(&outer)).hole(stroke(&hole)))?;
    let (polygon, mass) = (&editor.drawings[&cup], editor.world.body(cup)?.mass());
    println!("The cup has {} parts and weighs {mass:.0} kg.", polygon.parts().len());
    assert!((polygon.area() - 8100.0).abs() < 100.0 && (mass - polygon.area() / 10.0).abs() < 0.1);

    let bow_tie = stroke(&[[200.0, 0.0], [300.0, 100.0], [300.0, 0.0], [200.0, 100.0]]);
    let refusal = editor.draw(Outline::new(bow_tie)).err().ok_or("a bow tie was taken")?;
    println!("The bow tie is refused: {refusal}.");
    assert!(refusal.to_string().ends_with("(250, 50)"));

    let (picked, edge) = editor.pick(Vec2::new(50.0, 47.0))?.ok_or("nothing is under the mouse")?;
    assert!(picked == cup && edge.hole.is_none() && edge.point.distance(Vec2::new(50.0, 50.0)) < 1.0);
    let mut world = editor.world;
    let mouse = world.join(ground, cup, DragJoint::new(edge.point).max_force(5.0 * mass * 981.0))?;

    let (mut last, mut highest) = (world.move_character(hero, Walk::new(Vec2::ZERO, DT))?, 0.0);
    for frame in 0..240u8 {
        world
            .joint_mut(mouse)?
            .set_target(edge.point.lerp(Vec2::new(300.0, 400.0), (f32::from(frame) / 90.0).at_most(1.0)))?;
        world.step(DT)?;
        world.body_mut(hero)?.set_drops_through(frame == 180);
        let rise = if frame == 10 { 620.0 } else { last.velocity.y + world.gravity().y * DT };
        last = world.move_character(hero, Walk::new([0.0, rise], DT))?;
        highest = if last.ground.is_some() { last.pose.position.y.at_least(highest) } else { highest };
    }
    assert!(world.body(cup)?.pose().transform_point(edge.point).distance(Vec2::new(300.0, 400.0)) < 3.0);
    assert!((world.body(parcel)?.velocity().x - 120.0).abs() < 1.0);
    let end = last.pose.position;
    println!("The belt carried the hero {:.0} pixels.", end.x - 900.0);
    assert!((highest - 206.0).abs() < 1.0 && end.x > 1100.0 && (end.y - 51.0).abs() < 1.0, "{highest}, {end:?}");

    let visible = cull()?;
    println!("The view shows {visible} sprites.");
    assert_eq!(visible, 16 * 12);
    Ok(())
}

#[test]
fn the_editor_plays_through() -> Fallible<()> {
    main()
}
