#!/bin/sh
# Writes the Python code of protos/ under the given folder (libs/api by default).
set -eu
out=${1:-libs/api}
PATH=$PWD/.venv/bin:$PATH
python -m grpc_tools.protoc -I protos --python_out="$out" --mypy_out="quiet:$out" $(find protos -name '*.proto' | sort)
python -m grpc_tools.protoc -I protos --grpc_python_out="$out" --mypy_grpc_out="quiet,only_async:$out" \
    $(grep -rl '^service ' protos | sort)
