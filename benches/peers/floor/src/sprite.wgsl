// The constants in capitals are put in front of this file by gpu.rs.

struct Sprite {
    @location(0) before_after: vec4f,
    @location(1) size_turn: vec4f,
    @location(2) cell_tint_phase: vec4u,
}

struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // Not `flat`, which makes an instanced draw take nearly twice as long on lavapipe.
    @location(1) tint: vec4f,
}

@group(0) @binding(0) var<storage> sprites: array<Sprite>;
@group(0) @binding(1) var sheet: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;

// The index that each draw has to spare carries the moment to draw, so a frame with no tick uploads nothing.
@vertex
fn indexed(@builtin(vertex_index) index: u32, @builtin(instance_index) into_tick: u32) -> Vertex {
    return place(sprites[index >> 2], index, into_tick);
}

@vertex
fn instanced(@builtin(vertex_index) index: u32, sprite: Sprite) -> Vertex {
    return place(sprite, index, index >> 2);
}

fn place(sprite: Sprite, index: u32, into_tick: u32) -> Vertex {
    let corner = vec2f(f32(index & 1), f32((index >> 1) & 1));
    let origin = mix(sprite.before_after.xy, sprite.before_after.zw, f32(into_tick) / f32(TICK));
    let arm = corner * sprite.size_turn.xy;
    let pixel = origin + arm * sprite.size_turn.z + vec2f(-arm.y, arm.x) * sprite.size_turn.w;
    let cell = (sprite.cell_tint_phase.w + CELL_TIME * CELLS - TICK + into_tick) / CELL_TIME % CELLS;
    return Vertex(
        vec4f(pixel * vec2f(2.0 / f32(WIDTH), -2.0 / f32(HEIGHT)) + vec2f(-1.0, 1.0), 0.0, 1.0),
        (corner + vec2f(f32(cell), 0.0)) * bitcast<vec2f>(sprite.cell_tint_phase.xy),
        unpack4x8unorm(sprite.cell_tint_phase.z),
    );
}

@fragment
fn fragment(in: Vertex) -> @location(0) vec4f {
    return textureSample(sheet, nearest, in.uv) * in.tint;
}
