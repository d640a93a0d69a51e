#!/bin/sh
# Runs npm in web/, with a Node.js that is new enough, fetched if there is none.
set -eu
node=$(.venv/bin/python -m kozel_cli.programs node)
PATH=$(dirname "$node"):$PATH
cd web
exec npm --no-fund --no-audit --no-update-notifier "$@"
