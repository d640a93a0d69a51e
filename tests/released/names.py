"""What programs and operators depend on, beside the protos. As a script, it adds today's to the baseline."""

import importlib
import inspect
from pathlib import Path

import typer
import yaml

import kozel_client
import kozel_engine
from kozel_cli.main import app
from kozel_cli.serve import ServiceName

BASELINE = Path(__file__).with_name("names.txt")
VALUES = Path(__file__).parents[2] / "deploy/helm/kozel/values.yaml"


def python_names(package):
    for name in package.__all__:
        value = getattr(package, name)
        yield from with_parameters(f"{package.__name__}.{name}", value)
        if inspect.isclass(value):
            for member in {*vars(value), *getattr(value, "__annotations__", ())}:
                if not member.startswith("_"):
                    yield from with_parameters(
                        f"{package.__name__}.{name}.{member}", getattr(value, member, None)
                    )


def with_parameters(name, value):
    yield name
    if inspect.isfunction(value):
        yield from (f"{name}({one}=)" for one in inspect.signature(value).parameters if one != "self")


def commands(command, words="kozel"):
    yield words
    yield from (
        f"{words} {flag}" for option in command.params for flag in option.opts if flag.startswith("-")
    )
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")


def settings():
    for service in ServiceName:
        for name in importlib.import_module(f"kozel_{service}.settings").Settings.model_fields:
            yield f"KOZEL_{name.upper()}"


def helm_values(values, path="helm "):
    for key, value in values.items():
        is_section = isinstance(value, dict) and value and key not in ("resources", "labels")
        yield from helm_values(value, f"{path}{key}.") if is_section else [path + key]


def present_names():
    return {
        *python_names(kozel_engine),
        *python_names(kozel_client),
        *commands(typer.main.get_command(app)),
        *settings(),
        *helm_values(yaml.safe_load(VALUES.read_text())),
    }


def released_names():
    return set(BASELINE.read_text().splitlines())


if __name__ == "__main__":
    BASELINE.write_text("".join(f"{name}\n" for name in sorted(released_names() | present_names())))
