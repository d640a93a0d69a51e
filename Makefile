# Needs only make, git and Python 3.11+. Everything else is fetched on first use.

# A distribution's Python is built with profile-guided optimisation, and takes a fifth less CPU than the
# usual build of pyenv or asdf. So it stands in for the `python3` on the PATH, if both are of one version.
VERSION_OF = $(shell $(1) -c 'import sys; print(sys.version_info[:2])' 2>/dev/null | tr -d ' ')
PYTHON ?= $(if $(filter $(call VERSION_OF,python3),$(call VERSION_OF,/usr/bin/python3)),/usr/bin/python3,python3)
BIN := .venv/bin
FIND := $(BIN)/python -m kozel_cli.programs
NPM := scripts/npm.sh
NODE_MODULES := web/node_modules/.package-lock.json
RELEASED_PROTOS := tests/released/protos.binpb
BENCH_MODULES := bench/live/js/node_modules/.package-lock.json

# The tag that the chart asks for.
IMAGE ?= localhost/kozel:$(shell sed -n 's/^appVersion: //p' deploy/helm/kozel/Chart.yaml)
# What test-k8s upgrades from, and the two images that it needs beside IMAGE.
RELEASED ?= 49d6436
RELEASED_IMAGE ?= $(IMAGE)-$(RELEASED)
TRAEFIK_IMAGE ?= $(IMAGE)-traefik
# A command that takes the image's name, and then the usual options and context.
BUILDER = $(firstword $(foreach tool,docker podman buildah,$(if $(shell $(tool) info >/dev/null 2>&1 && echo yes),$(tool))))
BUILD ?= $(or $(BUILDER),$(error Building an image needs a working docker, podman or buildah)) build --tag

# --inexact leaves the development tools in place when only the runtime is asked for.
# An existing .venv keeps the Python it was made with.
SYNC = env -u VIRTUAL_ENV -u UV_PROJECT_ENVIRONMENT .tools/uv sync --frozen --inexact --no-python-downloads \
	$(if $(realpath $(BIN)/python),,--python "$$($(PYTHON) -c 'import sys; print(sys.executable)')")

# The longest come first.
# These have no time limit of their own, so `make test` can leave them the CPU that the tests do not use.
PATIENT_STEPS := python-types web-types web-style
OTHER_STEPS := web-generated python-generated python-style proto-style workflow-style
LINT_STEPS := $(PATIENT_STEPS) $(OTHER_STEPS)
CORES := $(shell getconf _NPROCESSORS_ONLN)
SIDE_BY_SIDE = $(MAKE) --no-print-directory --jobs $(CORES) --output-sync STEPS=yes
PYTEST = $(BIN)/pytest --dist loadgroup --no-loadscope-reorder
# Three keep two cores busy while some tests wait. Many more would starve the servers.
WORKERS ?= 3

# Without bytecode, each of the hundreds of processes that the tests start would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
# Only the steps of a check may run side by side: other targets write to .venv and to the tree.
ifndef STEPS
.NOTPARALLEL:
endif
.PHONY: help run test check lint generate baseline web bench chaos fuzz test-browsers image released-image traefik-image test-k8s uv runtime tools
.PHONY: $(LINT_STEPS) web-tests programs compiled-search bytecode python-tests patient-lint

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' Makefile

run: runtime ## Start the game; ARGS="--port 9000" goes to `kozel up`
	@exec $(BIN)/kozel up $(ARGS)

test: tools $(NODE_MODULES) ## Run every check and test; ARGS goes to pytest
	@$(SIDE_BY_SIDE) compiled-search web-tests bytecode $(OTHER_STEPS) programs
	@$(MAKE) --no-print-directory --jobs 2 STEPS=yes python-tests patient-lint

test-browsers: uv ## Play a match in WebKit and in Firefox; ARGS goes to pytest
	@$(SYNC) --group browsers
	$(BIN)/pytest tests/other_browsers $(ARGS)

check: tools $(NODE_MODULES) ## Lint, and run the tests that need no server; ARGS goes to pytest
	@$(SIDE_BY_SIDE) web-tests $(LINT_STEPS) compiled-search
	$(PYTEST) --numprocesses 2 -m "not server" $(ARGS)

lint: tools $(NODE_MODULES) ## Check style, types, layers, protos and the workflow, and that generated code is current
	@$(SIDE_BY_SIDE) $(LINT_STEPS)

python-style:
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports

python-types:
	$(BIN)/mypy

