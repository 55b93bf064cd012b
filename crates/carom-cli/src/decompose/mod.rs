//! `carom decompose`: a mesh file into convex parts.

mod page;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use carom_decompose::f64::d3::{DecomposeOptions, Decomposition, Hull, Mesh, decompose_with};
use carom_io::{Model, Object};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::arguments::Reading;
use crate::destination::Destination;
use crate::input;

#[derive(Args)]
pub struct Decompose {
    /// A mesh as OBJ, STL or glTF. All its objects count as one solid
    file: PathBuf,
    /// How far the parts may stand out of the solid, after --scale. Try a hundredth of its size
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    tolerance: f64,
    /// The most parts. If the tolerance needs more, the error is greater
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(default_value_t = DecomposeOptions::new(1.0).max_parts)]
    max_parts: usize,
    /// The most vertices of a part, from 8 up [default: no cap]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_vertices: Option<usize>,
    /// Take the surface alone as the solid, as for a level or a bowl of one sheet
    #[arg(long)]
    shell: bool,
    #[command(flatten)]
    reading: Reading,
    /// Write the parts, each as an object: FILE.obj or FILE.glb
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a page that shows the parts beside the mesh, and opens offline in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the number of parts and the error as JSON, in place of the summary
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonReport {
    parts: usize,
    error: f64,
}

impl Decompose {
    /// Writes the files that were asked for, and returns the results to print.
    pub fn run(&self) -> Result<String> {
        let open = |path: Option<&Path>| path.map(|path| Destination::new(path, Some(&self.file))).transpose();
        let (output, page) = (open(self.output.as_deref())?, open(self.html.as_deref())?);
        output.iter().zip(&page).try_for_each(|(output, page)| page.check_apart_from(output))?;
        let is_glb = self.output.as_deref().map_or(Ok(false), is_glb)?;

        let given = self.reading.options().read_model(&self.file).map_err(input::explained)?;
        input::tell(&given.notes);
        for destination in output.iter().chain(&page) {
            given.files.iter().try_for_each(|file| destination.check_spares(file))?;
        }
        let (object, place) = (given.merged(), || self.file.display().to_string());
        let mesh = Mesh::new(object.vertices, object.triangles).with_context(place)?;
        let solid = self.decompose(&mesh).with_context(place)?;
        let (parts, error) = (solid.parts().len(), solid.error());

        let title = self.file.file_name().unwrap_or_default().to_string_lossy();
        let html = page.as_ref().map(|_| page::render(&mesh, &solid, &title)).transpose()?;
        if let Some(output) = output {
            let model = model(solid.parts());
            output.write(&if is_glb { model.to_glb()? } else { model.to_obj().into_bytes() })?;
        }
        page.iter().zip(html).try_for_each(|(page, html)| page.write(html.as_bytes()))?;

        if error > self.tolerance {
            let openings = if self.shell || mesh.is_closed() { "" } else { ", or the mesh's openings are too wide" };
            let cause = format!("--max-parts is {}{openings}", self.max_parts);
            eprintln!("warning: the error is {}, more than the tolerance: {cause}", rounded_up(error));
        }
        Ok(match self.json {
            true => serde_json::to_string(&JsonReport { parts, error })? + "\n",
            false => format!("{title}: {} triangles\n{}", mesh.triangles().len(), summary(&solid)),
        })
    }

    /// A progress bar is drawn on stderr, if that is a terminal.
    fn decompose(&self, mesh: &Mesh) -> Result<Decomposition> {
        let options = DecomposeOptions::new(self.tolerance).max_parts(self.max_parts).shell(self.shell);
        let options = options.max_vertices(self.max_vertices.unwrap_or(options.max_vertices));
        let style = ProgressStyle::with_template("{bar:40} {percent}%, {elapsed}")?;
        let bar = ProgressBar::new(1000).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(decompose_with(mesh, options, |progress| {
            bar.set_position((1000.0 * progress.fraction) as u64);
            ControlFlow::Continue(())
        })?)
    }
}

/// Whether `output` is to be binary glTF, and not OBJ. A name that promises a third format is refused.
fn is_glb(output: &Path) -> Result<bool> {
    match output.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("glb") => Ok(true),
        Some(extension) if !extension.eq_ignore_ascii_case("obj") => {
            bail!("cannot write {}: the name must end in .obj or .glb", output.display())
        }
        _ => Ok(false),
    }
}

fn model(parts: &[Hull]) -> Model {
    let object = |(number, part): (usize, &Hull)| {
        Object::new(part.vertices().iter().map(|vertex| vertex.to_array()), triangles(part))
            .name(format!("part{number}"))
    };
    Model::new(parts.iter().enumerate().map(object))
}

fn triangles(part: &Hull) -> impl Iterator<Item = [u32; 3]> {
    let faces = (0..part.face_count()).map(|index| part.face(index));
    faces.flat_map(|face| face[1..].windows(2).map(|side| [face[0], side[0], side[1]]))
}

fn summary(solid: &Decomposition) -> String {
    let counts = || solid.parts().iter().map(|part| part.vertices().len());
    let (all, most) = (counts().sum::<usize>(), counts().max().unwrap_or(0));
    let (parts, error) = (solid.parts().len(), rounded_up(solid.error()));
    format!("  parts     {parts}\n  vertices  {all}, at most {most} in a part\n  error     at most {error}\n")
}

/// To three digits, and still a bound.
fn rounded_up(error: f64) -> f64 {
    let rounded = |value: f64| format!("{value:.2e}").parse().unwrap_or(value);
    (0..10).map(|step| rounded(error * (1.0 + 0.001 * f64::from(step)))).find(|&it| it >= error).unwrap_or(error)
}
