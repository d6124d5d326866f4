// The entry points around a game's `shade`, and all that it can call. docs/shaders.md describes that.

@group(3) @binding(0) var extra_0: texture_2d_array<f32>;
@group(3) @binding(1) var extra_1: texture_2d_array<f32>;
@group(3) @binding(2) var extra_2: texture_2d_array<f32>;
@group(3) @binding(3) var extra_3: texture_2d_array<f32>;

struct Pixel {
    uv: vec2f,
    position: vec2f,
    size: vec2f,
    unit: vec2f,
    tint: vec4f,
}

struct Corner {
    @builtin(position) clip: vec4f,
    // The uv, and a box's point.
    @location(0) uv_point: vec4f,
    @location(1) tint: vec4f,
    @location(2) output: vec2f,
    // For a box, its shape.
    @location(3) @interpolate(flat, either) offset_trimmed: vec4f,
    @location(4) @interpolate(flat, either) origin_right: vec4f,
    // The untrimmed size, and the sharpness or a box's `pixel_span`.
    @location(5) @interpolate(flat, either) size_sharpness: vec4f,
    @location(6) @interpolate(flat, either) mode_shows: vec2u,
}

// What `picture` reads in this pixel.
struct Subject {
    found: Source,
    sharpness: vec2f,
    mode: u32,
    is_picture: bool,
}

var<private> subject: Subject;

// A texel of a picture. Outside the frame it is the nearest on the frame's edge.
struct Located {
    texel: vec2f,
    is_stored: bool,
}

fn locate(found: Source, uv: vec2f) -> Located {
    let extent = extent_of(found);
    let point = clamp(uv * found.size - found.offset, extent.xy, extent.zw);
    let is_stored = all(point >= vec2(0.0)) && all(point <= found.trimmed) && all(found.trimmed > vec2(0.0));
    return Located(texel_of(found, point), is_stored);
}

fn picture(uv: vec2f) -> vec4f {
    if !subject.is_picture {
        return vec4(1.0);
    }
    let located = locate(subject.found, uv);
    return read_picture(located.texel, area_of(subject.found), subject.sharpness, subject.mode) * f32(located.is_stored);
}

fn extra_source(index: u32) -> Source {
    let start = min(index, 3u) * 2u;
    return decode_source(call.extras[start], call.extras[start + 1u]);
}

fn read_extra(other: texture_2d_array<f32>, texel: vec2f, layer: u32) -> vec4f {
    return textureSampleLevel(other, bilinear, texel / vec2f(textureDimensions(other)), i32(layer), 0.0);
}

fn extra(index: u32, uv: vec2f) -> vec4f {
    let found = extra_source(index);
    let located = locate(found, uv);
    let texel = in_area(select(located.texel, floor(located.texel) + 0.5, found.is_sharp), area_of(found));
    var color = vec4(0.0);
    if index == 0u {
        color = read_extra(extra_0, texel, found.layer);
    } else if index == 1u {
        color = read_extra(extra_1, texel, found.layer);
    } else if index == 2u {
        color = read_extra(extra_2, texel, found.layer);
    } else if index == 3u {
        color = read_extra(extra_3, texel, found.layer);
    }
    return color * f32(located.is_stored);
}

fn extra_size(index: u32) -> vec2f {
    return extra_source(index).size * f32(index < 4u);
}

fn straight(color: vec4f) -> vec4f {
    return vec4(select(vec3(0.0), color.rgb / color.a, color.a > 0.0), color.a);
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let placed = place(index, instance, true);
    let found = placed.found;
    var corner: Corner;
    corner.tint = premultiplied(placed.color);
    corner.output = output_of(placed);
    if placed.shows == SPRITE {
        let sampling = sampling_of(placed);
        let point = turned(sampling.texel - texel_of(found, vec2(0.0)), found.right * vec2(1.0, -1.0));
        corner.clip = to_clip(sampling.pixel);
        corner.uv_point = vec4((found.offset + point) / found.size, 0.0, 0.0);
        corner.offset_trimmed = vec4(found.offset, found.trimmed);
        corner.origin_right = vec4(found.origin, found.right);
        corner.size_sharpness = vec4(found.size, sampling.sharpness);
        corner.mode_shows = vec2(sampling.mode, SPRITE);
    } else {
        corner.clip = to_clip(placed.pixel);
        corner.uv_point = vec4(placed.uv, placed.point);
        corner.offset_trimmed = placed.shape;
        corner.size_sharpness = vec4(vec2(1.0), pixel_span(placed.steps));
        corner.mode_shows = vec2(0u, placed.shows);
    }
    return corner;
}

@fragment
fn fragment_main(at: Corner) -> @location(0) vec4f {
    let size = at.size_sharpness.xy;
    let shows = select(SPRITE, at.mode_shows.y, HAS_SHAPES);
    subject.found.offset = at.offset_trimmed.xy;
    subject.found.trimmed = at.offset_trimmed.zw;
    subject.found.origin = at.origin_right.xy;
    subject.found.right = at.origin_right.zw;
    subject.found.size = size;
    subject.sharpness = at.size_sharpness.zw;
    subject.mode = at.mode_shows.x;
    subject.is_picture = shows == SPRITE;

    let position = call.canvas_origin + at.clip.xy * call.canvas_per_pixel;
    let unit = select(1.0 / size, call.uv_per_unit, call.uv_per_unit.x > 0.0);
    let color = shade(Pixel(at.uv_point.xy, position, size, unit, at.tint));
    var cover = scissor_cover(at.clip.xy);
    if shows == BOX {
        cover *= box_cover(at.uv_point.zw, at.offset_trimmed, at.size_sharpness.zw);
    }
    // It is clamped as the picture will be, so that cover and opacity take their share of what can be seen.
    return clamp(color, vec4(0.0), vec4(vec3(call.brightest), 1.0)) * at.output.xxxy * cover;
}
