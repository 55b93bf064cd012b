//! What a viewer tells its page, and what it does to a world when asked.

use carom_dynamics::d3::*;
use carom_view::{Request, Viewer};
use serde_json::{Value, json};

use crate::client::{Client, viewer};
use crate::worlds::{self, DT};

fn watch<W: carom_view::Subject<carom_math::D3<f32>>>(mut world: W) -> (Client, Viewer, W) {
    let mut viewer = viewer();
    let mut page = Client::connect(&viewer);
    page.next(&mut viewer, &mut world);
    (page, viewer, world)
}

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(DT).unwrap());
}

/// On a ground: a stack of two cubes of a tonne, and apart from it two more that are joined.
fn stacks() -> World {
    let mut world = World::default();
    world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0]).unwrap())).unwrap();
    let cube = Collider::new(Shape::cuboid([0.5; 3]).unwrap()).friction(0.25);
    let [.., a, b] = [[0.0, 0.5, 0.0], [0.0, 1.5, 0.0], [5.0, 0.5, 0.0], [8.0, 0.5, 0.0]]
        .map(|position| world.add(Body::dynamic().position(position).collider(cube.clone())).unwrap());
    world.join(a, b, BallJoint::new([6.5, 0.5, 0.0])).unwrap();
    run(&mut world, 20);
    world
}

#[test]
fn a_viewer_can_go_to_another_thread() {
    let (mut viewer, mut world) = (viewer(), World::default());
    std::thread::scope(|scope| {
        assert!(!scope.spawn(|| viewer.is_watched()).join().unwrap());
    });
    assert!(std::thread::spawn(move || viewer.show(&mut world, DT).unwrap()).join().unwrap());
}

#[test]
fn a_bad_step_length_is_refused() {
    for (dt, text) in [(0.0, "0"), (-1.0, "-1"), (f32::NAN, "NaN"), (4000.0, "4000")] {
        let error = viewer().show(&mut World::default(), dt).unwrap_err();
        assert!(error.to_string().ends_with(&format!("but is {text}")));
    }
}

#[test]
fn a_pause_of_the_program_lasts_until_a_page_goes_on() {
    let (mut viewer, mut world) = (viewer(), worlds::flat());
    viewer.pause();
    assert!(!viewer.show(&mut world, DT).unwrap());
    let mut page = Client::connect(&viewer);
    assert_eq!(page.next(&mut viewer, &mut world)["status"]["paused"], true);
    (0..3).for_each(|_| page.send(json!({ "do": "step" })));
    (0..4).for_each(|_| _ = page.next(&mut viewer, &mut world));
    assert_eq!(page.steps_allowed, 3);
    page.ask(json!({ "do": "resume" }), &mut viewer, &mut world);
    assert!(viewer.show(&mut world, DT).unwrap());
}

#[test]
fn slow_motion_spaces_steps_by_the_clock() {
    let (mut page, mut viewer, mut world) = watch(World::default());
    let refusal = page.ask(json!({ "do": "speed", "speed": 0 }), &mut viewer, &mut world)["refusal"].take();
    assert_eq!(refusal, "the speed must be from 0.01 to 1, but is 0");
    page.ask(json!({ "do": "speed", "speed": 0.25 }), &mut viewer, &mut world);
    assert!((0..1000).all(|_| !viewer.show(&mut world, 100.0).unwrap()));
    page.steps_allowed = 0;
    while page.steps_allowed < 2 {
        page.next(&mut viewer, &mut world);
    }
}

