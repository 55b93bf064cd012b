//! The triangles that nodes show: morphed, skinned, instanced and placed.

use std::collections::HashMap;

use carom_dynamics::f64::d3::*;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::accessor::Accessor;
use super::schema::InstanceAttributes;
use super::tree::{Placement, descend};
use super::{Document, Outcome, invalid, item, within};
use crate::{Model, Object, ReadErrorKind};

/// The most triangles with every instance counted: as many as the largest OBJ file holds.
const MAX_TRIANGLES: u64 = 25_000_000;

/// How many sets of four joints can move a vertex.
const JOINT_SETS: u32 = 4;

impl Document<'_> {
    /// An object for each node of the scene that has a mesh.
    pub(crate) fn model(&self) -> Outcome<Model> {
        self.check_triangle_count(self.tree.scene.iter().copied())?;
        let mut objects = Vec::new();
        for &node in self.tree.scene.iter().filter(|&&node| self.root.nodes[node].mesh.is_some()) {
            let object = self.at(node, || self.object(node, self.tree.placements[node].matrix, Mat4::IDENTITY))?;
            let json = &self.root.nodes[node];
            let name = json.name.clone().or_else(|| self.root.meshes[json.mesh?].name.clone());
            objects.push(Object { name, node: Some(node), ..object });
        }
        Ok(Model { notes: self.notes(), files: self.buffers.files.clone(), ..Model::with_triangles(objects)? })
    }

    /// The meshes of `top` and of all below it, in its own frame after `stretch`.
    pub(super) fn geometry_below(&self, top: usize, stretch: Mat3) -> Outcome<Object> {
        let stretch = Mat4::from_affine(stretch, Vec3::ZERO);
        let from_world = stretch * self.tree.placements[top].matrix.inverse();
        let (mut all, mut matrices) = (Object::default(), HashMap::new());
        for node in descend(&self.root.nodes, &[top]) {
            let matrix = match self.tree.parents[node].and_then(|parent| matrices.get(&parent)) {
                Some(&parent) => parent * Placement::of(&self.root.nodes[node])?.matrix,
                None => stretch,
            };
            matrices.insert(node, matrix);
            all.append(&self.object(node, matrix, from_world)?);
        }
        Ok(all)
    }

    /// Refuses a small file that unfolds into a vast one, before anything is decoded. Whatever else takes time for each
    /// instance counts as a triangle too.
    pub(super) fn check_triangle_count(&self, nodes: impl Iterator<Item = usize>) -> Outcome<()> {
        let mut total = 0_u64;
        for node in nodes {
            total = total.saturating_add(self.at(node, || self.cost(node))?);
            ReadErrorKind::check_count("triangles, with every instance counted", total, MAX_TRIANGLES)?;
        }
        Ok(())
    }

    fn cost(&self, node: usize) -> Outcome<u64> {
        let json = &self.root.nodes[node];
        let Some(mesh) = json.mesh else { return Ok(1) };
        let count = |accessor: usize| Ok(item(&self.root.accessors, "accessor", accessor)?.count.0);
        let mut cost =
            1 + json.skin.map_or(Ok(0), |skin| item(&self.root.skins, "skin", skin).map(|it| it.joints.len()))? as u64;
        for primitive in &item(&self.root.meshes, "mesh", mesh)?.primitives {
            let listed = primitive.indices.map(|it| it.value()).or(attribute(primitive, Semantic::Positions));
            let corners = listed.map_or(Ok(0), count)?;
            let triangles = if primitive.mode == Valid(Mode::Triangles) { corners / 3 } else { corners };
            let passes = 1 + self.morphs(node, primitive).count() as u64;
            let targets = primitive.targets.as_ref().map_or(0, Vec::len) as u64;
            cost = cost.saturating_add(triangles.saturating_mul(passes)).saturating_add(1 + targets);
        }
        let instancing = json.extensions.instancing.as_ref().and_then(|it| first_of(&it.attributes));
        Ok(cost.saturating_mul(instancing.map_or(Ok(1), count)?.max(1)))
    }

    /// A skinned mesh stands where its joints are in the world, and takes `from_world` in place of `matrix`.
    fn object(&self, node: usize, matrix: Mat4, from_world: Mat4) -> Outcome<Object> {
        let (json, mut object) = (&self.root.nodes[node], Object::default());
        let Some(mesh) = json.mesh else { return Ok(object) };
        let skin = json.skin.map(|skin| self.joint_matrices(skin)).transpose()?;
        let mut own = Object::default();
        for primitive in &item(&self.root.meshes, "mesh", mesh)?.primitives {
            let part = self.primitive(node, primitive, skin.as_deref());
            own.append(&part.map_err(|kind| within(format!("mesh {mesh}"), kind))?);
        }

        let mut place = |matrix: Mat4| {
            let mirrors = matrix.linear().determinant() < 0.0;
            object.append(&Object::new(
                own.vertices.iter().map(|&vertex| matrix.transform_point(vertex.into()).to_array()),
                own.triangles.iter().map(|&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] }),
            ));
        };
        match (&skin, &json.extensions.instancing) {
            (Some(_), _) => place(from_world),
            (None, Some(instancing)) => self.for_each_instance(&instancing.attributes, |own| place(matrix * own))?,
            (None, None) => place(matrix),
        }
        match object.vertices.as_flattened().iter().find(|number| !number.is_finite()) {
            Some(number) => Err(invalid(format!("mesh {mesh}: a coordinate must be a finite number, but is {number}"))),
            None => Ok(object),
        }
    }

    fn for_each_instance(&self, attributes: &InstanceAttributes, mut visit: impl FnMut(Mat4)) -> Outcome<()> {
        fn optional<const N: usize>(list: &Option<Accessor<'_, N>>, place: usize) -> Outcome<Option<[f64; N]>> {
            list.as_ref().map(|list| list.get(place)).transpose()
        }
        let Some(first) = first_of(attributes) else {
            visit(Mat4::IDENTITY);
            return Ok(());
        };
        let translations = attributes.translation.map(|index| self.accessor(index)).transpose()?;
        let rotations = attributes.rotation.map(|index| self.accessor(index)).transpose()?;
        let scales = attributes.scale.map(|index| self.accessor(index)).transpose()?;
        for place in 0..self.root.accessors[first].count.0 as usize {
            let translation = optional(&translations, place)?.unwrap_or_default();
            visit(Placement::from_parts(translation, optional(&rotations, place)?, optional(&scales, place)?)?.matrix);
        }
        Ok(())
    }

    /// With only the vertices that it uses: many may share one long list.
    fn primitive(&self, node: usize, primitive: &Primitive, skin: Option<&[Mat4]>) -> Outcome<Object> {
        let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok(Object::default()) };
        let positions = self.accessor::<3>(positions)?;
        if !positions.has_data() {
            return Err(invalid("its positions have no data, as if compressed; export it without compression"));
        }
        let mut triangles = self.triangles(node, primitive, positions.count)?;
        let mut used = triangles.as_flattened().to_vec();
        used.sort_unstable();
        used.dedup();
        triangles
            .as_flattened_mut()
            .iter_mut()
            .for_each(|corner| *corner = used.partition_point(|it| it < corner) as u32);

        let mut points =
            used.iter().map(|&it| positions.get(it as usize).map(Vec3::from)).collect::<Outcome<Vec<_>>>()?;
        for (offsets, weight) in self.morphs(node, primitive) {
            let offsets = self.accessor::<3>(offsets)?;
            for (point, &vertex) in points.iter_mut().zip(&used) {
                *point += Vec3::from(offsets.get(vertex as usize)?) * weight;
            }
        }
        if let Some(joints) = skin {
            self.apply_skin(primitive, joints, &used, &mut points)?;
        }
        Ok(Object { triangles, ..Object::new(points.into_iter().map(|point| point.to_array()), []) })
    }

    fn triangles(&self, node: usize, primitive: &Primitive, vertex_count: usize) -> Outcome<Vec<[u32; 3]>> {
        let indices = primitive.indices.map(|indices| self.accessor::<1>(indices.value())).transpose()?;
        if indices.as_ref().is_some_and(|indices| !indices.is_unsigned()) {
            return Err(invalid("its indices must be unsigned whole numbers in a buffer"));
        }
        let count = indices.as_ref().map_or(vertex_count, |indices| indices.count);
        let (triangle_count, places): (usize, fn(usize) -> [usize; 3]) = match primitive.mode {
            Valid(Mode::Triangles) if count % 3 == 0 => (count / 3, |n| [3 * n, 3 * n + 1, 3 * n + 2]),
            Valid(Mode::Triangles) => return Err(invalid(format!("{count} corners do not make whole triangles"))),
            Valid(Mode::TriangleStrip) => (count.saturating_sub(2), |n| [n, n + 1 + n % 2, n + 2 - n % 2]),
            Valid(Mode::TriangleFan) => (count.saturating_sub(2), |n| [n + 1, n + 2, 0]),
            Valid(_) => {
                self.note(node, "points and lines are skipped");
                return Ok(Vec::new());
            }
            _ => return Err(invalid("its mode is not one that glTF has")),
        };
        let corner = |place: usize| indices.as_ref().map_or(Ok(place as u32), |list| Ok(list.get(place)?[0] as u32));
        (0..triangle_count).map(places).map(|[a, b, c]| Ok([corner(a)?, corner(b)?, corner(c)?])).collect()
    }

    /// The accessor and the weight of each morph target that moves vertices.
    fn morphs<'a>(&'a self, node: usize, primitive: &'a Primitive) -> impl Iterator<Item = (usize, f64)> {
        let json = &self.root.nodes[node];
        let weights = json.weights.as_ref().or_else(|| self.root.meshes[json.mesh?].weights.as_ref());
        let targets = primitive.targets.iter().flatten().zip(weights.into_iter().flatten());
        let active = targets.filter(|(_, weight)| **weight != 0.0);
        active.filter_map(|(target, &weight)| Some((target.positions?.value(), weight.into())))
    }

    fn joint_matrices(&self, skin: usize) -> Outcome<Vec<Mat4>> {
        let skin = item(&self.root.skins, "skin", skin)?;
        let binds = skin.inverse_bind_matrices.map(|index| self.accessor::<16>(index.value())).transpose()?;
        let matrix = |(place, node): (usize, usize)| {
            let bind = binds.as_ref().map_or(Ok(Mat4::IDENTITY), |binds| binds.get(place).map(Mat4::from))?;
            Ok(item(&self.tree.placements, "node", node)?.matrix * bind)
        };
        skin.joints.iter().map(|node| node.value()).enumerate().map(matrix).collect()
    }

    fn apply_skin(&self, primitive: &Primitive, joints: &[Mat4], used: &[u32], points: &mut [Vec3]) -> Outcome<()> {
        let set = |set| attribute(primitive, Semantic::Joints(set)).zip(attribute(primitive, Semantic::Weights(set)));
        let open = |(joints, weights)| Ok((self.accessor::<4>(joints)?, self.accessor::<4>(weights)?));
        let sets = (0..JOINT_SETS).map_while(set).map(open).collect::<Outcome<Vec<_>>>()?;
        for (point, &vertex) in points.iter_mut().zip(used) {
            let (mut moved, mut total) = (Vec3::ZERO, 0.0);
            for (numbers, weights) in &sets {
                let pairs = numbers.get(vertex as usize)?.into_iter().zip(weights.get(vertex as usize)?);
                for (joint, weight) in pairs.filter(|&(_, weight)| weight != 0.0) {
                    moved += item(joints, "joint of its skin", joint as usize)?.transform_point(*point) * weight;
                    total += weight;
                }
            }
            *point = if total == 0.0 { *point } else { moved / total };
        }
        Ok(())
    }
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<usize> {
    primitive.attributes.get(&Valid(semantic)).map(|accessor| accessor.value())
}

fn first_of(attributes: &InstanceAttributes) -> Option<usize> {
    attributes.translation.or(attributes.rotation).or(attributes.scale)
}
