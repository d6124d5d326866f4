// A light, and how its row of the shadow map is laid out.
//
// A lamp's columns go once round it, and a sun's lie side by side. A texel holds the *nearness* of the first edge on its ray:
// 1 at the light, and 0 at the end of its reach or where there is none.

const TURN: f32 = 6.283185307;

struct Lamp {
    position: vec2f,
    radius: f32,
    way: vec2f,
    half_width: f32,
    // It is negative if it casts no shadows.
    softness: f32,
    height: f32,
    color: vec3f,
    is_sun: bool,
}

fn lamp_at(row: u32) -> Lamp {
    let place = params.lights[3u * row];
    let form = params.lights[3u * row + 1u];
    let way = vec2(cos(place.w), sin(place.w));
    return Lamp(place.xy, place.z, way, form.x, form.y, form.z, params.lights[3u * row + 2u].rgb, form.x < 0.0);
}

fn right_of(way: vec2f) -> vec2f {
    return vec2(-way.y, way.x);
}

fn reach_of(lamp: Lamp) -> f32 {
    return lamp.radius * select(1.0, SUN_BEHIND + 1.0, lamp.is_sun);
}

// The column of the point at that offset from the light, from 0 to 1, and how far along its ray that lies.
fn column_and_depth(lamp: Lamp, offset: vec2f) -> vec2f {
    if lamp.is_sun {
        return vec2(0.5 + dot(offset, right_of(lamp.way)) / (2.0 * lamp.radius), dot(offset, lamp.way) + SUN_BEHIND * lamp.radius);
    }
    return vec2(0.5 + atan2(offset.y, offset.x) / TURN, length(offset));
}
