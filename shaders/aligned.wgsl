// The entry points for sharp pictures, each texel of which covers whole pixels.

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) tint: vec4f,
    @location(2) @interpolate(flat, either) mode: u32,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let placed = place(index, instance, false);
    let texel = placed.found.origin + turned(placed.point, placed.found.right);
    return Corner(to_clip(snapped(placed.pixel)), texel, tint_of(placed), mode_of(placed));
}

@fragment
fn fragment_main(at: Corner) -> @location(0) vec4f {
    return flashed(textureLoad(pictures, vec2i(at.texel), layer_of(at.mode), 0), at.mode) * at.tint;
}
