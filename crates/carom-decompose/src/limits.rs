//! The limits on input. Those of [`carom_shapes::limits`] hold too.

/// The most points of an outline, those of its holes included. It bounds the time that the worst outline takes.
pub const MAX_OUTLINE_POINTS: usize = 1 << 16;

/// The greatest cap on the parts of a mesh. It bounds the time that a tiny tolerance takes.
pub const MAX_MESH_PARTS: usize = 1 << 14;

/// The least cap on the vertices of a part: those of the box around it, from which a capped part is carved.
pub const MIN_PART_VERTICES: usize = 8;

/// The most edges of a mesh that lack a triangle on one side. Every test of what is inside visits them all.
pub const MAX_OPEN_EDGES: usize = 1 << 16;

/// The least tolerance, as a share of the diagonal of the mesh's box.
pub const MIN_TOLERANCE_SHARE: f64 = 1e-6;

/// The least tolerance, in roundings of the mesh's coordinates. A hull smooths away what stands out by 16 of them.
pub const MIN_TOLERANCE_ROUNDINGS: f64 = 64.0;
