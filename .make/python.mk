VENV := .build/venv
VENV_READY := $(VENV)/.ready
PYTHON_SOURCES = $(shell find bindings $(wildcard Benchmarks) -name '*.py' -not -path '*/.build/*')

.PHONY: test-python lint-python format-python wheel

# An editable install: the package runs from the checkout and loads $(LIB).
$(VENV_READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-compile --editable '.[dev]'
	@touch $@

test-python: $(LIB) $(VENV_READY)
	$(VENV)/bin/pytest -q Tests/Python $(wildcard Tests/Properties)

lint-python: $(VENV_READY)
	@$(VENV)/bin/ruff check --quiet .
	@$(VENV)/bin/ruff format --quiet --diff .
	@$(VENV)/bin/mypy --no-error-summary $(PYTHON_SOURCES)

format-python: $(VENV_READY)
	@$(VENV)/bin/ruff check --quiet --select I --fix .
	@$(VENV)/bin/ruff format --quiet .

# auditwheel refuses a library that needs more than glibc 2.28, and tags the wheel with what it does need.
DIST ?= dist
wheel: $(LIB) $(VENV_READY)
	rm -rf .build/wheel
	$(VENV)/bin/python -m build --no-isolation --sdist --wheel --outdir .build/wheel
	PATH="$(abspath $(VENV))/bin:$$PATH" auditwheel repair --strip --plat manylinux_2_28_$(shell uname -m) \
	  --wheel-dir "$(DIST)" .build/wheel/*.whl
	cp .build/wheel/*.tar.gz "$(DIST)"
