PYTHON_SOURCES = $(shell find bindings $(wildcard Benchmarks) -name '*.py' -not -path '*/.build/*') \
  .make/layers.py .make/catalogue.py
# A `make` that a test runs is no part of this one.
PYTEST = MAKEFLAGS= $(1)/bin/pytest -q -p no:cacheprovider

.PHONY: test-python test-python-package test-python-properties test-python-slow lint-python format-python wheel

# An editable install: the package runs from the checkout and loads $(LIB).
EXTRA_venv := dev
EXTRA_venv-all := dev-all
$(VENV_READY) $(VENV_ALL)/.ready: .build/%/.ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile --editable '.[$(EXTRA_$*)]'
	@touch $@

test-python: test-python-properties test-python-package
test-python-properties: $(LIB) $(VENV_READY)
	$(call PYTEST,$(VENV)) -m 'not slow' Tests/Python/Properties

test-python-package: $(LIB) $(VENV_READY)
	$(call PYTEST,$(VENV)) -m 'not slow' Tests/Python --ignore Tests/Python/Properties

test-python-slow: $(LIB) $(VENV_ALL)/.ready
	@sh .make/packages.sh /usr/lib/postgresql:postgresql
	$(call PYTEST,$(VENV_ALL)) -m slow Tests/Python

lint-python: $(VENV_READY)
	@$(VENV)/bin/ruff check --quiet .
	@$(VENV)/bin/ruff format --quiet --diff .
	@$(VENV)/bin/mypy --no-error-summary $(PYTHON_SOURCES)

format-python: $(VENV_READY)
	@$(VENV)/bin/ruff check --quiet --select I --fix .
	@$(VENV)/bin/ruff format --quiet .

# auditwheel refuses a library that needs more than glibc 2.28, and tags the wheel with what it does need.
# The wheel for a TARGET has its tag from hatch_build.py, and Tests/Platforms holds it to that.
wheel: $(BUILT)/libplainvalue.so $(VENV_ALL)/.ready
ifdef TARGET
	PLAINVALUE_TARGET=$(TARGET) $(VENV_ALL)/bin/python -m build --no-isolation --wheel --outdir "$(DIST)"
else
	rm -rf .build/wheel
	$(VENV_ALL)/bin/python -m build --no-isolation --sdist --wheel --outdir .build/wheel
	PATH="$(abspath $(VENV_ALL))/bin:$$PATH" auditwheel repair --strip --plat manylinux_2_28_$(shell uname -m) \
	  --wheel-dir "$(DIST)" .build/wheel/*.whl
	cp .build/wheel/*.tar.gz "$(DIST)"
endif
