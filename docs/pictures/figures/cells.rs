//! How six indexes divide the same boxes, and what each finds in a circle.

use crate::Fallible;
use carom::broad::D2;
use carom::broad::d2::*;

/// The side of the world, and of its picture in pixels.
const SIDE: f32 = 236.0;

pub fn indexes() -> Fallible<String> {
    let boxes = town()?;
    let world = Aabb::new([0.0, 0.0], [SIDE, SIDE])?;
    let panels = [
        panel("DynamicTree", filled(DynamicTree::default(), &boxes)?)?,
        panel("StaticTree", StaticTree::from_boxes(&boxes)?)?,
        panel("Quadtree", filled(Quadtree::new(Subdivision::default().root(world).leaf_capacity(12))?, &boxes)?)?,
        panel("UniformGrid, SpatialHash", filled(UniformGrid::new(world, SIDE / 12.0)?, &boxes)?)?,
        panel("SortAndSweep", SortAndSweep::from_boxes(&boxes)?)?,
        panel("FlatScan", FlatScan::from_boxes(&boxes)?)?,
    ];
    let mut svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 556" width="760" height="556">
<rect width="760" height="556" rx="8" fill="white"/>
"#
    .to_owned();
    for (number, panel) in panels.iter().enumerate() {
        let (x, y) = (12 + 250 * (number % 3), 32 + 274 * (number / 3));
        svg += &format!("<g transform=\"translate({x} {y})\">{panel}</g>\n");
    }
    Ok(svg + "</svg>\n")
}

/// Small boxes in three heaps and in between, and one long box.
fn town() -> Result<Vec<(u32, Aabb)>, ShapeError> {
    let mut state = 7u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as f32 / (1 << 23) as f32 - 1.0
    };
    let heaps = [([58.0, 60.0], 26.0), ([178.0, 88.0], 24.0), ([112.0, 172.0], 18.0), ([118.0, 118.0], 56.0)];
    let mut boxes = vec![(0, Aabb::new([20.0, 220.0], [150.0, 226.0])?)];
    for (key, (heap, reach)) in (1..560).zip(heaps.into_iter().cycle()) {
        let center = Vec2::from(heap) + Vec2::new(random() + random(), random() + random()) * reach;
        let half = Vec2::new(1.5 + 0.5 * random(), 1.5 + 0.5 * random());
        boxes.push((key, Aabb::new(center - half, center + half)?));
    }
    Ok(boxes)
}

fn filled<I: EditableIndex<D2<f32>, u32>>(mut index: I, boxes: &[(u32, Aabb)]) -> Result<I, IndexError> {
    boxes.iter().try_for_each(|&(key, bounds)| index.insert(key, bounds))?;
    Ok(index)
}

fn panel(name: &str, index: impl SpatialIndex<D2<f32>, u32>) -> Result<String, IndexError> {
    let (circle, mut found) = (BoundingBall::new([160.0, 110.0], 30.0)?, Vec::new());
    index.overlaps(circle, &mut found)?;
    let (mut cells, mut inside, mut outside) = (String::new(), String::new(), String::new());
    index.for_each_cell(|bounds, depth| {
        // Below this a tree's nodes would hide the boxes.
        if depth <= 2 || name == "Quadtree" {
            cells += &outline(bounds);
        }
    });
    for (key, bounds) in index.iter() {
        *if found.contains(&key) { &mut inside } else { &mut outside } += &outline(bounds);
    }
    let (Vec2 { x, y }, radius) = (circle.center(), circle.radius());
    Ok(format!(
        r##"<text y="-10" font-family="system-ui, sans-serif" font-size="14" font-weight="bold" fill="#1f2933">{name}</text>
<path d="{outside}" fill="#a5b1c0"/><path d="{inside}" fill="#e8590c"/>
<path d="{cells}" fill="none" stroke="#1864ab" stroke-width="0.6"/>
<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="#e8590c"/>"##
    ))
}

fn outline(bounds: Aabb) -> String {
    let (corner, size) = (bounds.min(), bounds.max() - bounds.min());
    format!("M{:.1} {:.1}h{:.1}v{:.1}h{:.1}z", corner.x, corner.y, size.x, size.y, -size.x)
}