#[test]
fn a_restart_goes_back_to_the_first_frame_or_is_left_to_the_program() {
    let (mut page, mut viewer, mut world) = watch(worlds::solid());
    run(&mut world, 30);
    assert!((page.next(&mut viewer, &mut world)["status"]["time"].as_f64().unwrap() - 0.5).abs() < 1e-6);
    let update = page.ask(json!({ "do": "restart" }), &mut viewer, &mut world);
    assert!(update["opening"].is_object() && update["status"]["time"] == 0.0);
    assert_eq!((world.checksum(), viewer.take_request()), (worlds::solid().checksum(), None));

    let mut viewer = viewer.offer(["one", "two"]);
    run(&mut world, 30);
    page.ask(json!({ "do": "restart" }), &mut viewer, &mut world);
    assert_eq!((world.steps(), viewer.take_request()), (30, Some(Request::Restart)));
    page.ask(json!({ "do": "choose", "scene": 1 }), &mut viewer, &mut world);
    assert_eq!(viewer.take_request(), Some(Request::Scene("two".into())));
    let refusal = page.ask(json!({ "do": "choose", "scene": 2 }), &mut viewer, &mut world)["refusal"].take();
    assert_eq!((refusal, viewer.take_request()), ("there is no scene 2".into(), None));
}

#[test]
fn a_thrown_ball_passes_through_its_aim_and_a_bad_one_is_refused() {
    let (mut page, mut viewer, mut world) = watch(World::default());
    let throw = |radius: f32| json!({ "do": "throw", "from": [0, 0, 0], "to": [12, 0, 16], "radius": radius });
    let refusal = page.ask(throw(-1.0), &mut viewer, &mut world)["refusal"].take();
    assert!(refusal.as_str().unwrap().contains("-1") && world.bodies().count() == 0);
    page.ask(throw(0.5), &mut viewer, &mut world);
    run(&mut world, 30);
    assert!((world.bodies().next().unwrap().position() - Vec3::new(12.0, 0.0, 16.0)).length() < 0.03);
}

#[test]
fn the_details_of_a_cube_under_another_balance_their_weights() {
    let (mut page, mut viewer, mut world) = watch(stacks());
    let mut details = |body: &str| {
        let update = page.ask(json!({ "do": "watch", "layers": [], "body": body }), &mut viewer, &mut world);
        update["status"]["details"][0][1].clone()
    };
    let ids: Vec<_> = (1..=5).map(|index| format!("{index}v0")).collect();
    let all: Vec<_> = ids.iter().map(|id| details(id)).filter(|it| it["mass"] == 1000.0).collect();
    let lower = &all[0];
    assert_eq!((&lower["colliders"][0]["friction"], &all[2]["joints"][0]["kind"]), (&json!(0.25), &json!("Ball")));
    let forces = lower["contacts"].as_array().unwrap().iter().map(|it| (it["force"].as_f64().unwrap() / 98.1).round());
    let mut percent_of_weight: Vec<_> = forces.map(|force| force as i32).collect();
    percent_of_weight.sort();
    assert_eq!(percent_of_weight, [100, 200]);
    assert_eq!([details("1v7"), details("nonsense")], [Value::Null, Value::Null]);
}

#[test]
fn overlays_are_sent_when_asked_for_and_lie_where_the_world_has_them() {
    let (mut page, mut viewer, mut world) = watch(stacks());
    assert_eq!(page.updates[0]["notes"]["runs"], json!([]));
    let layers = page.updates[0]["opening"]["layers"].clone();
    let update = page.ask(json!({ "do": "watch", "layers": layers }), &mut viewer, &mut world);

    let tenths = |points: [[f32; 3]; 2]| points.map(|point| point.map(|x| (10.0 * x).round() as i32));
    let marks = |layer: &str| page.marks(layer).into_iter().map(tenths).collect::<Vec<_>>();
    assert_eq!(marks("contacts").iter().filter(|[point, _]| point[1] == 0).count(), 12);
    assert_eq!(marks("contacts").iter().filter(|[point, _]| point[1] == 10).count(), 4);
    assert!(marks("normals").len() == 16 && marks("normals").iter().all(|[from, to]| to[1] - from[1] == 5));
    assert!(marks("bounds").contains(&[[-5, 10, -5], [5, 20, 5]]) && marks("centers").contains(&[[80, 5, 0]; 2]));
    assert!(marks("joints").contains(&[[50, 5, 0], [65, 5, 0]]) && marks("nodes").len() >= 2);

    // An arrow as long as a cube's half thickness stands for a cube's weight. The ground carries 4, and a cube 1.
    let weights: f32 = page.marks("forces").iter().map(|[from, to]| (to[1] - from[1]) / 0.5).map(|x| x * x).sum();
    assert!((weights - 5.0).abs() < 0.05, "{weights}");

    let islands = page.bytes[update["notes"]["islands"].as_u64().unwrap() as usize..].as_chunks::<4>().0;
    let [ground, a, b, c, d] = [0, 1, 2, 3, 4].map(|track| u32::from_le_bytes(islands[track]));
    assert!(ground == 0 && a == b && c == d && a != c && a != 0);
}

