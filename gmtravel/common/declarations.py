"""Finding the module that declares a command or a screen, without importing all the others."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path


@cache
def modules_declaring(package: str, pattern: str) -> dict[str, str]:
    """Map each name that `pattern` captures in a package's source to the module that has it."""
    folder = Path(import_module(package).__path__[0])
    return {
        name: f"{package}.{path.stem}"
        for path in sorted(folder.glob("*.py"))
        for name in re.findall(pattern, path.read_text("utf-8"))
    }
