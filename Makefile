PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PARALLEL ?= --numprocesses auto --maxprocesses 4 --dist worksteal
STYLES := $(wildcard static/*/*.css)
FORMAT_CSS := $(BIN)/css-beautify --indent-size 2 --end-with-newline --space-around-combinator

.PHONY: run test test-slow test-postgres test-servers lint format

run: $(VENV)/installed
	$(BIN)/cardsite serve $(ARGS)

test: $(VENV)/installed-test
	$(BIN)/pytest $(PARALLEL) $(ARGS)

test-slow: $(VENV)/installed-test
	$(BIN)/pytest $(PARALLEL) -m slow $(ARGS)

# These two start their own PostgreSQL, Redis and nginx, which must be installed.
test-postgres: $(VENV)/installed-test $(VENV)/installed-postgres
	$(BIN)/pytest --postgres $(ARGS)

test-servers: $(VENV)/installed-test $(VENV)/installed-postgres $(VENV)/installed-redis
	$(BIN)/pytest -m servers $(ARGS)

lint: $(VENV)/installed-test $(VENV)/installed-lint $(VENV)/installed-redis
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	for file in $(STYLES); do $(FORMAT_CSS) $$file | diff -u $$file - || exit 1; done
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/installed-lint
	$(BIN)/ruff format .
	$(BIN)/djangofmt templates
	$(FORMAT_CSS) --replace $(STYLES) >/dev/null

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Cardsite needs Python 3.11 or later. Name one with PYTHON=...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
