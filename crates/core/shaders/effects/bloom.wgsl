// Bright things glow: their light is blurred, and added to the picture.

struct Params {
    // From 0 to 1. What is darker does not glow.
    threshold: f32,
    // How far the glow reaches: in canvas pixels on a group, in texels on a sprite.
    radius: f32,
    // At 1, a wide white area gives its neighbours half of white.
    strength: f32,
}

const SAMPLES: i32 = 32;
// Turns by the golden angle, which spreads the samples evenly, as the seeds of a sunflower are.
const TURN: mat2x2f = mat2x2f(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

fn light_at(uv: vec2f) -> vec3f {
    let color = picture(uv).rgb;
    let brightness = max(color.r, max(color.g, color.b));
    return color * saturate((brightness - params.threshold) / max(1.0 - params.threshold, 0.001));
}

fn shade(at: Pixel) -> vec4f {
    var glow = vec3(0.0);
    var weights = 0.0;
    var direction = vec2(1.0, 0.0);
    for (var index = 0; index < SAMPLES; index += 2) {
        let share = (f32(index) + 1.0) / f32(SAMPLES);
        let reach = direction * sqrt(share) * params.radius * at.unit;
        let weight = exp(-3.0 * share);
        glow += (light_at(at.uv + reach) + light_at(at.uv - reach)) * weight;
        weights += 2.0 * weight;
        direction = TURN * direction;
    }
    // With an alpha of 0, the glow is light that covers nothing.
    return (picture(at.uv) + vec4(glow / weights * params.strength, 0.0)) * at.tint;
}
