//! Two peers play one game over a slow line: `cargo run --release -p carom --example peers`.
//!
//! Each steps at once, and guesses that the other player still does the same. When an input comes that proves a guess
//! wrong, the peer goes back to the world before that input, and steps to the present again.

use carom::d3::*;
use std::collections::VecDeque;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const FRAMES: usize = 600;
/// No input is later than this many frames.
const WINDOW: usize = 8;

/// Which way a player pushes, along x and z.
type Input = [i8; 2];

/// A ball for each player, and crates in a pen.
fn arena() -> Fallible<(World, [BodyId; 2])> {
    let mut world = World::default();
    for inward in [Vec3::Y, Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z] {
        world.add(Body::fixed().position(inward.reject_from(Vec3::Y) * -6.0).collider(Shape::half_space(inward)?))?;
    }
    let wooden = Collider::new(Shape::cuboid([0.3; 3])?).density(100.0);
    for i in 0..48u8 {
        let place = Vec3::new(f32::from(i % 4) - 1.5, f32::from(i / 16) + 0.5, f32::from(i / 4 % 4) - 1.5);
        world.add(Body::dynamic().position(place * 0.62).collider(wooden.clone()))?;
    }
    let ball = Body::dynamic().collider(Shape::ball(0.5)?);
    let balls = [world.add(ball.clone().position([-3.0, 0.5, 0.0]))?, world.add(ball.position([3.0, 0.5, 0.0]))?];
    Ok((world, balls))
}

struct Peer {
    world: World,
    balls: [BodyId; 2],
    /// The world before each of the last frames, in a ring. Copying into one reuses its memory.
    past: Vec<World>,
    /// What is known of each player's inputs, frame by frame.
    inputs: [Vec<Input>; 2],
    rollbacks: u32,
}

impl Peer {
    fn new() -> Fallible<Self> {
        let (world, balls) = arena()?;
        Ok(Self { past: vec![world.clone(); WINDOW], world, balls, inputs: Default::default(), rollbacks: 0 })
    }

    fn input(&self, player: usize, frame: usize) -> Input {
        self.inputs[player].get(frame).or(self.inputs[player].last()).copied().unwrap_or_default()
    }

    /// Takes a player's next input.
    fn receive(&mut self, player: usize, input: Input) {
        let frame = self.inputs[player].len();
        if frame < self.world.steps() as usize && input != self.input(player, frame) {
            self.world.clone_from(&self.past[frame % WINDOW]);
            self.rollbacks += 1;
        }
        self.inputs[player].push(input);
    }

    fn step_until(&mut self, end: usize) -> Fallible<()> {
        for frame in self.world.steps() as usize..end {
            self.past[frame % WINDOW].clone_from(&self.world);
            for (player, ball) in self.balls.into_iter().enumerate() {
                let [x, z] = self.input(player, frame).map(f32::from);
                self.world.body_mut(ball)?.apply_force([4000.0 * x, 0.0, 4000.0 * z])?;
            }
            self.world.step(1.0 / 60.0)?;
        }
        Ok(())
    }
}

/// Stands in for a player's hand.
fn pressed(player: usize, frame: usize) -> Input {
    [[1, 0], [-1, 0], [1, 1], [0, -1], [-1, -1], [0, 1]][(frame / (47 - 12 * player) + player) % 6]
}

fn main() -> Fallible<()> {
    let (mut peers, mut referee) = ([Peer::new()?, Peer::new()?], Peer::new()?);
    // From each player to the other: the frame in which an input arrives, and the input.
    let mut lines: [VecDeque<(usize, Input)>; 2] = Default::default();
    for frame in 0..FRAMES + WINDOW {
        for (player, peer) in peers.iter_mut().enumerate() {
            if frame < FRAMES {
                let input = pressed(player, frame);
                peer.receive(player, input);
                referee.receive(player, input);
                lines[player].push_back((frame + 2 + (5 * frame + player) % (WINDOW - 2), input));
            }
            while let Some(&(_, input)) = lines[1 - player].front().filter(|(due, _)| *due <= frame) {
                lines[1 - player].pop_front();
                peer.receive(1 - player, input);
            }
            peer.step_until(FRAMES.min(frame + 1))?;
        }
    }

    // The referee had every input in time.
    referee.step_until(FRAMES)?;
    for (player, peer) in peers.iter().enumerate() {
        println!("Peer {player} went back {} times, and ends with {:016x}.", peer.rollbacks, peer.world.checksum());
        assert!(peer.rollbacks > 10 && peer.world.checksum() == referee.world.checksum());
    }
    Ok(())
}

#[test]
fn the_peers_agree() -> Fallible<()> {
    main()
}
