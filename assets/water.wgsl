// A lake: the picture ripples, more so near the viewer, and sinks into the water's own colour.
// Save this file while the `effects` example runs, and the lake changes.

struct Params {
    seconds: f32,
    // How far the viewer has walked, in canvas pixels.
    walked: f32,
    deep: vec4f,
}

fn shade(at: Pixel) -> vec4f {
    // The picture is drawn upside down, so its last row lies at the shore.
    let near = 1.0 - at.uv.y;
    let row = floor(at.position.y);
    let wave = sin(row * 0.9 / (0.35 + near) - params.seconds * 2.0) + 0.5 * sin(row * 0.37 + params.seconds * 1.3);
    let mirrored = picture(at.uv + vec2(wave * (0.4 + 2.6 * near) * at.unit.x, 0.0));

    // Short streaks of moonlight, which come and go.
    let along = floor(at.position.x) + params.walked * (1.0 + near);
    let streak = sin(along * 0.045 + row * row * 1.7) * sin(row * 12.9 + params.seconds * 0.9);
    let glint = vec4(0.10, 0.11, 0.18, 0.0) * smoothstep(0.9, 1.0, streak);
    return (mix(mirrored, params.deep, 0.2 + 0.45 * near) + glint) * at.tint;
}
