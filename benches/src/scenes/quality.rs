//! The suite `quality`: the trials of `carom-scenes` in every engine. Nothing is timed, and every run gives the same.

use std::cell::RefCell;
use std::iter::once;

use anyhow::{Context, Result, ensure};
use carom_scenes::{Blueprint, Dimension, Film, Motion, TRIALS, Trial};
use serde_json::json;

use super::engines::{ENGINES, Engine};
use crate::report::{Findings, markdown};
use crate::{Options, choose};

pub fn run(options: &Options) -> Result<Findings> {
    let trials = choose("quality", "case", TRIALS, |trial| trial.name, &options.cases)?;
    let engines = choose("quality", "engine", ENGINES, |engine| engine.name, &options.engines)?;
    let columns = [(Dimension::Three, "3D"), (Dimension::Two, "2D")].into_iter().flat_map(|(dimension, label)| {
        engines.iter().filter(move |it| it.dimensions.contains(&dimension)).map(move |&it| (it, dimension, label))
    });
    let columns: Vec<_> = columns.collect();
    ensure!(!columns.is_empty(), "no engine is left to try");

    let headings: Vec<_> = columns.iter().map(|(engine, _, label)| format!("{} {label}", engine.name)).collect();
    let mut table = markdown(["case", "what is measured"].into_iter().chain(headings.iter().map(String::as_str)));
    let mut findings = Findings::default();
    for trial in trials {
        eprintln!("{}", trial.name);
        let mut row = vec![trial.name.to_owned(), trial.description.to_owned()];
        for &(engine, dimension, label) in &columns {
            let figure = trial.dimensions.contains(&dimension).then(|| measure(trial, engine, dimension));
            let Some(figure) = figure.transpose().with_context(|| format!("{} in {}", trial.name, engine.name))? else {
                row.push("-".into());
                continue;
            };
            let has_failed = engine.name == "carom" && !(..=trial.bound).contains(&figure);
            findings.failures += usize::from(has_failed);
            row.push(once(rounded(figure)).chain(has_failed.then(|| " FAILED".into())).collect());
            let line = json!({
                "suite": "quality", "case": trial.name, "engine": engine.name, "dimension": label, "figure": figure
            });
            findings.json += &format!("{line}\n");
        }
        table.add_row(row);
    }
    Ok(Findings {
        table: format!("\nquality: the distance from what mechanics says, at best 0\n\n{table}\n"),
        ..findings
    })
}

fn measure(trial: &Trial, engine: &Engine, dimension: Dimension) -> Result<f32> {
    let failure = RefCell::new(Ok(()));
    let film = |scene: &Blueprint, steps: u32| -> Result<Film> {
        let mut world = (engine.build)(scene, 1)?;
        (0..steps).map(|_| world.step().map(|()| world.motions())).collect()
    };
    // After an error the trial gets a blank film, and its figure is thrown away.
    let blank = |scene: &Blueprint, steps: u32, error| {
        *failure.borrow_mut() = Err(error);
        vec![vec![Motion::flat([0.0; 2], 0.0, [0.0; 2], 0.0); scene.bodies().len()]; steps as usize]
    };
    let figure =
        trial.measure(dimension, &|scene, steps| film(scene, steps).unwrap_or_else(|it| blank(scene, steps, it)));
    failure.into_inner().map(|()| figure)
}

/// To two digits, or to the units.
fn rounded(figure: f32) -> String {
    match figure {
        ..0.0005 => "0".into(),
        ..0.1 => format!("{figure:.3}"),
        ..1.0 => format!("{figure:.2}"),
        ..10.0 => format!("{figure:.1}"),
        _ => format!("{figure:.0}"),
    }
}
