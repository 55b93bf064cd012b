//! Materials and collision filters.

use carom_dynamics::d3::{Collider, Layers, Mix};

use crate::ReadErrorKind;
use crate::gltf::physics::{Combine, Filter, Material};
use crate::gltf::{Document, Outcome, item};

pub(super) struct Surfaces<'a> {
    materials: &'a [Material],
    /// For a material that names no rule.
    friction_mix: Mix,
    /// One for each filter.
    layers: Vec<Layers>,
    /// The name of each layer.
    pub systems: Vec<String>,
}

impl<'a> Surfaces<'a> {
    pub fn new(document: &'a Document<'_>) -> Outcome<Self> {
        let library = &document.root.extensions.library;
        let materials = &*library.physics_materials;
        if materials.iter().any(|it| it.static_friction != it.dynamic_friction) {
            document.note(None, "static friction is ignored where it differs; dynamic friction holds at rest too");
        }
        let bounces_by = |rule| materials.iter().any(|it| it.restitution_combine == Some(rule));
        if bounces_by(Combine::Maximum) && bounces_by(Combine::Multiply) {
            document.note(None, "where the restitution rules `maximum` and `multiply` meet, `multiply` counts");
        }
        // Scenes are authored in engines that average. But that rule would outrank one that a material does name.
        let names_another = materials.iter().any(|it| it.friction_combine.is_some_and(|it| it != Combine::Average));
        let friction_mix = if names_another { Mix::GeometricMean } else { Mix::Mean };

        let mut systems = Vec::new();
        let layers = library.collision_filters.iter().map(|it| layers(it, &mut systems)).collect::<Outcome<_>>()?;
        Ok(Self { materials, friction_mix, layers, systems })
    }

    pub fn dress(&self, collider: Collider, material: Option<usize>, filter: Option<usize>) -> Outcome<Collider> {
        let layers = filter
            .map_or(Ok(&Layers::new(u64::MAX, u64::MAX)), |it| item(&self.layers, "collision filter", it))
            .copied()?;
        let mut collider = collider.layers(layers).friction_mix(self.friction_mix);
        if let Some(index) = material {
            let material = item(self.materials, "physics material", index)?;
            (collider.friction, collider.restitution) = (material.dynamic_friction, material.restitution);
            collider.friction_mix = material.friction_combine.map_or(collider.friction_mix, mix);
            collider.restitution_mix = material.restitution_combine.map_or(collider.restitution_mix, mix);
            collider.material = Some(index as u32);
        }
        Ok(collider)
    }
}

fn mix(rule: Combine) -> Mix {
    match rule {
        Combine::Average => Mix::Mean,
        Combine::Minimum => Mix::Min,
        Combine::Maximum => Mix::Max,
        Combine::Multiply => Mix::Product,
    }
}

/// One system in common is enough to collide. The specification's formula asks for all, but its own sample does not.
/// What is in no system collides with everything that it wants to.
fn layers(filter: &Filter, systems: &mut Vec<String>) -> Outcome<Layers> {
    let mut bits = |names: &[String]| {
        names.iter().try_fold(0, |bits: u64, name| -> Outcome<u64> {
            let layer = systems.iter().position(|known| known == name).unwrap_or_else(|| {
                systems.push(name.clone());
                systems.len() - 1
            });
            ReadErrorKind::check_count("collision systems", systems.len() as u64, u64::BITS.into())?;
            Ok(bits | 1 << layer)
        })
    };
    let member_of = Some(bits(&filter.collision_systems)?).filter(|&bits| bits != 0).unwrap_or(u64::MAX);
    let wanted = filter.collide_with_systems.as_deref().map_or(Ok(u64::MAX), &mut bits)?;
    Ok(Layers::new(member_of, wanted & !bits(&filter.not_collide_with_systems)?))
}
