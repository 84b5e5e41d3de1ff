PYTHON ?= python3

.PHONY: run test quick lint lint-scripts bench site docs grammar messages

# Checks the shipped scenarios and compiles them into build/scenarios.
run: .venv-run/installed
	.venv-run/bin/sublang check --strict scenarios
	.venv-run/bin/sublang compile scenarios -o build/scenarios

test: .venv/installed
	.venv/bin/pytest -q -n auto -rs

# The tests of the core, without the long sweeps.
quick: .venv/installed
	.venv/bin/pytest -q -n auto -m "not thorough" tests/base tests/rules tests/compiler

lint: .venv/installed lint-scripts
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

# ESLint and strict tsc on the scripts. Needs Node.js and npm.
lint-scripts: .lint/node_modules/installed
	node .lint/check_scripts.mjs

# All benchmarks, or some, which write their tables in docs/performance.md: make bench ONLY=check
bench: .venv/installed
	.venv/bin/python tests/benchmarks $(ONLY)

# The studio and the shipped pack's pages, as plain files for any static host, in build/site.
site: .venv-site/installed
	rm -rf build/site
	.venv-site/bin/sublang publish scenarios -o build/site --studio-first $(if $(URL),--url "$(URL)")
	.venv-site/bin/python -m sublang.apps.studio.site.typings build/site/types

# Writes the generated tables and pictures of the docs again.
docs: .venv/installed
	.venv/bin/python docs/generate.py

# Tidies the catalogues of translations, names their stale entries, and writes build/messages.pot.
messages: .venv/installed
	.venv/bin/python tests/base/text/catalogue_upkeep.py

# After a change to grammar/sublang.lark: its saved parser, and the highlighting and docs that follow it.
grammar: .venv/installed
	rm -f grammar/parser.pickle
	$(MAKE) docs

.venv-run/installed: pyproject.toml
	$(PYTHON) -m venv .venv-run
	.venv-run/bin/pip install --quiet --editable .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable ".[dev]"
	touch $@

.venv-site/installed: pyproject.toml
	$(PYTHON) -m venv .venv-site
	.venv-site/bin/pip install --quiet --editable ".[publish]"
	touch $@

.lint/node_modules/installed: .lint/package.json
	cd .lint && npm install --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@
