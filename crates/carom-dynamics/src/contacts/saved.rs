//! Contacts as bytes.

use super::{Contacts, Record};
use crate::WorldSpace;
use crate::bodies::{Bodies, NONE};
use crate::constraints::contact::{Contact, Sides};
use crate::graph::Seating;
use crate::pairs::{PairState, Pairs};
use alloc::vec::Vec;
use carom_math::internal::Zeroable;
use carom_math::{Scalar, Vector};
use carom_narrow::PartId;
use carom_narrow::internal::Colliders;
use carom_shapes::internal::{Loaded, Reader, Writer};

impl<S: WorldSpace> Contacts<S> {
    pub fn save(&self, (pairs, scene, bodies): (&Pairs<S>, &Colliders<S>, &Bodies<S>), out: &mut Writer) {
        out.list(pairs.records.indices().filter(|&pair| pairs.first_contact(pair).is_some()), |out, pair| {
            let sides = Sides::new(pairs.records[pair].colliders, scene, bodies);
            out.whole(pair);
            out.flags([pairs.records[pair].has_begun]);
            out.list(self.of(pair, pairs).collect::<Vec<_>>().into_iter().rev(), |out, index| {
                let (contact, Record { ids, parts: [a, b], .. }) = (self.graph.get(index), self.records[index]);
                ids.into_iter().chain([a.part, a.facet, b.part, b.facet]).for_each(|number| out.whole(number));
                out.numbers(contact.normal);
                out.unlike(Contact::blank(contact.normal, &sides), contact);
                out.sparse(self.surface(index));
                self.graph.save_place(index, out);
            });
        });
    }

    pub fn load(
        &mut self,
        (pairs, scene, bodies): (&mut Pairs<S>, &Colliders<S>, &Bodies<S>),
        input: &mut Reader<'_>,
    ) -> Loaded<()> {
        let mut seating = Seating::new();
        input.each(|input| {
            let (pair, mut first) = (pairs.load_idle(input)?, NONE);
            let (sides, ends) = (Sides::new(pairs.records[pair].colliders, scene, bodies), pairs.links.bodies(pair));
            [pairs.records[pair].has_begun] = input.flags()?;
            input.each(|input| {
                let mut record = Record { pair, next: first, ids: [0; 4], parts: [PartId::default(); 2] };
                let parts = record.parts.iter_mut().flat_map(|id| [&mut id.part, &mut id.facet]);
                record.ids.iter_mut().chain(parts).try_for_each(|field| input.whole().map(|number| *field = number))?;
                let blank = Contact::blank(input.numbers()?, &sides);
                let contact = input.unlike(blank)?;
                first = self.add(record, input.sparse()?);
                seating.load_place((first, ends, contact), bodies, input)
            })?;
            input.require(first != NONE, format_args!("pair {pair} touches nowhere"))?;
            pairs.set_state(pair, PairState::Touching(first));
            Ok(())
        })?;
        self.graph = seating.finish(bodies, input)?;
        Ok(())
    }

    /// Has a new pair count as touching until it is next collided.
    pub fn presume(&mut self, pair: u32, pairs: &mut Pairs<S>, scene: &Colliders<S>, bodies: &Bodies<S>) {
        let (record, ends) = (pairs.records[pair], pairs.links.bodies(pair));
        let blank = Contact::blank(Vector::along(1, Scalar::ONE), &Sides::new(record.colliders, scene, bodies));
        let contact = self.add(Record { pair, next: NONE, ids: [0; 4], parts: Default::default() }, Zeroable::zeroed());
        let touches = if record.has_begun { Scalar::ONE } else { Scalar::ZERO };
        self.graph.insert(contact, ends, bodies, Contact { touches, ..blank }.expired());
        if !ends.into_iter().any(|body| bodies.is_dynamic(body) && bodies.is_awake(body)) {
            self.graph.park(contact);
        }
        pairs.set_state(pair, PairState::Touching(contact));
    }
}
