PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --quiet --constraint constraints.txt

.PHONY: demo test lint benchmark

demo: .venv/.product
	@$(BIN)/rewardlab demo

test: .venv/.test
	$(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc
	npx biome ci --error-on-warnings

benchmark: .venv/.benchmark .venv/otree/bin/otree
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Rewardlab needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Rewardlab into .venv. The first time takes about a minute."
	$(INSTALL) --editable .
	@touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	@touch $@

# oTree's dependencies conflict with ours.
.venv/otree/bin/otree: | $(BIN)/python
	$(PYTHON) -m venv .venv/otree
	.venv/otree/bin/pip install --disable-pip-version-check --quiet otree==6.0.15 requests

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@
