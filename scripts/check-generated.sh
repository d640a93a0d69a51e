#!/bin/sh
# Fails if committed code that a tool writes is out of date: `python` for libs/api and the API
# reference, `web` for the client's protobuf code and its bundle.
# Builds beside the tree, so it changes nothing and needs no git.
set -eu
fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT

compare() {
    diff -rq -x __pycache__ -x __init__.py -x py.typed "$1" "$2" >&2 && return
    echo "$1 is out of date. Run: $3" >&2
    exit 1
}

case $1 in
python)
    sh scripts/generate-python.sh "$fresh"
    compare libs/api/kozel "$fresh/kozel" "make generate"
    .venv/bin/python scripts/generate-reference.py "$fresh/reference"
    compare docs/reference "$fresh/reference" "make generate"
    ;;
web)
    scripts/npm.sh run generate -- --output "$fresh"
    compare web/src/gen "$fresh/src/gen" "make generate"
    scripts/npm.sh run build -- --outDir "$fresh/static"
    compare services/gateway/kozel_gateway/static "$fresh/static" "make web"
    ;;
*)
    echo "Usage: $0 python|web" >&2
    exit 2
    ;;
esac
