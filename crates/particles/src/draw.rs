//! Handing emissions to the GPU.

use truetick_core::glam::{Vec4, vec4};
use truetick_core::{BlendMode, Frame, Instances, Time, limits};

use crate::effect::Recipe;
use crate::emission::Emission;

/// Those of one draw call. `particles.wgsl` has the same numbers.
const MOST_RUNS: usize = 128;
const VECTORS_IN_A_RUN: usize = 4;
/// An `f32` holds this many bits of a whole number.
const EXACT: u64 = (1 << 24) - 1;

pub(crate) fn draw<'a>(
    frame: &mut Frame,
    recipe: &Recipe,
    emissions: impl Iterator<Item = &'a Emission>,
    time: Time,
    z: i32,
) {
    let (mut runs, mut total) = (Vec::new(), 0);
    for (emission, run) in emissions.filter_map(|emission| Some((emission, emission.run_at(recipe, time)?))) {
        if runs.len() == MOST_RUNS * VECTORS_IN_A_RUN || u64::from(total + run.count) > limits::INSTANCES.most {
            draw_runs(frame, recipe, &runs, std::mem::take(&mut total), z);
            runs.clear();
        }
        runs.extend([
            vec4(total as f32, (run.first & EXACT) as f32, (u64::from(emission.seed) & EXACT) as f32, 0.0),
            vec4(run.origin.x, run.origin.y, run.origin_step.x, run.origin_step.y),
            vec4(run.age, run.age_step, emission.burst.rotation, emission.burst.speed),
            Vec4::from(emission.burst.tint.premultiplied()),
        ]);
        total += run.count;
    }
    if total > 0 {
        draw_runs(frame, recipe, &runs, total, z);
    }
}

fn draw_runs(frame: &mut Frame, recipe: &Recipe, runs: &[Vec4], count: u32, z: i32) {
    let material = recipe.material.clone().set("runs", runs).set("run_count", (runs.len() / VECTORS_IN_A_RUN) as u32);
    let material = material.set("picture_count", recipe.pictures.len() as u32);
    let particles = Instances::new(&material, count).pictures(&recipe.pictures).z(z);
    if recipe.is_additive { frame.blend(BlendMode::Add, |frame| frame.draw(particles)) } else { frame.draw(particles) }
}
