//! A moment, and all that is drawn over it.

use std::sync::Arc;

use carom_narrow::QuerySpace;

use crate::moment::Moment;
use crate::overlays::Layer;
use crate::sketch::Sketch;
use crate::subject::Source;

pub(crate) struct Frame {
    pub moment: Moment,
    pub sketches: Vec<(Layer, Arc<Sketch>)>,
    /// For each body 0, or a number that it shares with its island.
    pub islands: Option<Vec<u32>>,
}

impl Frame {
    /// `dt` is the length of the last step.
    pub(crate) fn new<S: QuerySpace>(
        source: &impl Source<S>,
        moment: Moment,
        layers: impl Iterator<Item = Layer>,
        marks: Arc<Sketch>,
        dt: f64,
    ) -> Self {
        let (mut sketches, mut islands) = (Vec::new(), None);
        for layer in layers {
            if layer == Layer::Islands {
                islands = source.islands();
            } else {
                let mut sketch = Sketch::new();
                source.draw(layer, &moment, dt, &mut sketch);
                sketches.push((layer, Arc::new(sketch)));
            }
        }
        sketches.push((Layer::Marks, marks));
        Self { moment, sketches, islands }
    }

    /// About how many bytes its overlays take in a page.
    pub(crate) fn overlay_size(&self) -> usize {
        let sketches = self.sketches.iter().map(|(_, sketch)| sketch.size());
        sketches.chain(self.islands.iter().map(|islands| size_of_val(&islands[..]))).sum()
    }
}
