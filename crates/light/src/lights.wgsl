// Adds each light. Extra picture 0 is the shadow map, and 1 has the normals, if there are any.

const SEARCHES: i32 = 9;
const SAMPLES: i32 = 12;

struct Params {
    // From a point of the world to the uv of the normals, and from a direction in the world to one among them.
    normals_origin: vec2f,
    normals_size: vec2f,
    view_axes: vec4f,
    has_normals: u32,
    wall_depth: f32,
    lights: array<vec4f, 3u * ROWS>,
}

// The tint carries the row to `shade`.
fn place_instance(index: u32) -> Placement {
    let lamp = lamp_at(index);
    return Placement(lamp.position, vec2(2.0 * lamp.radius, 0.0), vec2(0.0, 2.0 * lamp.radius), 0u, vec4(f32(index), 0.0, 0.0, 1.0));
}

// How far a ray gets. One that meets nothing goes past all that the light reaches.
fn free_depth(lamp: Lamp, row: u32, column: f32) -> f32 {
    let uv = vec2(select(fract(column), column, lamp.is_sun), (f32(row) + 0.5) / f32(ROWS));
    let nearness = extra(0u, uv).r;
    return select(1.0 - nearness, 4.0, nearness == 0.0) * reach_of(lamp);
}

fn lit_by_ray(lamp: Lamp, row: u32, place: vec2f) -> f32 {
    return saturate(1.0 - (place.y - free_depth(lamp, row, place.x) + 0.5) / (params.wall_depth + 1.0));
}

// In columns: half the width of the blur, at that `depth`, of the shadow of something at the depth `caster`.
fn blur_of(lamp: Lamp, caster: f32, depth: f32) -> f32 {
    return lamp.softness * max(depth - caster, 0.0) / select(TURN * caster * depth, 2.0 * lamp.radius, lamp.is_sun);
}

// The share of the light that gets to a column and a depth. `grain` is noise from 0 to 1, which hides the steps between samples.
fn lit_share(lamp: Lamp, row: u32, place: vec2f, grain: f32) -> f32 {
    var blur = 0.0;
    if lamp.softness > 0.0 {
        let nearest = select(max(place.y / 4.0, lamp.softness), place.y - lamp.radius, lamp.is_sun);
        let widest = blur_of(lamp, nearest, place.y);
        var casters = vec2(0.0);
        for (var step = 0; step < SEARCHES; step++) {
            let aside = 2.0 * (f32(step) + grain) / f32(SEARCHES) - 1.0;
            let depth = free_depth(lamp, row, place.x + widest * aside * abs(aside));
            casters += vec2(max(depth, nearest), 1.0) * f32(depth < place.y);
        }
        blur = select(0.0, blur_of(lamp, casters.x / casters.y, place.y), casters.y > 0.0);
    }
    if blur * COLUMNS < 1.0 {
        let between = place.x * COLUMNS - 0.5;
        let left = vec2((floor(between) + 0.5) / COLUMNS, place.y);
        return mix(lit_by_ray(lamp, row, left), lit_by_ray(lamp, row, left + vec2(1.0 / COLUMNS, 0.0)), fract(between));
    }
    var lit = 0.0;
    for (var step = 0; step < SAMPLES; step++) {
        lit += lit_by_ray(lamp, row, place + vec2(blur * (2.0 * (f32(step) + grain) / f32(SAMPLES) - 1.0), 0.0));
    }
    return lit / f32(SAMPLES);
}

// How much brighter or darker than a flat surface a point is, by its normal.
fn relief(lamp: Lamp, offset: vec2f) -> f32 {
    let axes = mat2x2(params.view_axes.xy, params.view_axes.zw);
    let stored = extra(1u, (params.normals_origin + axes * (lamp.position + offset)) / params.normals_size);
    let normal = normalize(2.0 * straight(stored).rgb - 1.0);
    let level = select(-offset / lamp.radius, -lamp.way, lamp.is_sun);
    let toward = normalize(vec3(axes * level / length(axes[0]), max(lamp.height, 0.001)));
    return mix(1.0, min(max(dot(normal, toward), 0.0) / toward.z, 2.5), stored.a);
}

fn shade(at: Pixel) -> vec4f {
    let row = u32(at.tint.x + 0.5);
    let lamp = lamp_at(row);
    let share = 2.0 * at.uv - 1.0;
    let offset = share * lamp.radius;
    var strength = 1.0;
    if !lamp.is_sun {
        let inside = max(1.0 - dot(share, share), 0.0);
        let aside = abs(atan2(dot(share, right_of(lamp.way)), dot(share, lamp.way)));
        let in_cone = select(saturate((lamp.half_width - aside) / (0.25 * lamp.half_width)), 1.0, lamp.half_width > 3.14);
        strength = inside * inside * inside * in_cone;
    }
    if strength > 0.0 && lamp.softness >= 0.0 {
        let grain = fract(52.9829 * fract(dot(at.position, vec2(0.0671106, 0.00583715))));
        strength *= lit_share(lamp, row, column_and_depth(lamp, offset), grain);
    }
    if strength > 0.0 && params.has_normals != 0u {
        strength *= relief(lamp, offset);
    }
    return vec4(lamp.color * strength, 0.0);
}
