//! What colliders cache, as bytes: their enlarged boxes, the trees, and the axis of a pair.

use super::{Colliders, Posed, Presence};
use crate::QuerySpace;
use crate::convex::Axis;
use crate::scene::Slots;
use crate::shape::Geometry;
use carom_math::internal::Zeroable;
use carom_shapes::internal::{Loaded, Reader, Writer};

impl<S: QuerySpace> Colliders<S> {
    /// For their ids.
    pub fn slots(&self) -> &Slots<Posed<S>> {
        &self.colliders
    }

    /// The same, to load and steer them.
    pub fn slots_mut(&mut self) -> &mut Slots<Posed<S>> {
        &mut self.colliders
    }

    /// Writes the boxes and the trees.
    pub fn save_caches(&self, out: &mut Writer) {
        for index in self.indices() {
            let proxy = &self.proxies[index as usize];
            out.flags([proxy.changed]);
            out.sparse(self.colliders[index].room);
            out.sparse(proxy.bounds);
            out.option(proxy.previous, |out, previous| out.unlike(proxy.bounds, previous));
        }
        self.standing.save(out);
        self.moving.save(out);
    }

    /// Gives them to the same colliders.
    pub fn load_caches(&mut self, input: &mut Reader<'_>) -> Loaded<()> {
        self.changed.clear();
        for (index, collider) in (0..).zip(self.colliders.open().0) {
            let (Some(collider), Some(proxy)) = (collider, self.proxies.get_mut(index as usize)) else { continue };
            let [changed] = input.flags()?;
            proxy.changed = changed && proxy.presence != Presence::Absent;
            (collider.room, proxy.bounds) = (input.sparse()?, input.bounds(Zeroable::zeroed())?);
            proxy.previous = input.option(|input| input.bounds(proxy.bounds))?;
            self.changed.extend(proxy.changed.then_some(index));
        }
        let bounds = |index: u32| self.proxies[index as usize].bounds;
        self.standing.load(&bounds, input)?;
        self.moving.load(&bounds, input)
    }

    /// Reads two colliders that could be a pair, in the order in which they are collided.
    pub fn load_pair(&self, input: &mut Reader<'_>) -> Loaded<[u32; 2]> {
        let [a, b] = [self.colliders.load_index("collider", input)?, self.colliders.load_index("collider", input)?];
        let is_there = |index: u32| self.proxies[index as usize].presence != Presence::Absent;
        let are_two = self.labels[a as usize].body != self.labels[b as usize].body && is_there(a) && is_there(b);
        let pair = self.ordered([a, b]).filter(|_| are_two);
        pair.ok_or_else(|| input.invalid(format_args!("colliders {a} and {b} cannot meet")))
    }

    /// Reads the axis of such a pair.
    pub fn load_axis(&self, pair: [u32; 2], input: &mut Reader<'_>) -> Loaded<Axis> {
        let [a, b] = pair.map(|index| match &self.posed(index).0.0 {
            Geometry::Cuboid(_) => [2 * S::DIM, 12],
            Geometry::Hull(packed) => [packed.hull.face_count(), packed.hull.edges().len()],
            _ => [0, 0],
        });
        Ok(match input.below(4, "a kind of axis")? {
            0 => Axis::Unknown,
            1 => Axis::FaceOfA(input.below(a[0], "a face")?),
            2 => Axis::FaceOfB(input.below(b[0], "a face")?),
            _ => Axis::Edges([input.below(a[1], "an edge")?, input.below(b[1], "an edge")?]),
        })
    }
}

impl Axis {
    /// Writes it.
    pub fn save(self, out: &mut Writer) {
        let numbers: &[u32] = match self {
            Self::Unknown => &[0],
            Self::FaceOfA(face) => &[1, face],
            Self::FaceOfB(face) => &[2, face],
            Self::Edges([a, b]) => &[3, a, b],
        };
        numbers.iter().for_each(|&number| out.whole(number));
    }
}
