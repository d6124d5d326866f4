// An old television, for a group that holds the whole screen. Each parameter goes from 0, for none, to 1.

struct Params {
    // How far the glass bulges.
    curvature: f32,
    // How dark the gaps between the rows of canvas pixels are. They show in a window at least twice the canvas's height.
    scanlines: f32,
    // How dark the corners are.
    vignette: f32,
}

fn shade(at: Pixel) -> vec4f {
    // From -1 to 1. Further from the middle, the glass shows what lies further out.
    let screen = at.uv * 2.0 - 1.0;
    let bent = screen * (1.0 + 0.25 * params.curvature * screen.yx * screen.yx);
    let uv = bent * 0.5 + 0.5;

    // The three guns do not quite agree, most of all at the edges.
    let stray = bent * at.unit * params.curvature;
    let color = picture(uv);
    let guns = vec3(picture(uv + stray).r, color.g, picture(uv - stray).b);

    let gap = 0.5 + 0.5 * cos(6.2831853 * uv.y / at.unit.y);
    // Lines closer than two of the window's pixels would make a moiré. The rows are brighter for the gaps between them.
    let room = saturate(at.size.y * at.unit.y - 1.0);
    let rows = 1.0 + params.scanlines * room * (0.35 - gap);
    let corners = 1.0 - params.vignette * 0.5 * dot(bent * bent, bent * bent);
    let inside = saturate((1.0 - abs(bent)) * at.size / 2.0 + 0.5);
    let glass = inside.x * inside.y;
    return vec4(guns * rows * max(corners, 0.0) * glass, mix(1.0, color.a, glass)) * at.tint;
}
