PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick bench load worst mutants lambda

run: .venv/runtime
	$(BIN)/pastejudge serve $(ARGS)

test: .venv/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n2 --dist=loadfile $(ARGS)

quick: .venv/test
	$(BIN)/ruff check .
	$(BIN)/pytest -q -n2 -m 'not slow' tests/solvers tests/contract tests/pastejudge/web/routes/test_api.py $(ARGS)

bench: .venv/runtime
	$(BIN)/pip install --quiet uv
	$(BIN)/python -m bench.speed $(ARGS)

load: .venv/runtime
	$(BIN)/python -m bench.load $(ARGS)

worst: .venv/runtime
	$(BIN)/python -m bench.slow_pastes
	$(BIN)/python -m bench.worst

mutants: .venv/runtime
	$(BIN)/python -m bench.mutants $(ARGS)

lambda: .venv/runtime
	$(BIN)/pip install --quiet uv
	$(BIN)/python deploy/bundle.py build/lambda

.venv/runtime: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

.venv/test: .venv/runtime
	$(BIN)/pip install --quiet -r requirements.txt -e ".[test]"
	touch $@
