PYTHON ?= python3
PORT ?= 8000
UV ?= uv
BIN := .venv/bin
# Python compiles the modules that it uses, which are few of those installed.
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile --no-deps
PIN := $(UV) pip compile pyproject.toml --universal --python-version 3.11 --no-annotate --quiet \
	--custom-compile-command "make requirements" $(if $(UPGRADE),--upgrade)
PYTEST := $(BIN)/pytest --maxprocesses 4 --dist worksteal
CATALOGUES := $(patsubst %.po,%.mo,$(wildcard lexicon/locale/*/LC_MESSAGES/*.po))

.PHONY: help setup demo serve team test test-sqlite test-postgresql lint messages drills requirements
.PHONY: install-0 install-1 install-self

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-14s%s\n", $$1, $$2}' Makefile

setup: .venv/installed $(CATALOGUES) ## Build .venv and install Termloom in it; the other targets do this when needed

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Termloom needs Python 3.11 or later. Name one, as in: make PYTHON=python3.11")'
	@echo "Installing into .venv. The first time takes about half a minute."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(MAKE) --no-print-directory --jobs 3 install-0 install-1 install-self
	@touch $@

# pip uses one core, so each half of the pinned packages gets a pip of its own.
install-0 install-1: install-%:
	@awk 'NR % 2 == $*' requirements.txt > .venv/pins-$*.txt
	@$(INSTALL) --requirement .venv/pins-$*.txt

install-self:
	@$(INSTALL) --editable .

%.mo: %.po | .venv/installed
	@$(BIN)/python -m lexicon.locale.compiling

.venv/tools-installed: requirements-dev.txt .venv/installed
	@echo "Installing the developers' tools."
	@$(INSTALL) --requirement requirements-dev.txt
	@touch $@

demo: setup ## Mine the sample and print the best term pairs
	@$(BIN)/termloom demo

serve: setup ## Start the site, embedded
	@$(BIN)/termloom serve --port $(PORT)

team: setup ## Start PostgreSQL, Redis, a worker, beat and the site
	@$(BIN)/termloom team --port $(PORT)

test: test-sqlite test-postgresql ## Run the tests on SQLite, and the database tests on PostgreSQL

test-sqlite test-postgresql: test-%: .venv/tools-installed $(CATALOGUES)
	TEST_DATABASE=$* $(PYTEST) --numprocesses $(or $(PROCESSES_$*),auto)

lint: .venv/tools-installed ## Check style, types, layers and migrations
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/termloom makemigrations --check --dry-run

messages: .venv/installed ## Bring the catalogues up to date with the source, and list what they lack
	@$(BIN)/python -m lexicon.locale

drills: .venv/tools-installed ## Break an installation in several ways, and print what was lost
	@$(BIN)/python -m benchmarks.drills

requirements: ## Pin the dependencies of pyproject.toml with uv; pins stay unless UPGRADE=1
	$(PIN) --output-file requirements.txt
	$(PIN) --extra dev --constraint requirements.txt --output-file requirements-dev.txt
