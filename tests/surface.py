"""What a release offers to programs. `python -m tests.surface` prints it, for tests/hosting/releases/."""

import inspect
import json
import re
from enum import Enum
from importlib import import_module

PACKAGES = ("games.engine", "games.formats", "games.solver")


def _parameters(function):
    """Each as its name and kind, and `=` with any default."""
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        f"{each.name}:{each.kind.name}" + ("" if each.default is each.empty else f"={each.default!r}")
        for each in listed
    ]


def _class(kind):
    found = {"bases": [base.__name__ for base in kind.__mro__[1:] if base.__module__ == "builtins"]}
    if issubclass(kind, Enum):
        return found | {"members": [f"{each.name}={each.value}" for each in kind]}
    if hasattr(kind, "_fields"):
        found["tuple"] = " ".join(kind._fields)
    own = {
        name: value
        for base in kind.__mro__
        if base.__module__.startswith("games")
        for name, value in vars(base).items()
    }
    found["attributes"] = [name for name in own if not name.startswith("_")]
    found["methods"] = {
        name: _parameters(value)
        for name, value in own.items()
        if inspect.isfunction(value) and name[0] != "_"
    }
    return found | {"parameters": _parameters(kind)}


def _named(value):
    if inspect.isclass(value):
        return _class(value)
    return {"parameters": _parameters(value)} if callable(value) else {"value": repr(value)}


def _routes(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        path = prefix + re.sub(r"\(\?P<\w+>[^)]*\)", "*", str(pattern.pattern.regex.pattern)).strip(
            "^$"
        ).removesuffix("\\Z")
        if not hasattr(pattern, "url_patterns"):
            yield path.replace("\\", "")
        elif pattern.namespace != "admin":
            yield from _routes(pattern, path)


def surface():
    from django.urls import get_resolver

    from cardsite.cli import main

    commands = {name: main.get_command(None, name) for name in main.list_commands(None)}
    return {
        **{
            package: {
                name: _named(getattr(import_module(package), name)) for name in import_module(package).__all__
            }
            for package in PACKAGES
        },
        "flags": {
            name: [flag for each in command.params for flag in each.opts if flag[0] == "-"]
            for name, command in commands.items()
        },
        "routes": sorted(set(_routes(get_resolver()))),
    }


if __name__ == "__main__":
    import tests.sandbox  # noqa: F401
    from cardsite.wsgi import application  # noqa: F401

    print(json.dumps(surface(), indent=1))
