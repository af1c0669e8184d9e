PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
LOWEST := $(VENV)/lowest
PARALLEL ?= --numprocesses auto --maxprocesses 4 --dist worksteal
# Between them these use every library.
LOWEST_TESTS := tests/accounts/test_passwords.py tests/accounts/test_signing.py tests/commands \
	tests/formats/test_text.py tests/puzzles/test_playing.py tests/races/test_challenges.py \
	$(addprefix tests/hosting/test_,limits.py logs.py other_systems.py queue.py settings.py turns.py) \
	tests/hosting/test_cluster.py::test_a_game_is_won_across_two_nodes_with_hints_from_a_separate_worker \
	tests/hosting/test_public.py::test_metrics_count_for_all_of_a_nodes_processes \
	tests/hosting/test_serve.py::test_closing_the_terminal_leaves_nothing_running
STYLES := $(wildcard static/*/*.css)
FORMAT_CSS := $(BIN)/css-beautify --indent-size 2 --end-with-newline --space-around-combinator

.PHONY: run test test-slow test-postgres test-servers test-lowest lint format catalogues

run: $(VENV)/installed
	$(BIN)/cardsite serve $(ARGS)

test: $(VENV)/installed-test
	$(BIN)/pytest $(PARALLEL) $(ARGS)

test-slow: $(VENV)/installed-test
	$(BIN)/pytest $(PARALLEL) -m 'slow and not servers' $(ARGS)

# These two start their own PostgreSQL, PgBouncer, Redis and nginx, which must be installed.
test-postgres: $(VENV)/installed-test $(VENV)/installed-postgres
	$(BIN)/pytest --postgres $(ARGS)

test-servers: $(VENV)/installed-test $(VENV)/installed-postgres $(VENV)/installed-redis
	$(BIN)/pytest -m servers $(ARGS)

# Every library that the site names, at the lowest version that pyproject.toml allows.
test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/pytest $(PARALLEL) -m 'not slow' $(LOWEST_TESTS) $(ARGS)

lint: $(VENV)/installed-test $(VENV)/installed-lint $(VENV)/installed-postgres $(VENV)/installed-redis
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

# Needs gettext. ARGS names a new language, as in ARGS=nl.
catalogues: $(VENV)/installed-test
	$(BIN)/python -m tests.languages.catalogues $(ARGS)

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Cardsite needs Python 3.11 or later. Name one with PYTHON=...")'
	$(PYTHON) -m venv $(VENV)

# Installing compiles the catalogues.
$(VENV)/installed: pyproject.toml $(wildcard games/locale/*/LC_MESSAGES/*.po) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@

# The tools for testing have no floors, so they come second, at their latest.
$(LOWEST)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(LOWEST) --resolution lowest-direct --editable '.[postgres,redis]'
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(LOWEST) --editable '.[test]'
	touch $@
