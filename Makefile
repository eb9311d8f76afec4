PORT ?= 8000
HOST = 0.0.0.0
COVERAGE_FLOOR = 95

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

PARALLEL := --numprocesses auto --maxprocesses 8 --dist worksteal

# The tests start hundreds of processes, and with this set each would compile everything again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick coverage lint ship messages lock

run: .venv/.installed
	@$(BIN)/podium serve --host $(HOST) --port $(PORT)

# On every core. ARGS="-n 0" runs one test at a time.
test: .venv/.installed-dev
	$(BIN)/pytest $(PARALLEL) $(ARGS)

# Some tests from every file, by the rule in tests/quick.py.
quick: .venv/.installed-dev
	$(BIN)/pytest $(PARALLEL) -p tests.quick -r fE $(ARGS)

# The tests, and the share of lines that they run in their own processes. It fails under the floor.
# Two steps, since with a floor the first would leave the workers' lines out of its report.
coverage: .venv/.installed-dev
	$(BIN)/python -m slipcover --json --out .coverage -m pytest $(PARALLEL) $(ARGS)
	$(BIN)/python -m slipcover --merge .coverage --out .coverage --json --skip-covered --fail-under $(COVERAGE_FLOOR)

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
