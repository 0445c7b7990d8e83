# Needs only Python 3.11 or later, git and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
SPEED := .cache/speed/bin

.PHONY: demo test lint wheel docs speed install

demo: .venv/installed
	@$(BIN)/dapraia demo

test: .venv/installed-dev
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/installed-dev
	.ci/wheel.sh

# Rewrites the outputs that the manual shows, and its picture.
docs: .venv/installed-dev
	DAPRAIA_TEST_REWRITE=1 $(BIN)/python -m pytest --quiet tests/docs

# Rewrites the figures of docs/speed.md. It installs a wheel apart, since the tools in .venv bring numpy.
speed:
	test -x $(SPEED)/pip || $(PYTHON) -m venv .cache/speed
	$(SPEED)/pip install --quiet --disable-pip-version-check ".[speed]"
	PYTHONPATH=tests $(SPEED)/python docs/scripts/speed.py

install: .venv/installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "dapraia needs Python 3.11 or later: make PYTHON=/path/to/python3")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/installed
