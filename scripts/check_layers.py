"""Checks the layers of docs/architecture.md: check_layers.py [ROOT]

Prints each include that runs the wrong way, and each name of a format outside its own folders. Exits 1 if there is one.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# A layer includes only itself and those before it in its list.
CORE = "support dim solver graph op engine query diagnose compare repair plan custom dialects api c_api"
SHARED_RULES = "shape values tensor flow"
CLIENTS = "support report cli"
SEEN_BY_RULES = "dim graph op"

# By the name of its folders in src/dialects and rules: the words that stand for a format.
FORMATS = {
    "onnx": r"(?i:onnx)|(?<![A-Za-z])(ort|ORT|Ort)(?![a-z])",
    "paddle": r"(?i:paddle)|pd_op",
    "aten": r"(?i:torch)|(?<![A-Za-z])(aten|ATEN)(?![A-Za-z])|A[Tt]en(?![a-z])",
}
LIST_OF_DIALECTS = "src/dialects/list.cpp"
# Here a string of several words may name a format: it is help text, or advice in an error.
HELP_TEXT = ("src/cli/", "src/api/model.cpp", "src/dialects/detect.cpp")

PUBLIC = "include/shapeproof"
Z3_FOLDER = "src/solver/z3/"
Z3_HEADER = re.compile(r"(.*/)?z3(\+\+|_\w+)?\.h")
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">]+)[">]', re.MULTILINE)
TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/)
      | (?P<string>R"(?P<fence>\w*)\(.*?\)(?P=fence)"|"(?:\\.|[^"\\\n])*")
      | \d[\w']* | \w+ | '(?:\\.|[^'\\\n])*'""",
    re.DOTALL | re.VERBOSE,
)


def folders(parent: str, names: str) -> list[str]:
    return [f"{parent}/{name}" for name in names.split()]


def visible_layers() -> dict[str, set[str]]:
    """For each layer, those that it may include."""
    sees = {PUBLIC: {PUBLIC}}
    for order, beside in (
        (folders("src", CORE), [PUBLIC]),
        (folders("src", CLIENTS), [PUBLIC]),
        (folders("rules", SHARED_RULES), folders("src", SEEN_BY_RULES)),
    ):
        sees |= {layer: {*order[: place + 1], *beside} for place, layer in enumerate(order)}
    sees["python/native"] = {"python/native", "src/support", PUBLIC}
    sees["plugins/mlir"] = {"plugins/mlir", PUBLIC}
    for name in FORMATS:
        rules, dialect = f"rules/{name}", f"src/dialects/{name}"
        sees[rules] = {rules, *folders("rules", SHARED_RULES), *folders("src", SEEN_BY_RULES)}
        sees[dialect] = {dialect, *sees[rules], *sees["src/dialects"]} - {"src/dialects"}
    return sees


SEES = visible_layers()


def layer_of(path: str) -> str:
    parts = PurePosixPath(path).parent.parts
    return "/".join(parts[: 3 if parts[:2] == ("src", "dialects") else 2])


def format_of(path: str) -> str | None:
    return next((name for name in FORMATS if layer_of(path) in (f"rules/{name}", f"src/dialects/{name}")), None)


class Sources:
    def __init__(self, root: Path) -> None:
        tops = ("include", "src", "rules", "plugins", "python/native")
        paths = (path for top in tops for path in (root / top).rglob("*"))
        self.texts = {
            path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
            for path in sorted(paths)
            if path.suffix in (".h", ".cpp")
        }

    def resolve(self, name: str, includer: str) -> str | None:
        """The project's file that an include names, if any."""
        places = (PurePosixPath(includer).parent, "include", "src", ".")
        candidates = (os.path.normpath(PurePosixPath(place, name)) for place in places)
        return next((path for path in candidates if path in self.texts), None)

    def brings_in_z3(self, name: str, includer: str, passed: tuple[str, ...] = ()) -> bool:
        path = self.resolve(name, includer)
        if path is None:
            return bool(Z3_HEADER.fullmatch(name))
        if not path.startswith(Z3_FOLDER) or path in passed:
            return False
        return any(self.brings_in_z3(inner, path, (*passed, path)) for inner in INCLUDE.findall(self.texts[path]))

    def wrong_includes(self, path: str) -> Iterator[tuple[int, str]]:
        layer = layer_of(path)
        for include in INCLUDE.finditer(self.texts[path]):
            name = include[1]
            if not path.startswith(Z3_FOLDER) and self.brings_in_z3(name, path):
                yield include.start(), f"{name} brings in Z3, which only {Z3_FOLDER} may see"
            included = self.resolve(name, path)
            if included is None or layer_of(included) in SEES[layer]:
                continue
            if not (path == LIST_OF_DIALECTS and layer_of(included).startswith("src/dialects/")):
                yield include.start(), f"{layer} must not include {layer_of(included)} ({name})"

    def stray_names(self, path: str) -> Iterator[tuple[int, str]]:
        if path == LIST_OF_DIALECTS:
            return
        own = format_of(path)
        foreign = re.compile("|".join(words for name, words in FORMATS.items() if name != own))
        for token in TOKEN.finditer(self.texts[path]):
            if token["comment"] or not foreign.search(token[0]):
                continue
            # A format's files may hold another's name, as an exporter's notes do.
            if not (token["string"] and (own or (" " in token[0] and path.startswith(HELP_TEXT)))):
                yield token.start(), f"{token[0][:60]} names a format outside its own folders"

    def faults(self) -> Iterator[str]:
        for path, text in self.texts.items():
            if layer_of(path) not in SEES:
                yield f"{path}:1: {layer_of(path)} is no layer; add it to the lists in scripts/check_layers.py"
                continue
            for offset, fault in sorted([*self.wrong_includes(path), *self.stray_names(path)]):
                line = text.count("\n", 0, offset) + 1
                yield f"{path}:{line}: {fault}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    sources = Sources(root)
    faults = list(sources.faults()) if sources.texts else [f"{root} holds no sources"]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
