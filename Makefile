# Each target makes the environment that it needs, in .venv. Only make and Python 3.11 or newer are assumed.
PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS := $(filter-out __init__,$(basename $(notdir $(wildcard benchmarks/*.py))))
TOOLS := $(or $(MINDREADER_TOOLS),$(HOME)/.cache/mindreader)
NEWEST := build/python3.15
PYTEST := -m pytest -n auto --dist worksteal

# Some images set it, and then each test process, and each command that a test starts, compiles every module afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play exhibit web install check test newest lint bench drawings tools

play: install
	@$(BIN)/mindreader play $(ARGS)

exhibit: install
	@$(BIN)/mindreader exhibit --virtual --open $(ARGS)

web: install
	@$(BIN)/mindreader site build/site --open $(ARGS)

install: .venv/.installed

check: lint
	$(BIN)/python $(PYTEST) -m 'not slow' $(ARGS)

test: .venv/.developing
	$(BIN)/python $(PYTEST) $(ARGS)

# The quick tests on the newest Python that we promise, which `make tools` brings.
newest: $(NEWEST)/.developing
	$(NEWEST)/bin/python $(PYTEST) -m 'not slow' $(ARGS)

lint: .venv/.developing .venv/typings/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/lint-imports

bench: .venv/.developing
	@set -e; for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name; done

drawings: .venv/.developing
	$(BIN)/python -m hardware.drawings $(ARGS)

# What pip cannot bring. Without it, the tests that need it skip.
tools:
	.ci/install-tools

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable . </dev/null
	@touch $@

.venv/.developing: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test,lint,drawings]'
	@touch $@ .venv/.installed

# littlefs-python has no wheel there, and is quickest to compile unoptimised.
$(NEWEST)/.developing: pyproject.toml
	$(TOOLS)/python3.15/bin/python -m venv $(NEWEST)
	CFLAGS='-O0 -g0' $(NEWEST)/bin/pip install --quiet --no-compile --editable '.[test,drawings]'
	@touch $@

.venv/typings/.installed: | $(BIN)/pip
	$(BIN)/pip install --quiet --target .venv/typings 'micropython-rp2-rpi-pico-stubs==1.29.*'
	@touch $@
