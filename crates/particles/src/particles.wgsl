// Each particle, from its number and its age. effect.rs and draw.rs fill the parameters.

const TURN: f32 = 6.283185307;

struct Params {
    // These are the ends of the spans that each particle draws from.
    life: vec2f,
    speed: vec2f,
    rotation: vec2f,
    spin: vec2f,
    size: vec2f,
    extent: vec2f,
    gravity: vec2f,
    // Of `sizes` and `colors`.
    stop_counts: vec2f,
    // A circle, a ring or a rectangle.
    source: u32,
    direction: f32,
    spread: f32,
    is_outward: u32,
    drag: f32,
    is_stretched: u32,
    stretch: f32,
    has_own_size: u32,
    picture_count: u32,
    run_count: u32,
    sizes: array<vec4f, 16>,
    colors: array<vec4f, 16>,
    // Four for each run: its first instance, its first particle and its seed; the origin and its step; the age, its step, the
    // rotation and the speed; the tint.
    runs: array<vec4f, 512>,
}

var<private> chance: u32;

fn scrambled(word: u32) -> u32 {
    let once = (word ^ (word >> 16u)) * 0x7feb352du;
    let twice = (once ^ (once >> 15u)) * 0x846ca68bu;
    return twice ^ (twice >> 16u);
}

fn random() -> f32 {
    chance = scrambled(chance + 0x9e3779b9u);
    return f32(chance >> 8u) / 16777216.0;
}

fn between(ends: vec2f) -> f32 {
    return mix(ends.x, ends.y, random());
}

fn heading(angle: f32) -> vec2f {
    return select(vec2(cos(angle), sin(angle)), vec2(1.0, 0.0), angle == 0.0);
}

fn rotated(point: vec2f, axis: vec2f) -> vec2f {
    return axis * point.x + vec2(-axis.y, axis.x) * point.y;
}

// Where the vectors of an instance's run begin.
fn run_of(index: u32) -> u32 {
    var run = 0u;
    for (var leap = 64u; leap > 0u; leap >>= 1u) {
        if run + leap < params.run_count && u32(params.runs[4u * (run + leap)].x) <= index {
            run += leap;
        }
    }
    return 4u * run;
}

fn birthplace() -> vec2f {
    let drawn = vec2(random(), random());
    let on_circle = heading(drawn.x * TURN) * select(sqrt(drawn.y), 1.0, params.source == 1u);
    return params.extent * select(on_circle, 2.0 * drawn - 1.0, params.source == 2u);
}

// The way that a unit of speed and a unit of gravity have made under drag. With little drag, a series keeps its precision.
fn ways(age: f32) -> vec2f {
    let slowed = params.drag * age;
    if slowed < 0.05 {
        return vec2(age * (1.0 - slowed / 2.0 + slowed * slowed / 6.0), age * age * (0.5 - slowed / 6.0 + slowed * slowed / 24.0));
    }
    let coasted = (1.0 - exp(-slowed)) / params.drag;
    return vec2(coasted, (age - coasted) / params.drag);
}

fn place_instance(index: u32) -> Placement {
    let run = run_of(index);
    let numbers = vec3u(params.runs[run].xyz);
    let origin = params.runs[run + 1u];
    let launch = params.runs[run + 2u];
    let nth = index - numbers.x;
    chance = scrambled(numbers.z) ^ ((numbers.y + nth) & 0xffffffu);

    let age = launch.x + launch.y * f32(nth);
    let lived = age / between(params.life);
    if lived >= 1.0 {
        return Placement();
    }
    let offset = birthplace();
    let is_outward = params.is_outward != 0u && any(offset != vec2(0.0));
    let aim = select(params.direction, atan2(offset.y, offset.x), is_outward) + (random() - 0.5) * params.spread;
    let velocity = heading(aim + launch.z) * between(params.speed) * launch.w;
    let way = ways(age);
    let start = origin.xy + origin.zw * f32(nth) + rotated(offset, heading(launch.z));

    let stops = max(lived, 0.0) * (params.stop_counts - 1.0);
    let stop = vec2u(stops);
    let next = min(stop + 1u, vec2u(params.stop_counts) - 1u);
    let color = mix(params.colors[stop.y], params.colors[next.y], fract(stops.y)) * params.runs[run + 3u];
    let shown = u32(lived * f32(params.picture_count));
    let own = picture_size(shown);
    let width = select(between(params.size), own.x, params.has_own_size != 0u);
    var size = own * width / own.x * mix(params.sizes[stop.x].x, params.sizes[next.x].x, fract(stops.x));

    var axis = heading(between(params.rotation) + between(params.spin) * age);
    let moving = velocity * exp(-params.drag * age) + params.gravity * way.x;
    if params.is_stretched != 0u && any(moving != vec2(0.0)) {
        axis = normalize(moving);
        size.x += length(moving) * params.stretch;
    }
    let position = start + velocity * way.x + params.gravity * way.y;
    return Placement(position, axis * size.x, vec2(-axis.y, axis.x) * size.y, shown, straight(color));
}

// With no picture, a particle is a soft dot.
fn shade(at: Pixel) -> vec4f {
    let inside = max(1.0 - dot(2.0 * at.uv - 1.0, 2.0 * at.uv - 1.0), 0.0);
    return picture(at.uv) * at.tint * select(1.0, inside * inside, params.picture_count == 0u);
}
