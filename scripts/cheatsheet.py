"""Writes the cheat sheet: each public function with the first sentence of its documentation."""

import re
import textwrap
from typing import Iterator

from rustdoc_json import Crate, Json, kind

INTRODUCTION: str = """# Cheat sheet

`use truetick::prelude::*;` gives most of this, and the crate's root has all of it. `scripts/cheatsheet` writes the
page from the source, and `cargo doc --open` has the full text.

- Lengths are canvas pixels with y down, and angles are radians clockwise.
- A call that takes a `Tick` belongs in `update`, and one that takes an `Alpha` in `render`.
- What is built to be handed over (`Config`, `Sprite`, `Text`, `Play`) has bare setters: `.size(..)`. What a game
  keeps has `with_x` to build and `set_x` to change.
- `RandomRange` and `ShaderValue` are sealed. A game can implement the others; each `Load` is an `Asset`.
- `Vec2`, `vec2`, `IVec2` and `ivec2` are glam's, and the rest of it is `truetick::glam`. `Json` is `serde_json::Value`.
"""

# A `+` stands for the methods that SOUND_FILES add to that type.
GROUPS: dict[str, str] = {
    "A game": "App run run_with Config Scaling Backend Context Cursor Mailbox AppResult Error",
    "Input": "Input Button Key MouseButton Scroll Touch InputDevice Pad PadKind PadButton PadAxis Rumble Actions Binding Tilt",
    "Time and motion": "Smooth Tick Alpha Time Angle Lerp",
    "Random numbers": "Rng RandomRange",
    "Drawing": "Frame Draw Camera View Color Rect Sprite Shape NineSlice Mesh Vertex MeshTemplate PlacedMesh",
    "Text": "Text Span Letter Align Font",
    "Menus": "Ui Widgets Response Sense Layout Length Look Theme TouchControls Element Role ReaderRequest",
    "Groups, targets and shaders": "BlendMode Group Target Shader Material ShaderValue Instances",
    "Many sprites": "SpriteBatch SpriteId SpriteRef SpriteMut StaticBatch PictureId",
    "Files and pictures": "Asset Assets embed_assets Embedded Image Filter Region Sheet Slice Clip",
    "Own files": "Data Bytes Load AssetFile AssetReader Handle WeakAsset reload_count Loading",
    "Saving a kind of your own": "AssetPath SavedAsset Unsummed serde_as_saved is_default",
    "Maps": "TileMap MapLayer LayerKind Orientation Tile TileInfo PlacedTile MapObject ObjectShape Properties PlacedMap",
    "Collision": "Hitbox Hitboxes SweepHit Body Solids Solid BoxId Contact Hit Edge EdgeKind",
    "Rigid bodies": "Physics Rigid RigidId RigidPose RigidContact Joint JointId",
    "Particles": "Emitter Effect Burst",
    "Light": "Lighting Light Occluders Glow",
    "Scripts and feel": "Script Timer HitStop FollowCamera Transition Wipe",
    "Animation": "Playback Looping Easing Track Keyframe Event Fired Mixer Blend Animation PlayStyle",
    "Skeletons": "Skeleton SkeletonClip Stance SkeletonPose PosedBone PosedSlot RootMotion Rig Motion Layers",
    "Timelines": "Timeline Pose PlacedPose TimelineLayer TimelineInsertion TimelineConfig TimelineAssets TimelineContext",
    "Sound": "Context+ Play Sound Music Bus SoundId HeadlessOn+ PlayedSound",
    "Matches": "LobbyView Connection",
    "Play-testing": "Explorer ExplorerOn Report Finding FindingKind Route Place Progress run_from_flags",
    "Tests and tools": "Headless System HeadlessOn Checksum Screenshot FrameStats Recording GifWriter Clock Step",
}
SOUND_FILES: set[str] = {"crates/core/src/game/context/sound.rs", "crates/core/src/game/headless/sound.rs"}
WIDTH: int = 120
COMMENT_COLUMN: int = 72


def page(crates: list[Crate]) -> str:
    """An item of a later crate takes the place of its namesake."""
    items = {
        name: (crate, item)
        for crate in crates
        for name, item in crate.exports(crate.root)
        if kind(item["inner"])[0] not in ("use", "module")
    }
    homeless = items.keys() - {name for names in GROUPS.values() for name in names.split()}
    if homeless:
        raise SystemExit(f"add {', '.join(sorted(homeless))} to a group in {__file__}")
    sections = [INTRODUCTION]
    for title, names in GROUPS.items():
        blocks = (block(name, *items[name.rstrip("+")]) for name in names.split() if name.rstrip("+") in items)
        body = "\n\n".join("\n".join(lines) for lines in blocks)
        sections.append(f"## {title}\n\n```rs\n{body}\n```\n")
    return "\n".join(sections)


def row(code: str, item: Json) -> str:
    paragraph = " ".join((item["docs"] or "").split("\n\n")[0].split())
    unlinked = re.sub(r"\[(`[^`]*`|[a-z ]+)\](\([^)]*\))?", r"\1", paragraph)
    return f"{code:{COMMENT_COLUMN}} // {re.split(r'(?<=[^.][.]) (?=[A-Z`])', unlinked)[0]}"


def entry(crate: Crate, item: Json) -> str:
    form, inner = kind(item["inner"])
    if form == "function":
        return item["name"] + crate.signature(inner).replace("(mut self", "(self")
    if form == "assoc_const":
        return f"{item['name']}: {crate.type(inner['type'])}"
    if form == "macro":
        return f"{item['name']}!()"
    parameters = crate.parameters(inner["generics"])
    return f"{'type' if 'type' in form else form} {item['name']}{parameters}"


def block(name: str, crate: Crate, item: Json) -> Iterator[str]:
    form, inner = kind(item["inner"])
    only_sound = name.endswith("+")
    yield f"impl {item['name']}" if only_sound else row(entry(crate, item), item)
    if form == "enum":
        variants = ", ".join(variant(crate, crate.item(number)).replace(" ", "~") for number in inner["variants"])
        yield textwrap.fill(variants, WIDTH, initial_indent="    ", subsequent_indent="    ").replace("~", " ")
    if form == "struct":
        for field in crate.fields(item):
            yield row(f"    .{field['name']}: {crate.type(field['inner']['struct_field'])}", field)
    for _, member in crate.members(item):
        if (member["span"]["filename"] in SOUND_FILES) == only_sound:
            yield row(f"    {entry(crate, member)}", member)


def variant(crate: Crate, item: Json) -> str:
    public = crate.fields(item)
    if kind(item["inner"]["variant"]["kind"])[0] == "tuple":
        return f"{item['name']}({', '.join(crate.type(field['inner']['struct_field']) for field in public)})"
    return item["name"] + " { .. }" * bool(public)
