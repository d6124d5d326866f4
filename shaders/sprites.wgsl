// The entry points for pictures at any angle and scale.

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) sharpness: vec2f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    // `area_of` in four halves, and the mode.
    @location(3) @interpolate(flat, either) area_mode: vec3u,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let placed = place(index, instance, false);
    let sampling = sampling_of(placed);
    let area = vec4u(area_of(placed.found));
    let area_mode = vec3(area.xz | (area.yw << vec2(16u)), sampling.mode);
    return Corner(to_clip(sampling.pixel), sampling.texel, sampling.sharpness, tint_of(placed), area_mode);
}

@fragment
fn fragment_main(at: Corner) -> @location(0) vec4f {
    let area = vec4(signed_halves(at.area_mode.x), signed_halves(at.area_mode.y));
    return read_picture(at.texel, area, at.sharpness, at.area_mode.z) * at.tint * scissor_cover(at.clip.xy);
}
