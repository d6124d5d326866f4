// Recolours pixel art. Extra picture 0 is the palette: its first row has the art's own colours, and each row below has
// what they become. A colour that the first row lacks stays as it is.

struct Params {
    row: u32,
}

fn swatch(column: f32, row: f32) -> vec4f {
    return extra(0, (vec2(column, row) + 0.5) / extra_size(0));
}

fn shade(at: Pixel) -> vec4f {
    // The middle of a texel has the artist's colour, never a blend of two.
    let color = picture((floor(at.uv * at.size) + 0.5) / at.size);
    let wanted = straight(color).rgb;
    for (var column = 0.0; column < extra_size(0).x; column += 1.0) {
        if distance(straight(swatch(column, 0.0)).rgb, wanted) < 2.0 / 255.0 / max(color.a, 0.1) {
            return swatch(column, f32(params.row)) * color.a * at.tint;
        }
    }
    return color * at.tint;
}
