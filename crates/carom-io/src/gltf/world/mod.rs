//! A world from the nodes that have physics.
//!
//! Each node with a `motion` is a body, and owns the colliders and triggers below it. Any other node that has one of
//! those, or holds a joint's end, is a fixed body. Where the engine differs from the extension, a note says so.

mod drives;
mod joints;
mod mobility;
mod motion;
mod shapes;
mod surfaces;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use carom_dynamics::d3::*;
use carom_dynamics::f64::d3 as precise;

pub(super) use self::drives::MOTOR_DAMPING;
pub(super) use self::mobility::Mobility;
use self::shapes::Shapes;
use self::surfaces::Surfaces;
use super::physics::{NodePhysics, Trigger};
use super::tree::descend;
use super::{Document, Outcome, invalid, item};
use crate::ReadErrorKind;

/// The rigid bodies of a glTF file, ready to step.
///
/// The `user_data` of each body, collider and joint is the index of its node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GltfWorld {
    /// The world, with the default settings.
    pub world: World,
    /// The bodies, in the order of their nodes.
    pub bodies: Vec<NodeBody>,
    /// The names of the file's collision systems. The first is the layer `1 << 0`.
    pub layers: Vec<String>,
    /// What was ignored or could only be approximated, in plain words.
    pub notes: Vec<String>,
    /// The other files that were read: those of its buffers.
    pub files: Vec<PathBuf>,
}

/// A body of a [`GltfWorld`], and where it comes from. Its pose is that of the node in the world, without the scale.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeBody {
    /// Its id in the [world](GltfWorld::world).
    pub id: BodyId,
    /// The index in the file's `nodes`.
    pub node: usize,
    /// The name of the node.
    pub name: Option<String>,
}

impl GltfWorld {
    /// The first body whose node has this name.
    pub fn body_named(&self, name: &str) -> Option<BodyId> {
        self.bodies.iter().find(|body| body.name.as_deref() == Some(name)).map(|body| body.id)
    }
}

