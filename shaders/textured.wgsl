// The entry points for all that has no shader of the game's.

const IS_ALIGNED: bool = false;

// In place of a layer.
const SHOWS_BOX: f32 = -1.0;
const SHOWS_COLOR: f32 = -3.0;

// A box has other things in the same fields, since each output costs a software rasteriser time.
struct Corner {
    @builtin(position) clip: vec4f,
    // A texel and `layer_and_flash`; a box's point and SHOWS_BOX.
    @location(0) point: vec3f,
    // `area_of`, with a negative height if it overhangs; a box's shape.
    @location(1) area: vec4f,
    @location(2) tint: vec4f,
    // For a box, `pixel_span`.
    @location(3) filtering: vec3f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let placed = place(index, instance, false);
    let clip = to_clip(placed.pixel);
    let tint = premultiplied(placed.color) * output_of(placed);
    if placed.shows != SPRITE {
        let shows = select(SHOWS_COLOR, SHOWS_BOX, placed.shows == BOX);
        let span = select(vec2(1.0), pixel_span(placed.steps), placed.shows == BOX);
        return Corner(clip, vec3(placed.point, shows), placed.shape, tint, vec3(span, 0.0));
    }
    let sampling = sampling_of(placed);
    let area = area_of(placed.found) * vec4(1.0, 1.0, 1.0, select(1.0, -1.0, placed.overhangs));
    return Corner(clip, vec3(sampling.texel, layer_and_flash(placed)), area, tint, sampling.filtering);
}

@fragment
fn fragment_main(at: Corner) -> @location(0) vec4f {
    let tint = at.tint * scissor_cover(at.clip.xy);
    if !HAS_DETAILS {
        return read_picture(at.point.xy, round(at.area), at.point.z, at.filtering) * tint;
    }
    if at.point.z < 0.0 {
        return tint * select(box_cover(at.point.xy, at.area, at.filtering.xy), 1.0, at.point.z < SHOWS_COLOR + 1.0);
    }
    let area = round(abs(at.area));
    let is_outside = any(at.point.xy < vec2(0.0)) || any(at.point.xy > area.zw);
    let is_trimmed = area.w == 0.0 || (at.area.w < 0.0 && is_outside);
    return select(read_picture(at.point.xy, area, at.point.z, at.filtering) * tint, vec4(0.0), is_trimmed);
}
