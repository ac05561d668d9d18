# Each target sets up what it needs in .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint bench soak

demo: .venv/has-demo
	$(BIN)/kingdom-bot demo $(ARGS)

run: .venv/has-demo
	$(BIN)/kingdom-bot $(ARGS)

test: .venv/has-dev
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

soak: .venv/has-dev
	$(BIN)/python -m tests.soak $(ARGS)

# One stamp for each extra in pyproject.toml.
.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
