// Draws each edge into each light's row, across the columns that it covers. The brighter texel stays, which is the nearer edge.

struct Params {
    edge_count: u32,
    lights: array<vec4f, 3u * ROWS>,
    edges: array<vec4f, MOST_EDGES>,
}

// The tint carries the row and the edge to `shade`.
fn place_instance(index: u32) -> Placement {
    let row = index / params.edge_count;
    let lamp = lamp_at(row);
    let edge = params.edges[index % params.edge_count] - lamp.position.xyxy;
    let outside = max(min(edge.xy, edge.zw), -max(edge.xy, edge.zw));
    // An edge stops only the light that comes from outside what it bounds.
    let is_facing = dot(select(edge.xy, lamp.way, lamp.is_sun), right_of(edge.zw - edge.xy)) > 0.0;
    if lamp.softness < 0.0 || !is_facing || max(outside.x, outside.y) > reach_of(lamp) {
        return Placement();
    }
    let ends = vec2(column_and_depth(lamp, edge.xy).x, column_and_depth(lamp, edge.zw).x);
    let is_across_seam = !lamp.is_sun && abs(ends.x - ends.y) > 0.5;
    let span = select(clamp(ends, vec2(0.0), vec2(1.0)), vec2(0.0, 1.0), is_across_seam) * COLUMNS;
    let middle = vec2((span.x + span.y) / 2.0, f32(row) + 0.5);
    let numbers = vec4(f32(row), f32(index % params.edge_count), 0.0, 1.0);
    return Placement(middle, vec2(abs(span.y - span.x) + 2.0, 0.0), vec2(0.0, 1.0), 0u, numbers);
}

fn shade(at: Pixel) -> vec4f {
    let lamp = lamp_at(u32(at.tint.x + 0.5));
    let edge = params.edges[u32(at.tint.y + 0.5)] - lamp.position.xyxy;
    let column = at.position.x / COLUMNS - 0.5;
    let way = select(vec2(cos(column * TURN), sin(column * TURN)), lamp.way, lamp.is_sun);
    let start = select(vec2(0.0), (2.0 * column * right_of(way) - SUN_BEHIND * way) * lamp.radius, lamp.is_sun);
    let along = edge.zw - edge.xy;
    let crossing = dot(way, right_of(along));
    let depth = dot(edge.xy - start, right_of(along)) / crossing;
    let share = dot(edge.xy - start, right_of(way)) / crossing;
    let is_hit = crossing > 0.0 && abs(share - 0.5) < 0.5005;
    return vec4(select(0.0, saturate(1.0 - depth / reach_of(lamp)), is_hit));
}
