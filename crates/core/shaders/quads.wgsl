// What a frame draws one by one: the quads of src/draw/quad.rs, which describes each kind.

struct Instance {
    @location(0) first: vec2f,
    @location(1) second_third: vec4f,
    @location(2) color_paint: vec2u,
}

fn axes_of(quad: Instance) -> mat2x2f {
    return mat2x2(quad.second_third.xy, quad.second_third.zw);
}

fn place_sprite(index: u32, quad: Instance, found: Source, is_untrimmed: bool) -> Placed {
    var placed: Placed;
    placed.shows = SPRITE;
    placed.found = found;
    placed.point = sprite_point(found, index, is_untrimmed);
    placed.pixel = to_pixels(quad.first + axes_of(quad) * (found.offset + placed.point));
    placed.steps = inverted(view_axes() * axes_of(quad));
    placed.color = unpack4x8unorm(quad.color_paint.x);
    placed.cover = 1.0;
    return placed;
}

fn place_box(index: u32, quad: Instance, shape: vec4f) -> Placed {
    var placed: Placed;
    placed.shows = BOX;
    placed.shape = shape;
    placed.steps = inverted(view_axes() * axes_of(quad));
    // It reaches a pixel further, for its smooth edge.
    let arm = (corner_of(index) * 2.0 - 1.0) * (shape.xy + pixel_span(placed.steps));
    placed.pixel = to_pixels(quad.first + axes_of(quad) * arm);
    // A pixel whose centre is on a hard edge goes to the box after it, as it does between two sprites.
    placed.point = arm + select(vec2(0.0), (placed.steps[0] + placed.steps[1]) / 128.0, shape.w < 0.0);
    placed.uv = 0.5 + 0.5 * arm / max(shape.xy, vec2(1e-20));
    placed.color = unpack4x8unorm(quad.color_paint.x);
    placed.cover = 1.0;
    return placed;
}

fn uv_of(word: u32) -> vec2f {
    return vec2f(vec2(i32(word & 0xffffu), i32(word >> 16u))) / 32768.0;
}

// Its fourth corner is its third again.
fn place_triangle(index: u32, quad: Instance, mapping: vec4u, colors: vec4u) -> Placed {
    let found = source(select(mapping.w, 0u, mapping.w == UNTEXTURED));
    let corner = min(index, 2u);
    let second = quad.second_third.xy;
    let third = quad.second_third.zw;
    var placed: Placed;
    placed.shows = select(SPRITE, SPAN, mapping.w == UNTEXTURED);
    placed.found = found;
    placed.pixel = to_pixels(select(select(third, second, corner == 1u), quad.first, corner == 0u));
    placed.uv = uv_of(mapping[corner]);
    placed.point = placed.uv * found.size - found.offset;
    let start = uv_of(mapping.x);
    let texels = mat2x2((uv_of(mapping.y) - start) * found.size, (uv_of(mapping.z) - start) * found.size);
    placed.steps = texels * inverted(view_axes() * mat2x2(second - quad.first, third - quad.first));
    placed.color = unpack4x8unorm(colors[corner]);
    placed.cover = unpack4x8unorm(quad.color_paint.x)[corner];
    placed.is_triangle = true;
    return placed;
}

fn place_span(index: u32, quad: Instance, uv_axes: vec4f, uv_origin: vec4f) -> Placed {
    var placed: Placed;
    placed.shows = SPAN;
    placed.pixel = quad.first + quad.second_third.xy * corner_of(index);
    placed.uv = mat2x2(uv_axes.xy, uv_axes.zw) * (placed.pixel - uv_origin.xy);
    placed.color = unpack4x8unorm(quad.color_paint.x);
    placed.cover = quad.second_third.z;
    return placed;
}

fn place(index: u32, quad: Instance, is_untrimmed: bool) -> Placed {
    let paint = quad.color_paint.y;
    let kind = paint >> KIND_SHIFT;
    let start = paint & INDEX;
    var placed: Placed;
    if !HAS_SHAPES || kind == SPRITE {
        placed = place_sprite(index, quad, source(start), is_untrimmed);
    } else if kind == BOX {
        placed = place_box(index, quad, bitcast<vec4f>(detail(start)));
    } else if kind == TRIANGLE {
        placed = place_triangle(index, quad, detail(start), detail(start + 1u));
    } else {
        placed = place_span(index, quad, bitcast<vec4f>(detail(start)), bitcast<vec4f>(detail(start + 1u)));
    }
    placed.effects = paint;
    return placed;
}
