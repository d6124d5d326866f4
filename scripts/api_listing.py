"""The public API as lines of text, such that a change which can break a game takes a line away."""

from typing import Iterator

from rustdoc_json import Crate, Json, kind

STANDARD: tuple[str, ...] = ("std", "core", "alloc")
# What a signature may name. Any other crate could never be upgraded.
ALLOWED: tuple[str, ...] = (*STANDARD, "truetick", "glam", "serde_json::value::Value", "serde_core")
# These hold devices, which on some systems cannot leave their thread.
BOUND_TO_A_THREAD: tuple[str, ...] = ("Context", "Frame", "Headless")


def lines(crate: Crate) -> set[str]:
    found = set()
    for name, item in crate.exports(crate.root):
        found.update(describe(crate, name, item))
    leaks = [path for path in crate.mentioned if path not in ALLOWED and path.split("::")[0] not in ALLOWED]
    if leaks:
        raise SystemExit(f"the public API names types of its dependencies: {', '.join(sorted(leaks))}")
    return found


def describe(crate: Crate, name: str, item: Json) -> Iterator[str]:
    form, inner = kind(item["inner"])
    if form == "module":
        yield from (f"{name}::{exported}" for exported, _ in crate.exports(item))
    elif form in ("struct", "enum"):
        yield from data_type(crate, name, item)
    elif form == "trait":
        members = [member for _, member in crate.members(item)]
        required = ", ".join(sorted(member["name"] for member in members if is_required(member)))
        head = crate.parameters(inner["generics"]) + crate.colon(inner["bounds"])
        yield f"{name}: trait{head}, requiring [{required}]"
    else:
        yield f"{name}: {declaration(crate, item)}"
    for impl, member in crate.members(item):
        context = f"; in {header(crate, impl)}" if impl and "<" in crate.type(impl["for"]) else ""
        yield f"{name}::{member['name']}: {declaration(crate, member)}{context}"
    for impl in filter(lambda impl: is_promise(crate, impl), crate.impls(item)):
        # A trait's implementations for the crate's own types are listed with those types.
        own = crate.item(impl["for"].get("resolved_path", {}).get("id"))
        if form != "trait" or not (own and own["crate_id"] == 0):
            types = [crate.item(number) for number in impl["items"]]
            types = [f"; {it['name']}: {declaration(crate, it)}" for it in types if it and "assoc_type" in it["inner"]]
            yield f"{name}: {header(crate, impl)}{''.join(types)}"


def is_required(member: Json) -> bool:
    form, inner = kind(member["inner"])
    return not inner[{"function": "has_body", "assoc_type": "type", "assoc_const": "value"}[form]]


def is_promise(crate: Crate, impl: Json) -> bool:
    """Whether a game may count on this implementation of a trait."""
    if impl["trait"] is None or impl["is_negative"] or impl["blanket_impl"]:
        return False
    home, name = crate.full_path(impl["trait"]["id"])[0], impl["trait"]["path"].split("::")[-1]
    if impl["is_synthetic"]:
        return name in ("Send", "Sync") and impl["for"]["resolved_path"]["path"] not in BOUND_TO_A_THREAD
    return home in (*STANDARD, "truetick", "serde_core") and name not in ("StructuralPartialEq", "TrivialClone")


def header(crate: Crate, impl: Json) -> str:
    trait = f"{crate.path(impl['trait'])} for " if impl["trait"] else ""
    return f"impl{crate.parameters(impl['generics'])} {trait}{crate.type(impl['for'])}{crate.where(impl['generics'])}"


def declaration(crate: Crate, item: Json) -> str:
    form, inner = kind(item["inner"])
    if form == "function":
        keyword = "const fn" if inner["header"]["is_const"] else "fn"
        return keyword + crate.signature(inner, False) + crate.where(inner["generics"])
    if form in ("constant", "assoc_const"):
        return f"const {crate.type(inner['type'])}"
    if form in ("type_alias", "assoc_type"):
        value = f" = {crate.type(inner['type'])}" if inner["type"] else ""
        return f"type{crate.parameters(inner['generics'])}{crate.colon(inner.get('bounds', []))}{value}"
    if form == "use":
        path = crate.full_path(inner["id"])
        crate.mentioned.add("::".join(path))
        return f"use {path[0]}" + f"::{path[-1]}" * (len(path) > 1)
    if form == "macro":
        return " ".join(inner.split())
    raise SystemExit(f"{__file__} cannot list a {form} yet")


def fields(crate: Crate, item: Json) -> tuple[list[Json], bool]:
    """The public fields of a struct or a variant, and whether it can gain more."""
    form, inner = kind(kind(item["inner"])[1]["kind"])
    numbers = inner if form == "tuple" else inner["fields"] if inner else []
    is_stripped = None in numbers if form == "tuple" else bool(inner and inner["has_stripped_fields"])
    return [crate.item(number) for number in numbers if number is not None], is_stripped or is_open(item)


def is_open(item: Json) -> bool:
    return "non_exhaustive" in item["attrs"]


def contents(parts: list[Json], can_grow: bool) -> str:
    return " { .. }" if can_grow else f" {{ {', '.join(part['name'] for part in parts)} }}" * bool(parts)


def record(crate: Crate, name: str, head: str, item: Json) -> Iterator[str]:
    public, can_grow = fields(crate, item)
    yield f"{name}: {head}{contents(public, can_grow)}"
    yield from (f"{name}.{field['name']}: {crate.type(field['inner']['struct_field'])}" for field in public)


def data_type(crate: Crate, name: str, item: Json) -> Iterator[str]:
    form, inner = kind(item["inner"])
    head = form + crate.parameters(inner["generics"]) + crate.where(inner["generics"])
    if form == "struct":
        yield from record(crate, name, head, item)
        return
    variants = [crate.item(number) for number in inner["variants"]]
    yield f"{name}: {head}{contents(variants, is_open(item))}"
    for variant in variants:
        yield from record(crate, f"{name}::{variant['name']}", "variant", variant)
