// The entry points around a game's `shade`, and all that it can call. docs/shaders.md describes that.

const IS_ALIGNED: bool = false;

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
    @location(1) offset_trimmed: vec4f,
    @location(2) origin_right: vec4f,
    // The untrimmed size, `layer_and_flash`, and what it shows.
    @location(3) size_layer_shows: vec4f,
    // For a box, `pixel_span`.
    @location(4) filtering: vec3f,
    @location(5) shape: vec4f,
    @location(6) tint: vec4f,
    @location(7) output: vec4f,
}

// What `picture` reads in this pixel.
struct Subject {
    found: Source,
    layer_flash: f32,
    filtering: vec3f,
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
    let located = locate(subject.found, uv);
    let color = read_picture(located.texel, area_of(subject.found), subject.layer_flash, subject.filtering);
    return select(vec4(1.0), color * f32(located.is_stored), subject.is_picture);
}

fn extra_source(index: u32) -> Source {
    let start = min(index, 3u) * 2u;
    return decode_source(call.extras[start], call.extras[start + 1u]);
}

fn read_extra(other: texture_2d_array<f32>, texel: vec2f, layer: f32) -> vec4f {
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
    corner.clip = to_clip(placed.pixel);
    corner.offset_trimmed = vec4(found.offset, found.trimmed);
    corner.origin_right = vec4(found.origin, found.right);
    corner.shape = placed.shape;
    corner.tint = premultiplied(placed.color);
    corner.output = output_of(placed);
    if placed.shows == SPRITE {
        let sampling = sampling_of(placed);
        let point = turned(sampling.texel - texel_of(found, vec2(0.0)), found.right * vec2(1.0, -1.0));
        corner.uv_point = vec4((found.offset + point) / found.size, 0.0, 0.0);
        corner.size_layer_shows = vec4(found.size, layer_and_flash(placed), f32(SPRITE));
        corner.filtering = sampling.filtering;
    } else {
        corner.uv_point = vec4(placed.uv, placed.point);
        corner.size_layer_shows = vec4(1.0, 1.0, 0.25, f32(placed.shows));
        corner.filtering = vec3(select(vec2(1.0), pixel_span(placed.steps), placed.shows == BOX), 0.0);
    }
    return corner;
}

@fragment
fn fragment_main(at: Corner) -> @location(0) vec4f {
    // These are the same at every corner, but interpolation leaves them a little off.
    let offset_trimmed = round(at.offset_trimmed);
    let origin_right = round(at.origin_right);
    let size = round(at.size_layer_shows.xy);
    let shows = select(SPRITE, u32(at.size_layer_shows.w + 0.5), HAS_DETAILS);
    subject.found.offset = offset_trimmed.xy;
    subject.found.trimmed = offset_trimmed.zw;
    subject.found.origin = origin_right.xy;
    subject.found.right = origin_right.zw;
    subject.found.size = size;
    subject.layer_flash = at.size_layer_shows.z;
    subject.filtering = at.filtering;
    subject.is_picture = shows == SPRITE;

    let position = call.canvas_origin + at.clip.xy * call.canvas_per_pixel;
    let unit = select(1.0 / size, call.uv_per_unit, call.uv_per_unit.x > 0.0);
    let color = shade(Pixel(at.uv_point.xy, position, size, unit, at.tint));
    let cover = select(1.0, box_cover(at.uv_point.zw, at.shape, at.filtering.xy), shows == BOX);
    // It is clamped as the picture will be, so that cover and opacity take their share of what can be seen.
    return clamp(color, vec4(0.0), vec4(vec3(call.brightest), 1.0)) * at.output * cover * scissor_cover(at.clip.xy);
}