impl Document<'_> {
    pub(crate) fn has_physics(&self) -> bool {
        self.tree.scene.iter().map(|&node| self.physics(node)).any(|it| it.motion.is_some() || is_solid(it))
    }

    pub(crate) fn world(&self) -> Outcome<GltfWorld> {
        if !self.has_physics() {
            return Err(ReadErrorKind::NoPhysics);
        }
        self.check_geometry_size()?;
        let (owners, surfaces) = (self.owners(), Surfaces::new(self)?);
        let mut world = World::default();
        let mut ids = HashMap::new();
        let mut bodies = Vec::new();
        for (node, body) in self.bodies(&owners, &surfaces)? {
            let id = self.at(node, || world.add(body).map_err(invalid))?;
            ids.insert(node, id);
            bodies.push(NodeBody { id, node, name: self.root.nodes[node].name.clone() });
        }
        for &node in &self.tree.scene {
            if let Some(connection) = &self.physics(node).joint {
                let ends = [node, connection.connected_node].map(|end| owners[end].unwrap_or(end));
                self.at(node, || joints::add(self, &mut world, node, connection, ends.map(|end| (end, ids[&end]))))?;
            }
        }
        let (notes, files) = (self.notes(), self.buffers.files.clone());
        Ok(GltfWorld { world, bodies, layers: surfaces.systems, notes, files })
    }

    fn physics(&self, node: usize) -> &NodePhysics {
        &self.root.nodes[node].extensions.physics
    }

    fn check_geometry_size(&self) -> Outcome<()> {
        let mut tops = Vec::new();
        for &node in &self.tree.scene {
            let NodePhysics { collider, trigger, .. } = self.physics(node);
            let geometries = collider.iter().map(|it| &it.geometry).chain(trigger.iter().flat_map(|it| &it.geometry));
            for top in geometries.filter_map(|geometry| geometry.node) {
                self.at(node, || item(&self.root.nodes, "node", top))?;
                tops.push(top);
            }
        }
        self.check_triangle_count(descend(&self.root.nodes, &tops))
    }

    /// For each node, that of the body which it is part of: the nearest at or above it that moves, or else that is solid.
    fn owners(&self) -> Vec<Option<usize>> {
        let mut owners: Vec<Option<usize>> = vec![None; self.root.nodes.len()];
        for &node in &self.tree.scene {
            let (own, above) = (self.physics(node), self.tree.parents[node].and_then(|parent| owners[parent]));
            let is_carried = above.is_some_and(|above| self.physics(above).motion.is_some());
            owners[node] = if own.motion.is_some() || is_solid(own) && !is_carried { Some(node) } else { above };
        }
        owners
    }

    fn bodies(&self, owners: &[Option<usize>], surfaces: &Surfaces) -> Outcome<BTreeMap<usize, Body>> {
        let (mut bodies, mut shapes) = (BTreeMap::new(), Shapes::new(self));
        let mut trigger_parts = HashSet::new();
        for &node in &self.tree.scene {
            let NodePhysics { motion, collider, trigger, joint } = self.physics(node);
            self.at(node, || {
                let owner = owners[node].unwrap_or(node);
                let mut colliders = Vec::new();
                if let Some(json) = collider {
                    let is_solid = self.physics(owner).motion.as_ref().is_some_and(|it| !it.is_kinematic);
                    let shape = shapes.collider(node, owner, &json.geometry, is_solid)?;
                    colliders.extend(shape.map(|it| surfaces.dress(it, json.physics_material, json.collision_filter)));
                }
                if let Some(json) = trigger.as_ref().filter(|_| !trigger_parts.contains(&node)) {
                    let shape = self.trigger(&mut shapes, [node, owner], json, &mut trigger_parts)?;
                    colliders.extend(shape.map(|it| surfaces.dress(it.sensor(true), None, json.collision_filter)));
                }

                let mut needed = Vec::from_iter((motion.is_some() || !colliders.is_empty()).then_some(owner));
                if let Some(connection) = joint {
                    item(owners, "node", connection.connected_node)?;
                    needed.extend([node, connection.connected_node].map(|end| owners[end].unwrap_or(end)));
                }
                for node in needed {
                    bodies.entry(node).or_insert_with(Vec::new);
                }
                for collider in colliders {
                    bodies.entry(owner).or_default().push(collider?.user_data(node as u64));
                }
                Ok(())
            })?;
        }
        let body = |(node, colliders)| Ok((node, self.at(node, || motion::body(self, node, colliders))?));
        bodies.into_iter().map(body).collect()
    }

    /// A compound trigger is one sensor, so that what passes from part to part enters it once. Its parts join `taken`.
    fn trigger(
        &self,
        shapes: &mut Shapes<'_>,
        [node, owner]: [usize; 2],
        json: &Trigger,
        taken: &mut HashSet<usize>,
    ) -> Outcome<Option<Collider>> {
        if json.nodes.is_empty() {
            let geometry = json.geometry.as_ref().ok_or_else(|| invalid("a trigger needs `geometry` or `nodes`"))?;
            return shapes.collider(node, owner, geometry, true);
        }
        let (mut parts, mut waiting) = (Vec::new(), vec![(node, json)]);
        while let Some((above, trigger)) = waiting.pop() {
            if let Some(geometry) = &trigger.geometry {
                parts.extend(shapes.collider(above, owner, geometry, true)?.map(|it| (it.pose, it.shape)));
            }
            if trigger.collision_filter.is_some_and(|filter| Some(filter) != json.collision_filter) {
                self.note(above, "a part of a compound trigger takes the filter of the whole, not its own");
            }
            for &part in trigger.nodes.iter().filter(|&&part| taken.insert(part)) {
                let inner = item(&self.root.nodes, "node", part)?.extensions.physics.trigger.as_deref();
                let mut ancestors = std::iter::successors(self.tree.parents[part], |&it| self.tree.parents[it]);
                let Some(inner) = inner.filter(|_| ancestors.any(|ancestor| ancestor == above)) else {
                    return Err(invalid(format!("a trigger's part must be a trigger below it, but is node {part}")));
                };
                waiting.push((part, inner));
            }
        }
        (!parts.is_empty()).then(|| Shape::compound(parts).map(Collider::new).map_err(invalid)).transpose()
    }

    /// The frame of `node` as seen from that of `owner`.
    fn pose_on(&self, owner: usize, node: usize) -> precise::Pose {
        let [outer, inner] = [owner, node].map(|node| self.tree.placements[node].pose());
        if owner == node { precise::Pose::IDENTITY } else { outer.inverse_times(inner) }
    }
}

fn is_solid(physics: &NodePhysics) -> bool {
    physics.collider.is_some() || physics.trigger.is_some()
}

fn rounded(pose: precise::Pose) -> Pose {
    Pose::new(pose.position.cast(), pose.rotation.cast())
}
