"""Reads a crate's public items from rustdoc's JSON, and writes their types as Rust."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Iterator

Json = Any


def document(root: Path, packages: list[str], features: str) -> list[Json]:
    """Runs rustdoc on the libraries of those packages, with those `features` beside their default ones."""
    metadata = subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version=1"], cwd=root)
    with tempfile.TemporaryDirectory() as scratch:
        # JSON output is unstable. Only rustdoc gets the variable: given to cargo, it rebuilds the dependencies.
        wrapper = Path(scratch) / "rustdoc"
        wrapper.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
        wrapper.chmod(0o755)
        settings = {"RUSTDOC": str(wrapper), "RUSTDOCFLAGS": "-Z unstable-options --output-format json"}
        command = ["cargo", "doc", "--quiet", "--locked", "--no-deps", "--lib", *(f"--package={name}" for name in packages)]
        subprocess.run([*command, f"--features={features}"], cwd=root, env=os.environ | settings, check=True)
    folder = Path(json.loads(metadata)["target_directory"]) / "doc"
    return [json.loads((folder / f"{name.replace('-', '_')}.json").read_bytes()) for name in packages]


def kind(tagged: Json) -> tuple[str, Json]:
    """The name and the contents of an enum's variant."""
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


class Crate:
    def __init__(self, data: Json) -> None:
        self.data: Json = data
        self.root: Json = self.item(data["root"])

    def item(self, number: int) -> Json:
        return self.data["index"].get(str(number))

    def full_path(self, number: int) -> list[str]:
        return self.data["paths"].get(str(number), {"path": ["truetick"]})["path"]

    def exports(self, module: Json) -> Iterator[tuple[str, Json]]:
        """Each public name of a module, with its item. For another crate's item, that is the `use`."""
        for item in map(self.item, module["inner"]["module"]["items"]):
            used = item["inner"].get("use")
            if used is None:
                yield item["name"], item
            elif used["is_glob"]:
                if inside := self.item(used["id"]):
                    yield from self.exports(inside)
            else:
                target = self.item(used["id"])
                yield used["name"], target if target and target["crate_id"] == 0 else item

    def impls(self, item: Json) -> Iterator[Json]:
        inner = kind(item["inner"])[1]
        numbers = inner.get("impls", inner.get("implementations", [])) if isinstance(inner, dict) else []
        return (self.item(number)["inner"]["impl"] for number in numbers if self.item(number))

    def members(self, item: Json) -> Iterator[tuple[Json, Json]]:
        """A trait's items, or a type's own methods and constants, each with its `impl`."""
        for number in item["inner"].get("trait", {}).get("items", []):
            yield None, self.item(number)
        for impl in self.impls(item):
            if impl["trait"] is None:
                yield from ((impl, self.item(number)) for number in impl["items"])

    def fields(self, item: Json) -> list[Json]:
        """The public fields of a struct or a variant."""
        form, inner = kind(kind(item["inner"])[1]["kind"])
        numbers = inner if form == "tuple" else inner["fields"] if inner else []
        return [self.item(number) for number in numbers if number is not None]

    def path(self, path: Json) -> str:
        full = self.full_path(path["id"])
        name = path["path"].split("::")[-1]
        if name in ("Error", "Result") and not full[0].startswith("truetick") and full[1] != "result":
            name = f"{full[1]}::{name}"
        return name + self.arguments(path["args"])

    def arguments(self, arguments: Json) -> str:
        if arguments is None:
            return ""
        form, inner = kind(arguments)
        if form == "parenthesized":
            return f"({', '.join(map(self.type, inner['inputs']))}){self.output(inner['output'])}"
        parts = [self.term(argument) for argument in inner["args"]]
        for constraint in inner["constraints"]:
            how, value = kind(constraint["binding"])
            parts.append(constraint["name"] + (f" = {self.term(value)}" if how == "equality" else self.colon(value)))
        return angled(parts)

    def term(self, term: Json) -> str:
        form, inner = kind(term)
        return self.type(inner) if form == "type" else inner if form == "lifetime" else inner["expr"]

    def output(self, output: Json) -> str:
        return f" -> {self.type(output)}" if output else ""

    def bound(self, bound: Json) -> str:
        form, inner = kind(bound)
        if form == "trait_bound":
            return "?" * (inner["modifier"] == "maybe") + self.path(inner["trait"])
        return inner if form == "outlives" else f"use<{', '.join(kind(captured)[1] for captured in inner)}>"

    def colon(self, bounds: list[Json]) -> str:
        return ": " + " + ".join(map(self.bound, bounds)) if bounds else ""

    def type(self, written: Json) -> str:
        form, inner = kind(written)
        if form in ("generic", "primitive"):
            return inner
        if form == "resolved_path":
            return self.path(inner)
        if form == "tuple":
            return f"({', '.join(map(self.type, inner))})"
        if form == "slice":
            return f"[{self.type(inner)}]"
        if form == "array":
            return f"[{self.type(inner['type'])}; {inner['len']}]"
        if form == "borrowed_ref":
            lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
            return f"&{lifetime}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
        if form == "impl_trait":
            return "impl " + " + ".join(map(self.bound, inner))
        if form == "dyn_trait":
            return "dyn " + " + ".join(self.path(bound["trait"]) for bound in inner["traits"])
        if form == "function_pointer":
            inputs = (self.type(written) for _, written in inner["sig"]["inputs"])
            return f"fn({', '.join(inputs)}){self.output(inner['sig']['output'])}"
        if form == "qualified_path":
            return f"{self.type(inner['self_type'])}::{inner['name']}"
        raise SystemExit(f"{__file__} cannot write a type of the form {form} yet")

    def parameters(self, generics: Json) -> str:
        parts = []
        for parameter in generics["params"]:
            name, (form, inner) = parameter["name"], kind(parameter["kind"])
            if form == "lifetime":
                parts.append(name + "".join(f": {other}" for other in inner["outlives"]))
            elif form == "const":
                parts.append(f"const {name}: {self.type(inner['type'])}")
            elif not inner["is_synthetic"]:
                default = f" = {self.type(inner['default'])}" if inner["default"] else ""
                parts.append(name + self.colon(inner["bounds"]) + default)
        return angled(parts)

    def signature(self, function: Json) -> str:
        """All that follows a function's name, but for its `where`."""
        parts = []
        for name, written in function["sig"]["inputs"]:
            text = self.type(written)
            parts.append(text.replace("Self", name) if name == "self" else f"{name.lstrip('_')}: {text}")
        return f"{self.parameters(function['generics'])}({', '.join(parts)}){self.output(function['sig']['output'])}"