proto-style:
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code
	$(BIN)/buf breaking --against $(RELEASED_PROTOS)

workflow-style:
	actionlint="$$($(FIND) actionlint)" && "$$actionlint" .github/workflows/*.yaml

web-style:
	$(NPM) run lint

web-types:
	$(NPM) run typecheck

python-generated web-generated:
	scripts/check-generated.sh $(@:-generated=)

web-tests:
	$(NPM) test

# Playwright is given our Node.js: its own needs libatomic, which a bare Debian lacks.
python-tests:
	PLAYWRIGHT_NODEJS_PATH="$$($(FIND) node)" $(PYTEST) --numprocesses $(WORKERS) $(ARGS)

patient-lint:
	@nice -n 19 $(MAKE) --no-print-directory --output-sync $(PATIENT_STEPS)

# Or in a new checkout each worker would compile the same modules. The tests report what cannot be imported.
bytecode:
	@$(BIN)/pytest --collect-only --quiet >/dev/null || true

programs:
	@for program in redis nats postgres caddy pebble chromium helm prometheus curl; do $(FIND) $$program || exit; done

compiled-search:
	$(BIN)/python -m kozel_bot.warming

generate: tools $(NODE_MODULES) ## Write the Python and TypeScript code of protos/, and the API reference
	sh scripts/generate-python.sh
	$(BIN)/python scripts/generate-reference.py docs/reference
	$(NPM) run generate

baseline: tools ## At a release: add today's protos and names to those that may never break
	$(BIN)/buf breaking --against $(RELEASED_PROTOS)
	$(BIN)/buf build --exclude-source-info --output $(RELEASED_PROTOS)
	$(BIN)/python -m tests.released.names

web: tools $(NODE_MODULES) ## Build the web client into the gateway's package
	$(NPM) run build

bench: tools $(BENCH_MODULES) ## Measure beside Colyseus and boardgame.io, for about an hour; ARGS goes to bench.live
	$(BIN)/python -m bench.live $(ARGS)

chaos: tools ## Play matches under random faults; ARGS goes to tests.chaos
	@$(SYNC) --group chaos
	$(BIN)/python -m tests.chaos $(ARGS)

fuzz: uv ## Fuzz each of our parsers for ten minutes; ARGS goes to libFuzzer
	@$(SYNC) --group fuzz
	for parser in lists match_files sockets; do $(BIN)/python -m tests.fuzz.$$parser -max_total_time=600 $(ARGS) || exit; done

image: ## Build IMAGE; BASE names another Python image to build on
	$(BUILD) $(IMAGE) $(if $(BASE),--build-arg BASE=$(BASE)) --file deploy/Dockerfile .

released-image: ## Build RELEASED_IMAGE from the commit RELEASED, for test-k8s
	rm -rf build/released && mkdir -p build/released
	git archive --output build/released.tar $(RELEASED) && tar -xf build/released.tar -C build/released
	$(BUILD) $(RELEASED_IMAGE) $(if $(BASE),--build-arg BASE=$(BASE)) --file build/released/deploy/Dockerfile build/released
	rm -r build/released build/released.tar

traefik-image: tools ## Build TRAEFIK_IMAGE, the Ingress controller of test-k8s
	mkdir -p build/traefik && traefik="$$($(FIND) traefik)" && cp "$$traefik" build/traefik/traefik
	$(BUILD) $(TRAEFIK_IMAGE) $(if $(BASE),--build-arg BASE=$(BASE)) --file tests/k8s/traefik.Dockerfile build/traefik
	rm -r build/traefik

test-k8s: tools ## Try the chart on kubectl's cluster, which must be able to pull the three images; ARGS goes to tests.k8s
	$(BIN)/python -m tests.k8s --image $(IMAGE) --released $(RELEASED) --released-image $(RELEASED_IMAGE) \
		--traefik-image $(TRAEFIK_IMAGE) $(ARGS)

uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Kozel needs Python 3.11 or newer. Install it, or name it: make PYTHON=python3.12 $(MAKECMDGOALS)" >&2; \
		exit 1; }
	@$(PYTHON) scripts/install-uv.py .tools/uv

runtime: uv
	@$(SYNC) --no-dev

tools: uv
	@$(SYNC)

$(NODE_MODULES): web/package.json web/package-lock.json | tools
	$(NPM) ci

$(BENCH_MODULES): bench/live/js/package.json bench/live/js/package-lock.json | tools
	$(NPM) ci --prefix ../bench/live/js
