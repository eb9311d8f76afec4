PORT ?= 8000
HOST = 0.0.0.0

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make lock"

.PHONY: run test lint ship messages lock

run: .venv/.installed
	@$(BIN)/podium serve --host $(HOST) --port $(PORT)

# On every core. ARGS="-n 0" runs one test at a time.
test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal $(ARGS)

# Needs the internet. ARGS=wheel or ARGS=git checks one of the two.
ship: .venv/.installed-dev
	$(BIN)/python -m tests.shipping.installed $(ARGS)

# Needs Node 20 or later.
lint: .venv/.installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py check --fail-level WARNING
	$(BIN)/python manage.py makemigrations --check --dry-run
	npm run --silent lint

messages: .venv/.installed-dev
	$(BIN)/python -m tests.catalog

# Needs uv. Keeps the versions already locked, unless ARGS=--upgrade.
lock:
	$(LOCK) $(ARGS) --output-file requirements.txt
	$(LOCK) $(ARGS) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Podium needs Python 3.11 or later. Name one: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

# The install compiles the translations.
.venv/.installed: requirements.txt pyproject.toml $(wildcard locale/*/LC_MESSAGES/django.po) | .venv/pyvenv.cfg
	@echo "Installing Podium's libraries into .venv. Only this step needs the internet."
	$(INSTALL) --requirement requirements.txt
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	$(INSTALL) --requirement requirements-dev.txt
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund --loglevel error
