//! Where each node is, and which nodes make the scene.

use std::array::from_fn;

use carom_dynamics::f64::d3::*;

use super::schema::{Node, Root};
use super::{Outcome, invalid, item, within};
use crate::{ReadErrorKind, ReadOptions, Up};

const MAX_NODES: u64 = 2_000_000;

/// How deep nodes may be nested. A rope that is modeled link in link has hundreds.
const MAX_DEPTH: u64 = 10_000;

pub(super) struct Tree {
    pub parents: Vec<Option<usize>>,
    /// In the world, for every node.
    pub placements: Vec<Placement>,
    /// The nodes of the scene, each before its children.
    pub scene: Vec<usize>,
}

impl Tree {
    pub fn new(root: &Root, options: &ReadOptions) -> Outcome<Self> {
        let nodes = &root.nodes;
        ReadErrorKind::check_count("nodes", nodes.len() as u64, MAX_NODES)?;
        let parents = parents(nodes)?;
        let roots: Vec<_> = (0..nodes.len()).filter(|&node| parents[node].is_none()).collect();
        let all: Vec<_> = descend(nodes, &roots).collect();
        if all.len() < nodes.len() {
            return Err(invalid("some node is its own ancestor"));
        }

        let mut is_in_scene = vec![root.scenes.is_empty(); nodes.len()];
        if !root.scenes.is_empty() {
            for &node in &item(&root.scenes, "scene", root.scene.unwrap_or(0))?.nodes {
                item(nodes, "node", node)?;
                is_in_scene[node] = true;
            }
        }
        let top = Placement::of_file(options);
        let (mut placements, mut depths) = (vec![top; nodes.len()], vec![1; nodes.len()]);
        for &node in &all {
            let own = Placement::of(&nodes[node]).map_err(|kind| within(format!("node {node}"), kind))?;
            placements[node] = parents[node].map_or(top, |parent| placements[parent]).then(own);
            if let Some(parent) = parents[node] {
                (depths[node], is_in_scene[node]) = (depths[parent] + 1, is_in_scene[node] || is_in_scene[parent]);
            }
            ReadErrorKind::check_count("levels of nested nodes", depths[node], MAX_DEPTH)?;
        }
        Ok(Self { parents, placements, scene: all.into_iter().filter(|&node| is_in_scene[node]).collect() })
    }
}

fn parents(nodes: &[Node]) -> Outcome<Vec<Option<usize>>> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            item(nodes, "node", child).map_err(|kind| within(format!("node {parent}"), kind))?;
            if let Some(other) = parents[child].replace(parent) {
                return Err(invalid(format!("node {child} is a child of both node {other} and node {parent}")));
            }
        }
    }
    Ok(parents)
}

/// `tops` and all below them, each before its children.
pub(super) fn descend<'a>(nodes: &'a [Node], tops: &[usize]) -> impl Iterator<Item = usize> + use<'a> {
    let mut waiting: Vec<_> = tops.iter().rev().copied().collect();
    std::iter::from_fn(move || waiting.pop().inspect(|&node| waiting.extend(nodes[node].children.iter().rev())))
}

/// A transform that may stretch, shear and mirror.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub matrix: Mat4,
    /// −1 for the axes that are mirrored. The matrix tells only whether an odd number are.
    pub signs: Vec3,
}

impl Placement {
    pub fn of(node: &Node) -> Outcome<Self> {
        if let Some(entries) = &node.matrix {
            let matrix = Mat4::from(**entries);
            return Ok(Self { matrix, signs: Vec3::new(matrix.linear().determinant().signum(), 1.0, 1.0) });
        }
        Self::from_parts(node.translation, node.rotation, node.scale)
    }

    pub fn from_parts(translation: [f64; 3], rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> Outcome<Self> {
        let scale = scale.unwrap_or([1.0; 3]);
        let linear = unit_rotation(rotation)?.to_matrix() * Mat3::from_diagonal(scale.into());
        Ok(Self { matrix: Mat4::from_affine(linear, translation), signs: scale.map(f64::signum).into() })
    }

    fn of_file(options: &ReadOptions) -> Self {
        let axes = if options.up == Up::Z { [Vec3::X, -Vec3::Z, Vec3::Y] } else { [Vec3::X, Vec3::Y, Vec3::Z] };
        Self { matrix: Mat4::from_affine(Mat3::from_columns(axes) * options.scale, Vec3::ZERO), signs: [1.0; 3].into() }
    }

    fn then(self, child: Self) -> Self {
        Self { matrix: self.matrix * child.matrix, signs: self.signs.scale(child.signs) }
    }

    /// The rigid part. Its y is the node's own, since shapes stand along that.
    pub fn pose(self) -> Pose {
        let [x, y, z] = from_fn(|axis| self.matrix.linear().column(axis) * self.signs[axis]);
        let y = y.normalize_or(z.cross(x).normalize_or(Vec3::Y));
        let x = x.reject_from(y).normalize_or(y.cross(z).normalize_or(y.any_perpendicular()));
        Pose::new(self.matrix.translation(), Quat::from_matrix(Mat3::from_columns([x, y, x.cross(y)])).normalize())
    }

    /// The rest, which acts before the [`pose`](Self::pose).
    pub fn stretch(self) -> Mat3 {
        self.pose().rotation.inverse().to_matrix() * self.matrix.linear()
    }
}

/// Files round their quaternions, and some never normalize them.
pub(super) fn unit_rotation(quaternion: Option<[f64; 4]>) -> Outcome<Quat> {
    let Some(parts) = quaternion else { return Ok(Quat::IDENTITY) };
    let is_usable = (1e-12..1e12).contains(&parts.iter().map(|part| part * part).sum::<f64>());
    let refusal = || invalid(format!("a rotation must be a unit quaternion, but is {parts:?}"));
    is_usable.then(|| Quat::from(parts).normalize()).ok_or_else(refusal)
}
