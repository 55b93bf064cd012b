//! Writes a model as OBJ.

use std::collections::HashSet;
use std::fmt::{self, Display};

use crate::Model;

impl Model {
    /// The text of an OBJ file, with an `o` for each object. Every coordinate reads back to the same bits.
    ///
    /// Readers join objects of one name, so a name that is missing or taken gets a number. What a name cannot hold in
    /// this format (a line end, a backslash, a `#`) becomes `_`.
    pub fn to_obj(&self) -> String {
        Obj(self).to_string()
    }
}

struct Obj<'a>(&'a Model);

impl Display for Obj<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut first_vertex, mut names) = (1, HashSet::new());
        for (index, object) in self.0.objects.iter().enumerate() {
            let name = object.name.as_deref().unwrap_or("").trim();
            let mut name = name.replace(|c: char| c.is_control() || c == '\\' || c == '#', "_");
            while name.is_empty() || names.contains(&name) {
                name = format!("{}_{index}", if name.is_empty() { "object" } else { &name });
            }
            writeln!(f, "o {name}")?;
            names.insert(name);

            object.vertices.iter().try_for_each(|[x, y, z]| writeln!(f, "v {x:?} {y:?} {z:?}"))?;
            for [a, b, c] in object.triangles.iter().map(|corners| corners.map(|it| first_vertex + u64::from(it))) {
                writeln!(f, "f {a} {b} {c}")?;
            }
            first_vertex += object.vertices.len() as u64;
        }
        Ok(())
    }
}
