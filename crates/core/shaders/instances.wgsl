// Instances that a game's shader places: src/draw/instances.rs.

struct Instance {
    @builtin(instance_index) index: u32,
}

// Where the pictures lie in several textures, each has a draw call of its own, whose vertices count on from 4 for the first.
fn place(index: u32, instance: Instance, is_untrimmed: bool) -> Placed {
    let placement = place_instance(instance.index);
    let found = instance_source(placement.picture);
    let is_shown = index < 4u || index / 4u == min(placement.picture + 1u, call.picture_count);
    var placed: Placed;
    placed.shows = select(SPAN, SPRITE, call.picture_count > 0u);
    placed.found = found;
    placed.uv = corner_of(index);
    placed.point = sprite_point(found, index, is_untrimmed);
    let share = select(placed.uv - 0.5, (found.offset + placed.point) / found.size - found.pivot, call.picture_count > 0u);
    let axes = mat2x2(placement.x_axis, placement.y_axis);
    placed.pixel = select(vec2(0.0), to_pixels(placement.position + axes * share), is_shown);
    placed.steps = inverted(view_axes() * mat2x2(axes[0] / found.size.x, axes[1] / found.size.y));
    placed.color = placement.tint;
    placed.cover = 1.0;
    return placed;
}
