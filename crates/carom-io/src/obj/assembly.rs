//! Collects an OBJ file's vertices and faces, and sorts them into objects once all are known:
//! a face may refer to a vertex further down.

use std::collections::HashMap;
use std::ops::Range;

use crate::limits::MAX_CORNERS;
use crate::polygon::{self, Budget};
use crate::{Model, Object, ReadError, ReadErrorKind};

const UNUSED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Assembly {
    vertices: Vec<[f64; 3]>,
    /// The corners of all faces, as vertex numbers counted from 1.
    corners: Vec<i64>,
    faces: Vec<Face>,
    objects: Vec<Heading>,
    groups: Vec<Heading>,
    budget: Budget,
}

struct Face {
    line: usize,
    corners: Range<usize>,
}

/// A name that holds for the faces up to the next heading.
struct Heading {
    name: String,
    first_face: usize,
}

impl Assembly {
    pub(super) fn add_vertex(&mut self, vertex: [f64; 3]) {
        self.vertices.push(vertex);
    }

    pub(super) fn add_face(
        &mut self,
        line: usize,
        indices: impl Iterator<Item = Result<i64, ReadErrorKind>>,
    ) -> Result<(), ReadErrorKind> {
        let (first, count) = (self.corners.len(), self.vertices.len());
        for index in indices {
            let index = index?;
            let number = if index < 0 { count as i64 + 1 + index } else { index };
            if number < 1 {
                return Err(ReadErrorKind::NoSuchVertex { index, count });
            }
            self.corners.push(number);
        }
        let corners = first..self.corners.len();
        if !(3..=MAX_CORNERS).contains(&corners.len()) {
            return Err(ReadErrorKind::CornerCount(corners.len()));
        }
        self.budget.spend_on(corners.len())?;
        self.faces.push(Face { line, corners });
        Ok(())
    }

    pub(super) fn begin_object(&mut self, name: &str) {
        self.objects.push(Heading { name: name.to_owned(), first_face: self.faces.len() });
    }

    pub(super) fn begin_group(&mut self, name: &str) {
        self.groups.push(Heading { name: name.to_owned(), first_face: self.faces.len() });
    }

    pub(super) fn finish(self) -> Result<Model, ReadError> {
        self.check_faces()?;
        let mut places = vec![UNUSED; self.vertices.len()];
        let objects = self.parts().into_iter().map(|(name, faces)| self.build_object(name, &faces, &mut places));
        Ok(Model::new(objects))
    }

    fn check_faces(&self) -> Result<(), ReadError> {
        let count = self.vertices.len();
        for face in &self.faces {
            if let Some(&index) = self.corners[face.corners.clone()].iter().find(|&&number| number > count as i64) {
                return Err(ReadErrorKind::NoSuchVertex { index, count }.on_line(face.line));
            }
        }
        if self.faces.is_empty() { Err(ReadErrorKind::NoTriangles.into()) } else { Ok(()) }
    }

    /// Each name that has faces, with its faces.
    fn parts(&self) -> Vec<(&str, Vec<&Face>)> {
        // Maya and 3ds Max write objects as groups; Blender uses groups inside objects.
        let headings = if self.objects.is_empty() { &self.groups } else { &self.objects };
        let starts = [("", 0)].into_iter().chain(headings.iter().map(|heading| (&*heading.name, heading.first_face)));
        let ends = headings.iter().map(|heading| heading.first_face).chain([self.faces.len()]);

        let mut parts = Vec::new();
        let mut part_named = HashMap::new();
        for ((name, start), end) in starts.zip(ends).filter(|((_, start), end)| start < end) {
            let part = *part_named.entry(name).or_insert_with(|| {
                parts.push((name, Vec::new()));
                parts.len() - 1
            });
            parts[part].1.extend(&self.faces[start..end]);
        }
        parts
    }

    /// `places` is scratch space: for each vertex of the file, its index in the object, or `UNUSED`.
    fn build_object(&self, name: &str, faces: &[&Face], places: &mut [u32]) -> Object {
        let corners_of = |face: &Face| self.corners[face.corners.clone()].iter().map(|&number| number as usize - 1);
        let mut used: Vec<usize> = Vec::new();
        for vertex in faces.iter().flat_map(|face| corners_of(face)) {
            if std::mem::replace(&mut places[vertex], 0) == UNUSED {
                used.push(vertex);
            }
        }
        used.sort_unstable();
        for (place, &vertex) in (0..).zip(&used) {
            places[vertex] = place;
        }
        let vertices: Vec<_> = used.iter().map(|&vertex| self.vertices[vertex]).collect();

        let (mut triangles, mut outline) = (Vec::with_capacity(faces.len()), Vec::new());
        for face in faces {
            outline.clear();
            outline.extend(corners_of(face).map(|vertex| places[vertex]));
            polygon::triangulate(&vertices, &outline, &mut triangles);
        }
        used.iter().for_each(|&vertex| places[vertex] = UNUSED);
        Object { name: (!name.is_empty()).then(|| name.to_owned()), node: None, vertices, triangles }
    }
}