#[test]
fn marks_last_through_a_pause_and_those_that_are_not_finite_are_counted() {
    let (mut page, mut viewer, mut world) = watch(World::default());
    page.ask(json!({ "do": "pause" }), &mut viewer, &mut world);
    viewer.sketch().arrow([1.0, 2.0, 3.0], Vec3::X, [255; 3]).point([f64::NAN, 0.0], [0; 3]);
    page.next(&mut viewer, &mut world);
    assert_eq!(page.next(&mut viewer, &mut world)["notes"]["broken"], 1);
    assert_eq!(page.marks("marks"), [[[1.0, 2.0, 3.0], [2.0, 2.0, 3.0]]]);
    page.ask(json!({ "do": "resume" }), &mut viewer, &mut world);
    page.next(&mut viewer, &mut world);
    assert!(page.marks("marks").is_empty());
}

#[test]
fn new_looks_are_noticed_in_a_large_world_and_old_shapes_are_forgotten() {
    let mut world = World::default();
    let add = |x: u16| world.add(Body::fixed().position([x.into(), 0.0, 0.0]).collider(Shape::ball(0.1).unwrap()));
    (0..1000).map(add).for_each(|body| _ = body.unwrap());
    let (mut page, mut viewer, mut world) = watch(world);
    let colliders: Vec<_> = world.colliders().map(|collider| collider.id()).collect();
    let count = |page: &Client, name| page.updates.iter().map(|it| it[name].as_array().unwrap().len()).sum::<usize>();

    for round in 1..=4_u16 {
        for (&collider, number) in colliders.iter().zip(1..1001_u16) {
            let ball = Shape::ball(f32::from(1000 * round + number) / 1e4).unwrap();
            world.collider_mut(collider).unwrap().set_shape(ball).unwrap();
        }
        for _ in 0..9 {
            run(&mut world, 1);
            page.next(&mut viewer, &mut world);
        }
        assert_eq!(count(&page, "ended"), 1000 * usize::from(round));
    }
    assert!(count(&page, "shapes") == 4001 && count(&page, "forgottenShapes") > 1000);
}

#[test]
fn a_scene_is_shown_with_its_names_and_its_shapes_are_moved() {
    let mut scene = Scene::default();
    let pillar = scene.add(Shape::cylinder(2.0, 0.5).unwrap(), [3.0, 0.0, 0.0], 7).unwrap();
    let (mut page, mut viewer, mut scene) = watch(scene);
    assert_eq!(page.updates[0]["opening"]["layers"], json!(["nodes", "bounds"]));

    viewer.set_name(pillar, "pillar");
    let pull =
        json!({ "do": "pull", "body": page.updates[0]["begun"][0]["id"], "point": [0, 2, 0], "target": [5, 5, 5] });
    assert_eq!(page.ask(pull, &mut viewer, &mut scene)["names"], json!([[0, "pillar"]]));
    assert_eq!(scene.pose(pillar).unwrap().position, Vec3::new(5.0, 3.0, 5.0));
}
