PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

.PHONY: engine catalogues demo test lint lint-js bench error-rates fuzz screenshot

# setup.py compiles only if an engine's text has changed, which times of files cannot tell of a
# module that was renamed or deleted.
engine: $(READY)
	@$(BIN)/python setup.py --quiet build_ext --inplace

# Brings each language's catalogue up to date with the code. NEW=fr starts another.
catalogues: $(READY)
	$(BIN)/python -m tests.catalogues $(NEW)

demo: engine
	$(BIN)/tablelog demo

test: engine
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The viewer's scripts are linted and type-checked as the page has them: joined into one module.
# `npx biome format --write` mends the formatting.
lint-js: $(READY) node_modules
	mkdir -p build
	$(BIN)/python -c 'from tablelog.replays.pages.viewer import script; print(script())' > build/viewer.js
	npx biome check --error-on-warnings
	npx tsc
	npx eslint

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

bench: engine
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(BIN)/python -m tests.benchmarks.peers $(PART)

error-rates: engine
	$(BIN)/python -m tests.benchmarks.error_rates

fuzz: engine
	$(BIN)/python -m pip install --quiet --editable ".[fuzz]"
	for target in record edition; do $(BIN)/python -m tests.benchmarks.fuzz $$target || exit; done
	$(BIN)/python -m tests.benchmarks.fuzz_http

screenshot: engine
	$(BIN)/python -m tests.screenshot

$(READY): pyproject.toml
	@$(BIN)/python -c '$(NEW_ENOUGH)' 2>/dev/null || { \
	  $(PYTHON) -c '$(NEW_ENOUGH)' || { echo "tablelog needs Python 3.11 or later: make PYTHON=python3.12"; exit 1; }; \
	  $(PYTHON) -m venv --clear .venv; }
	$(BIN)/python -m pip install --quiet --editable ".[server,postgres,test,lint,build]"
	$(BIN)/python -m compileall -q cli domain projections replays service tablelog/*.py
	touch $@
