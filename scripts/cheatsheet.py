"""Writes the cheat sheet: each public function with the first sentence of its documentation."""

import re
import textwrap
from typing import Iterable, Iterator

from rustdoc_json import Crate, Json, kind

INTRODUCTION: str = """# Cheat sheet

`use truetick::prelude::*;` gives each name that stands bare here. One that is written `truetick::Name` needs an import.
`scripts/cheatsheet` writes the page from the source, and `cargo doc --open` has the full text.

- Lengths are canvas pixels with y down, and angles are radians clockwise.
- A call that takes a `Tick` belongs in `update`, and one that takes an `Alpha` in `render`.
- What is built to be handed over (`Config`, `Sprite`, `Text`, `Play`) has bare setters: `.size(..)`. What a game
  keeps has `with_x` to build and `set_x` to change.
- An `impl` line lists a type's operators, conversions and traits. It leaves out the usual derives, such as `Clone` and `Default`.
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
    "Play-testing": "Explorer ExplorerOn Report Finding FindingKind Route Place Progress",
    "Tests and tools": "Headless System HeadlessOn Checksum Screenshot FrameStats Recording GifWriter Clock Step",
}
# The runtime calls this one, and no game does.
LEFT_OUT: set[str] = {"run_from_flags"}
SOUND_FILES: set[str] = {"crates/core/src/game/context/sound.rs", "crates/core/src/game/headless/sound.rs"}
USUAL_TRAITS: set[str] = set(
    "Clone Copy Debug Default Drop Eq Hash ImageUpload Ord PartialEq PartialOrd Pod Serialize StructuralPartialEq Zeroable".split()
)
WIDTH: int = 120
COMMENT_COLUMN: int = 72


def public_items(crates: list[Crate]) -> dict[str, tuple[Crate, Json]]:
    """An item of a later crate takes the place of its namesake."""
    return {
        name: (crate, item)
        for crate in crates
        for name, item in crate.exports(crate.root)
        if kind(item["inner"])[0] not in ("use", "module")
    }


def prelude(crates: list[Crate]) -> set[str]:
    modules = ((crate, item) for crate in crates for name, item in crate.exports(crate.root) if name == "prelude")
    return {name for crate, module in modules if "module" in module["inner"] for name, _ in crate.exports(module)}


def gaps(crates: list[Crate]) -> Iterator[str]:
    """Each type of the prelude that has no example, and each fallible call that does not say when it fails."""
    bare = prelude(crates)
    for name, (crate, item) in public_items(crates).items():
        if name in bare and "function" not in item["inner"] and not re.search("```|has an example", item["docs"]):
            yield f"{name} has no example."
        own = [member for impl, member in crate.members(item) if impl]
        for call in (each for each in [item, *own] if "function" in each["inner"]):
            output = crate.output(call["inner"]["function"]["sig"]["output"])
            if re.search(r"Result\b", output) and "fails" not in call["docs"]:
                yield f"{name}: {call['name']} does not say when it fails."


def page(crates: list[Crate]) -> str:
    items, bare = public_items(crates), prelude(crates)
    homeless = items.keys() - LEFT_OUT - {name for names in GROUPS.values() for name in names.split()}
    if homeless:
        raise SystemExit(f"add {', '.join(sorted(homeless))} to a group in {__file__}")
    sections = [INTRODUCTION]
    for title, names in GROUPS.items():
        known = (name for name in names.split() if name.rstrip("+") in items)
        blocks = (block(name, *items[name.rstrip("+")], name in bare) for name in known)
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


def indented(parts: Iterable[str]) -> str:
    """A list that wraps only between its parts."""
    text = ", ".join(part.replace(" ", "~") for part in parts)
    return textwrap.fill(text, WIDTH, initial_indent="    ", subsequent_indent="    ").replace("~", " ")


def traits(crate: Crate, item: Json) -> Iterator[str]:
    """Those that the type itself, or a reference to it, implements."""
    for impl in crate.impls(item):
        if not impl["trait"] or impl["blanket_impl"] or impl["is_synthetic"]:
            continue
        trait, owner = crate.path(impl["trait"]), crate.type(impl["for"])
        if trait.split("<")[0] in USUAL_TRAITS or not re.match(rf"&?{item['name']}\b", owner):
            continue
        name = "serde" if trait.startswith("Deserialize") else trait
        yield f"{name} (by reference)" if owner.startswith("&") else name


def block(name: str, crate: Crate, item: Json, is_in_prelude: bool) -> Iterator[str]:
    form, inner = kind(item["inner"])
    only_sound = name.endswith("+")
    heading = entry(crate, item) if is_in_prelude else entry(crate, item).replace(name, f"truetick::{name}", 1)
    yield f"impl {item['name']}" if only_sound else row(heading, item)
    if form in ("struct", "enum") and not only_sound and (names := sorted(set(traits(crate, item)))):
        yield indented([f"impl {names[0]}", *names[1:]])
    if form == "enum":
        yield indented(variant(crate, crate.item(number)) for number in inner["variants"])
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
