"""Writes the API reference from the public protos and their comments, into the given folder.

It fails if a method has no comment.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from google.protobuf import descriptor_pb2 as pb

BUF = Path(sys.executable).with_name("buf")
PACKAGE = "kozel.v1"
NOTE = "<!-- Generated from protos/ by `make generate`. Edit the comments there. -->"
INTRODUCTION = (
    "[The API](../api.md) shows how to call a method. Fields are named here as in the protos. JSON answers "
    "have the same names in camelCase, and requests may use either."
)

Field = pb.FieldDescriptorProto
# The way to an element, by the field numbers of descriptor.proto.
Location = tuple[int, ...]


class Page:
    """The page of one .proto file."""

    def __init__(self, file: pb.FileDescriptorProto, links: dict[str, str]) -> None:
        self._file = file
        self._links = links
        self._comments = {
            tuple(one.path): " ".join((one.leading_comments + one.trailing_comments).split())
            for one in file.source_code_info.location
        }
        self._messages = {
            f".{PACKAGE}.{message.name}": (message, (file.MESSAGE_TYPE_FIELD_NUMBER, index))
            for index, message in enumerate(file.message_type)
        }

    def paragraphs(self) -> Iterator[str]:
        file = self._file
        yield NOTE
        yield f"# {Path(file.name).name}"
        for index, service in enumerate(file.service):
            yield from self._service(service, (file.SERVICE_FIELD_NUMBER, index))
        with_methods = set(requests_and_responses(file))
        others = [found for name, found in self._messages.items() if name not in with_methods]
        if others or file.enum_type:
            yield "## Types"
        for message, at in others:
            yield from (f"### {message.name}", self._comments[at], self._fields(message, at, "field"))
        for index, enum in enumerate(file.enum_type):
            at = (file.ENUM_TYPE_FIELD_NUMBER, index)
            rows = [
                (f"`{value.name}`", str(value.number), self._comments[*at, enum.VALUE_FIELD_NUMBER, place])
                for place, value in enumerate(enum.value)
            ]
            yield from (f"### {enum.name}", self._comments[at], table(("value", "number", "meaning"), rows))

    def _service(self, service: pb.ServiceDescriptorProto, at: Location) -> Iterator[str]:
        yield from (f"## {service.name}", self._comments[at])
        for index, method in enumerate(service.method):
            comment = self._comments[*at, service.METHOD_FIELD_NUMBER, index]
            if not comment:
                sys.exit(f"{self._file.name}: {service.name}.{method.name} needs a comment.")
            yield from (f"### {method.name}", f"`POST /api/{PACKAGE}.{service.name}/{method.name}`", comment)
            for heading, name in (("request", method.input_type), ("response", method.output_type)):
                message, where = self._messages[name]
                yield self._comments[where]
                yield self._fields(message, where, heading) or f"The {heading} is empty."

    def _fields(self, message: pb.DescriptorProto, at: Location, heading: str) -> str:
        rows = [
            (
                f"`{field.name}`",
                self._type(field, message),
                self._comments[*at, message.FIELD_FIELD_NUMBER, index],
            )
            for index, field in enumerate(message.field)
        ]
        return table((heading, "type", "meaning"), rows)

    def _type(self, field: Field, message: pb.DescriptorProto) -> str:
        name = field.type_name.rpartition(".")[2] or Field.Type.Name(field.type).removeprefix("TYPE_").lower()
        for entry in message.nested_type:
            if entry.options.map_entry and entry.name == name:
                return "map of {} to {}".format(*(self._type(part, entry) for part in entry.field))
        if field.type_name.startswith(f".{PACKAGE}."):
            name = f"[{name}]({self._links[field.type_name]})"
        if field.label == Field.LABEL_REPEATED:
            return f"list of {name}"
        if field.proto3_optional:
            return f"optional {name}"
        if field.HasField("oneof_index"):
            return f"{name}, one of `{message.oneof_decl[field.oneof_index].name}`"
        return name


def requests_and_responses(file: pb.FileDescriptorProto) -> dict[str, str]:
    """Returns the method that each of them belongs to."""
    methods = (method for service in file.service for method in service.method)
    return {name: method.name for method in methods for name in (method.input_type, method.output_type)}


def page_of(file: pb.FileDescriptorProto) -> str:
    return f"{Path(file.name).stem}.md"


def links_in(file: pb.FileDescriptorProto) -> dict[str, str]:
    types = {f".{PACKAGE}.{one.name}": one.name for one in (*file.message_type, *file.enum_type)}
    headings = types | requests_and_responses(file)
    return {name: f"{page_of(file)}#{heading.lower()}" for name, heading in headings.items()}


def table(headings: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows] if rows else []
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def index_of(files: list[pb.FileDescriptorProto]) -> Iterator[str]:
    services = [
        (
            f"[{service.name}]({page_of(file)})",
            ", ".join(f"[{one.name}]({page_of(file)}#{one.name.lower()})" for one in service.method),
        )
        for file in files
        for service in file.service
    ]
    others = ", ".join(f"[{Path(file.name).stem}]({page_of(file)})" for file in files if not file.service)
    yield from (NOTE, "# API reference", INTRODUCTION, table(("service", "methods"), services))
    yield f"Shared types, the socket's frames and the error codes: {others}."


def main(folder: Path) -> None:
    built = subprocess.check_output([BUF, "build", "--as-file-descriptor-set", "--output", "-"])
    files = [file for file in pb.FileDescriptorSet.FromString(built).file if file.package == PACKAGE]
    files.sort(key=page_of)
    links = {name: link for file in files for name, link in links_in(file).items()}
    pages = {page_of(file): Page(file, links).paragraphs() for file in files} | {"README.md": index_of(files)}
    folder.mkdir(exist_ok=True)
    for name, paragraphs in pages.items():
        (folder / name).write_text("\n\n".join(filter(None, paragraphs)) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
