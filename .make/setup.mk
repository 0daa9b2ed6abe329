# What `make demo` and `make test` need beside Swift and Python. They need no root, and change nothing outside
# the checkout: what the machine lacks is unpacked under .build/root, and the tools keep their caches and
# temporary files in .build.

ROOT := $(abspath .build/root)
MISSING :=
ifeq ($(wildcard /usr/include/jansson.h),)
MISSING += libjansson-dev
export C_INCLUDE_PATH := $(ROOT)/usr/include
export LIBRARY_PATH := $(ROOT)/usr/lib/$(shell uname -m)-linux-gnu
endif
ifeq ($(wildcard /usr/share/i18n/locales/tr_TR),)
MISSING += locales
export I18NPATH := $(ROOT)/usr/share/i18n
endif
ifeq ($(wildcard /usr/share/zoneinfo/Europe/Berlin),)
MISSING += tzdata
test test-% bench bench-%: export TZDIR ?= $(ROOT)/usr/share/zoneinfo
endif
ifeq ($(shell command -v cc),)
export PATH := $(PATH):$(ROOT)/bin
endif

ifneq ($(filter demo test,$(MAKECMDGOALS)),)
demo test: export XDG_CACHE_HOME := $(abspath .build/cache)
demo test: export PIP_CACHE_DIR := $(abspath .build/cache/pip)
demo test: export TMPDIR := $(shell mkdir -p .build/tmp && echo "$(abspath .build/tmp)")
endif
SWIFTPM_FOLDERS := $(foreach kind,cache config security,--$(kind)-path .build/swiftpm/$(kind))

.build/root/.ready: .make/setup.mk
	@$(if $(MISSING),sh .make/unpack.sh $(MISSING))
	@mkdir -p $(@D)/bin
	@ln -sf "$$(command -v clang)" $(@D)/bin/cc
	@touch $@

c-packages test-swift test-python-package test-python-properties: .build/root/.ready
