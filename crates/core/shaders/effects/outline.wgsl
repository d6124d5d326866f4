// A rim around all that is opaque. On a sprite it needs a clear margin inside the frame; on a group it has room.

struct Params {
    color: vec4f,
    // In canvas pixels on a group, in texels on a sprite.
    width: f32,
}

const DIRECTIONS: i32 = 16;

fn shade(at: Pixel) -> vec4f {
    var near = 0.0;
    for (var index = 0; index < DIRECTIONS; index++) {
        let angle = 6.2831853 * f32(index) / f32(DIRECTIONS);
        let reach = vec2(cos(angle), sin(angle)) * params.width * at.unit;
        // Half way too, so that a thin line does not slip between the samples.
        near = max(near, max(picture(at.uv + reach).a, picture(at.uv + reach / 2.0).a));
    }
    let color = picture(at.uv);
    return color * at.tint + params.color * near * (1.0 - color.a) * at.tint.a;
}
