// A round, Gaussian blur. Where a wide one shows its samples, draw into a group of a lower resolution.

struct Params {
    // How far it reaches: in canvas pixels on a group, in texels on a sprite.
    radius: f32,
}

const SAMPLES: i32 = 32;
// Turns by the golden angle, which spreads the samples evenly, as the seeds of a sunflower are.
const TURN: mat2x2f = mat2x2f(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

fn shade(at: Pixel) -> vec4f {
    var sum = vec4(0.0);
    var weights = 0.0;
    var direction = vec2(1.0, 0.0);
    // Each sample has a twin on the other side, so that the picture does not shift.
    for (var index = 0; index < SAMPLES; index += 2) {
        let share = (f32(index) + 1.0) / f32(SAMPLES);
        let reach = direction * sqrt(share) * params.radius * at.unit;
        let weight = exp(-2.5 * share);
        sum += (picture(at.uv + reach) + picture(at.uv - reach)) * weight;
        weights += 2.0 * weight;
        direction = TURN * direction;
    }
    return sum / weights * at.tint;
}
