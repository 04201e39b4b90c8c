# Each target sets up what it needs. In a conda environment, pass BIN=$CONDA_PREFIX/bin.
PYTHON ?= python3
BIN ?= .venv/bin
RUN := PATH="$(abspath $(BIN)):$$PATH"
OWN_ENV := $(filter .venv/bin,$(BIN))
needs = $(if $(OWN_ENV),.venv/$(1).installed)
PYTEST := $(RUN) pytest -q -n 2

.PHONY: serve lab lint test test-full bench notebooks

serve: $(call needs,site)
	$(RUN) cardlib serve $(ARGS)

lab: $(call needs,site)
	$(RUN) cardlib lab notebooks $(ARGS)

lint: $(call needs,test)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) python -m tests.support.lint_js

test: lint
	$(PYTEST) --dist loadscope --ignore tests/browser -m "not full"
	@$(RUN) python -m tests.browser.chromium
	$(PYTEST) tests/browser -m "not full"

test-full: test
	$(PYTEST) tests -m full

bench: $(call needs,bench)
	$(RUN) python -m tests.benchmarks $(ARGS)

notebooks: $(call needs,test)
	$(RUN) python -m tests.support.refresh_notebooks $(ARGS)

.venv/bin/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "cardlib needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.installed: pyproject.toml | .venv/bin/python
	.venv/bin/python -m pip install --quiet --editable ".$(if $(filter site,$*),,[$*])"
	@touch $@
