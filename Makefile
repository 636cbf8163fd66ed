PYTHON ?= python3
BIN := .venv/bin
NODE_MODULES := tests/page/node_modules

# Compiling the tests is half of collecting them, so let each run keep that for the next.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint lint-page

run: .venv/runtime
	@$(BIN)/python -m tgbot.cli.quickstart

test: .venv/dev
	$(BIN)/pytest -n 2 --dist worksteal

test-all: test .venv/conformance
	$(BIN)/pytest -n 2 --dist worksteal -m slow

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(MAKE) --no-print-directory lint-page

lint-page: $(NODE_MODULES)
	$(NODE_MODULES)/.bin/eslint --config tests/page/eslint.config.js tgbot/miniapp/page
	$(NODE_MODULES)/.bin/tsc --project tests/page

$(NODE_MODULES): tests/page/package.json tests/page/package-lock.json
	npm ci --prefix tests/page --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/runtime

# The judges of tests/conformance. aiogram pins aiohttp, so it gets a venv of its own.
.venv/conformance: Makefile | .venv/dev
	$(BIN)/pip install --quiet tdjson==1.8.69
	$(PYTHON) -m venv .venv/aiogram
	.venv/aiogram/bin/pip install --quiet aiogram==3.31.0
	@touch $@
