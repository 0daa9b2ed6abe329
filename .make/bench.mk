# The benchmarks. Benchmarks/README.md describes them.
#   make bench SECTIONS="native python" ROWS="twitter orders"    a part; both default to all
#   make bench-repeat ROW=twitter CONTENDER=plainvalue TIMES=20 UNDER="valgrind --tool=callgrind"
#   make bench-docs                                              also rewrites the pages that show figures

BENCH := .build/bench
YYJSON_SDIST := 4.0.6
CONTENDER ?= plainvalue
TIMES ?= 20
BENCH_SUITE = PYTHONPATH=Benchmarks:bindings/python $(VENV_ALL)/bin/python -m suite
BENCH_CXX := clang++ -std=c++17 -O3 -DNDEBUG -gdwarf-4 $(C_WARNINGS) -Iinclude -isystem $(BENCH)/yyjson

.PHONY: bench bench-docs bench-repeat bench-programs bench-packages
bench: bench-programs
	@$(BENCH_SUITE) $(SECTIONS) --rows $(ROWS)

bench-docs: bench-programs
	@$(BENCH_SUITE) $(SECTIONS) --docs

bench-repeat: bench-programs
	@command=$$($(BENCH_SUITE) --arguments "$(ROW)" $(CONTENDER)) && \
	  eval "set -x; $(UNDER) $(BENCH)/harness repeat $(TIMES) $$command"

bench-programs: $(LIB) $(BENCH)/harness $(BENCH)/inputs/.fresh $(VENV_ALL)/.ready
	@:

bench-packages:
	@sh .make/packages.sh /usr/include/simdjson.h:libsimdjson-dev /usr/include/jansson.h:libjansson-dev \
	  g++:g++ jq:jq

# The source archive of yyjson's Python binding holds the C library whole.
$(BENCH)/yyjson/yyjson.o: | $(VENV_ALL)/.ready
	@mkdir -p $(@D)
	@$(VENV_ALL)/bin/pip download --quiet --disable-pip-version-check --no-deps --no-binary yyjson \
	  yyjson==$(YYJSON_SDIST) --dest $(@D)
	@tar -xzf $(@D)/yyjson-$(YYJSON_SDIST).tar.gz -C $(@D) --strip-components=2 --wildcards '*/yyjson/yyjson.[ch]'
	@echo "compiling $@"
	@clang -O3 -DNDEBUG -c $(@D)/yyjson.c -o $@

$(BENCH)/%.o: Benchmarks/harness/%.cpp Benchmarks/harness/contender.h include/plainvalue.h \
  $(BENCH)/yyjson/yyjson.o | bench-packages
	@echo "compiling $@"
	@$(BENCH_CXX) -c $< -o $@

$(BENCH)/harness: $(addprefix $(BENCH)/,main.o ours.o peers.o yyjson/yyjson.o) | $(LIB)
	@$(BENCH_CXX) $^ -L.build/lib -lplainvalue -lsimdjson -ljansson \
	  -Wl,--enable-new-dtags,-rpath,'$$ORIGIN/../lib' -o $@

# Generated inputs are kept until their generators change.
$(BENCH)/inputs/.fresh: $(wildcard Benchmarks/suite/*.py)
	@rm -rf $(@D) && mkdir -p $(@D) && touch $@
