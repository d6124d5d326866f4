// The entry points for every kind of quad.

struct Corner {
    @builtin(position) clip: vec4f,
    // A texel, or a box's point.
    @location(0) point: vec2f,
    @location(1) tint: vec4f,
    // `area_of`, or a box's shape.
    @location(2) @interpolate(flat, either) area: vec4f,
    // For a box, `pixel_span`.
    @location(3) @interpolate(flat, either) sharpness: vec2f,
    // It shows TRIANGLE if it can reach over what was trimmed from its picture.
    @location(4) @interpolate(flat, either) mode_shows: vec2u,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let placed = place(index, instance, false);
    if placed.shows != SPRITE {
        let span = pixel_span(placed.steps);
        return Corner(to_clip(placed.pixel), placed.point, tint_of(placed), placed.shape, span, vec2(0u, placed.shows));
    }
    let sampling = sampling_of(placed);
    let shows = select(SPRITE, TRIANGLE, placed.is_triangle && any(placed.found.trimmed != placed.found.size));
    let clip = to_clip(sampling.pixel);
    return Corner(clip, sampling.texel, tint_of(placed), area_of(placed.found), sampling.sharpness, vec2(sampling.mode, shows));
}

@fragment
fn fragment_main(at: Corner) -> @location(0) vec4f {
    let tint = at.tint * scissor_cover(at.clip.xy);
    let shows = at.mode_shows.y;
    if shows == SPAN {
        return tint;
    }
    if shows == BOX {
        return tint * box_cover(at.point, at.area, at.sharpness);
    }
    if shows == TRIANGLE && (at.area.w == 0.0 || any(at.point < vec2(0.0)) || any(at.point > at.area.zw)) {
        return vec4(0.0);
    }
    return read_picture(at.point, at.area, at.sharpness, at.mode_shows.x) * tint;
}
