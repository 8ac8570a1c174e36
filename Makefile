PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: setup demo test test-postgresql lint pins

setup: .venv/.installed

# The pinned pip installs twice as fast as the one that comes with Python 3.11, and compileall uses every core.
.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --constraint constraints.txt pip
	$(PIP) --constraint constraints.txt --no-compile --editable '.[dev]'
	-$(BIN)/python -m compileall -qq -j0 -x '/tests/' src .venv/lib
	touch $@

demo: setup
	$(BIN)/deskhand demo

test: setup
	$(PYTEST)

test-postgresql: setup
	$(PYTEST) --postgresql $(addprefix tests/,core shop restaurant imports privacy connectors mail_channel web) \
		$(addprefix --ignore tests/web/test_,widget.py malformed.py serve.py)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins the newest versions that pyproject.toml allows.
pins:
	$(PYTHON) -m venv --clear .venv
	$(PIP) --upgrade pip --editable '.[dev]'
	$(BIN)/pip freeze --all --exclude-editable --exclude setuptools > constraints.txt
