//! `carom inspect`: the measures of a mesh file, and what is wrong with it.

use anyhow::{Result, ensure};
use carom_io::{Flaws, Inspection};
use serde::Serialize;

use crate::arguments::Inspect;
use crate::input;

#[derive(Serialize)]
struct Json {
    triangles: usize,
    closed: bool,
    area: f64,
    volume: Option<f64>,
    min: [f64; 3],
    max: [f64; 3],
    center_of_mass: Option<[f64; 3]>,
}

pub fn inspect(arguments: &Inspect) -> Result<String> {
    let model = arguments.reading.options().read_model(&arguments.file).map_err(input::explained)?;
    input::tell(&model.notes);
    let found = model.inspect();
    let Inspection { triangles, closed, area, volume, min, max, center_of_mass, .. } = found;
    let place = arguments.file.display();
    ensure!(area.is_finite() && volume.is_none_or(f64::is_finite), "{place}: the model is too large to measure");
    if arguments.json {
        return Ok(serde_json::to_string(&Json { triangles, closed, area, volume, min, max, center_of_mass })? + "\n");
    }

    let none = || if closed { "none" } else { "none, since the mesh is not closed" }.to_owned();
    let mut lines = vec![
        place.to_string(),
        format!("  objects         {}", model.objects.len()),
        format!("  triangles       {triangles}"),
        format!("  closed          {}", if closed { "yes" } else { "no" }),
        format!("  bounds          {} to {}", point(min), point(max)),
        format!("  area            {}", number(area)),
        format!("  volume          {}", volume.map_or_else(none, number)),
        format!("  center of mass  {}", center_of_mass.map_or_else(|| "none".into(), point)),
    ];
    let faults = faults(&found);
    lines.extend(faults.is_empty().then(|| "Nothing was found wrong.".to_owned()));
    Ok(lines.into_iter().chain(faults).map(|line| line + "\n").collect())
}

fn faults(found: &Inspection) -> Vec<String> {
    let sentence = |(flaws, [one, many], rest): (Flaws, [&str; 2], &str)| {
        let subject = if flaws.count == 1 { one } else { many };
        Some(format!("{} {subject} {rest}. One is at {}.", flaws.count, point(flaws.example?)))
    };
    let (edges, triangles) = (["edge has", "edges have"], ["triangle has", "triangles have"]);
    let counted = [
        (found.open_edges, edges, "a triangle on one side only: the surface is open, or has holes"),
        (found.flipped_edges, edges, "triangles that face opposite ways: recalculate the normals"),
        (found.crowded_edges, edges, "more than two triangles: parts touch, or there are inner or doubled faces"),
        (found.doubled_triangles, triangles, "the same corners as another: remove the doubles"),
        (found.collapsed_triangles, triangles, "two corners in one place, and so no area"),
    ];
    let whole = [
        (found.inside_out, "The mesh is inside out: its triangles face inward."),
        (found.volume == Some(0.0), "The mesh encloses no volume: it is flat, or a part of it is inside out."),
    ];
    let whole = whole.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_owned());
    counted.into_iter().filter_map(sentence).chain(whole).collect()
}

/// With six digits.
fn number(value: f64) -> String {
    let rounded = format!("{value:.5e}").parse().unwrap_or(value) + 0.0;
    if rounded == 0.0 || (1e-4..1e9).contains(&rounded.abs()) { format!("{rounded}") } else { format!("{rounded:e}") }
}

fn point(coordinates: [f64; 3]) -> String {
    format!("({})", coordinates.map(number).join(", "))
}
