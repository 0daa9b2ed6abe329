# The JavaScript package and the playground, on the core as WebAssembly.
#   make npm           leaves the package's tarball in dist/
#   make playground    leaves the page, one file, in dist/

JS := .build/js
WASM := .build/wasm32/plainvalue.wasm
JS_PACKAGE := $(JS)/package/package.json
JS_COMPILED := $(JS)/compiled/src/index.js
PLAYGROUND := $(JS)/playground.html

.PHONY: npm playground playground-screenshot test-js test-playground lint-js format-js js-packages wasm-packages
npm: $(JS_PACKAGE)
	@mkdir -p "$(DIST)"
	@npm pack --silent ./$(<D) --pack-destination "$(DIST)"

playground: $(PLAYGROUND)
	@mkdir -p "$(DIST)"
	cp $< "$(DIST)/playground.html"

js-packages:
	@sh .make/packages.sh node:nodejs npm:npm /usr/share/nodejs/typescript:node-typescript esbuild:esbuild

# A pattern, since Debian keeps it in a folder that is named for its version of LLVM.
WASM_BUILTINS := /usr/lib/llvm-*/lib/clang/*/lib/wasi/libclang_rt.builtins-wasm32.a

wasm-packages:
	@sh .make/packages.sh wasm-opt:binaryen /usr/lib/wasm32-wasi/libc.a:wasi-libc \
	  "$$(ls $(WASM_BUILTINS) 2> /dev/null | tail -1)":libclang-rt-dev-wasm32

# Embedded Swift has no WASI triple, so this is the bare one with WASI's C headers. It is built for
# size, since a page has to download it.
WASM_C_FLAGS := -D__wasi__ -msimd128 -mbulk-memory -isystem /usr/include/wasm32-wasi
SWIFT_FLAGS_wasm32 := -Osize -target wasm32-unknown-none-wasm $(addprefix -Xcc ,$(WASM_C_FLAGS)) \
  -Xfrontend -disable-stack-protector
.build/wasm32/plainvalue.o: PIC :=
.build/wasm32/plainvalue.o: | wasm-packages

.build/wasm32/host.o: bindings/js/host.c | wasm-packages
	@mkdir -p $(@D)
	@clang --target=wasm32 -std=gnu23 -O2 $(WASM_C_FLAGS) $(C_WARNINGS) -c $< -o $@

# The module has only the functions that the package calls.
WASM_API = $(filter $(API),$(shell grep -o 'plainvalue_[a-z0-9_]*' bindings/js/src/library.ts))

# The stack comes first, so that it cannot overflow into data. With at most 2 GiB, no address is negative.
# wasm-opt takes 3% off the download.
$(WASM): .build/wasm32/plainvalue.o .build/wasm32/host.o bindings/js/src/library.ts
	@wasm-ld --no-entry --gc-sections --strip-all --compress-relocations --stack-first -z stack-size=262144 \
	  --max-memory=2147483648 $(addprefix --export=,$(WASM_API) malloc free) $(filter %.o,$^) /usr/lib/wasm32-wasi/libc.a \
	  "$$(ls $(WASM_BUILTINS) | tail -1)" -o $@.linked
	@wasm-opt -Os $(addprefix --enable-,simd bulk-memory sign-ext nontrapping-float-to-int mutable-globals) $@.linked -o $@

$(JS_COMPILED): $(wildcard bindings/js/*/*.ts) bindings/js/tsconfig.json | js-packages
	@rm -rf $(JS)/compiled
	@tsc --project bindings/js --outDir $(JS)/compiled

$(JS_PACKAGE): $(JS_COMPILED) $(WASM) bindings/js/package.json docs/javascript.md
	@rm -rf $(@D) && cp -R $(<D) $(@D)
	@cp $(WASM) $(@D) && cp docs/javascript.md $(@D)/README.md
	@sed '/"name"/a\  "version": "$(VERSION)",' bindings/js/package.json > $@

$(PLAYGROUND): $(JS_COMPILED) $(WASM) $(wildcard bindings/js/playground/*) docs/recipes.md
	@rm -rf $(JS)/page && cp -R $(JS)/compiled $(JS)/page && cp bindings/js/playground/host.js $(WASM) $(JS)/page/src
	@esbuild $(JS)/page/playground/page.js --bundle --format=esm --alias:plainvalue=./$(JS)/page/src/index.js \
	  --loader:.wasm=binary --log-level=warning --outfile=$(JS)/page/bundle.js
	@node bindings/js/playground/build.js $(JS)/page/bundle.js docs/recipes.md > $@.part
	@mv $@.part $@

test-all: test-js test-playground
test-js: $(JS_PACKAGE)
	@sh Tests/C/run.sh js \
	  $(patsubst %,'node --test-reporter=./Tests/JavaScript/reporter.mjs %',$(wildcard Tests/JavaScript/*.test.mjs))

test-playground playground-screenshot: $(PLAYGROUND) $(JS_PACKAGE) $(VENV_ALL)/.ready
	@sh .make/packages.sh chromium:chromium /usr/share/fonts/truetype/dejavu:fonts-dejavu-core
	$(call PYTEST,$(VENV_ALL)) Tests/Platforms/test_playground.py
	@$(if $(filter playground-screenshot,$@),cp $(JS)/playground.png docs/playground.png)

# Debian has no linter that reads today's JavaScript, so Biome comes from conda-forge.
BIOME := .build/biome/bin/biome
$(BIOME):
	@command -v micromamba > /dev/null || { echo "make lint needs micromamba, to install Biome" >&2; exit 1; }
	@echo "installing biome from conda-forge under .build/biome"
	@micromamba create --yes --quiet --prefix $(abspath .build/biome) --channel conda-forge 'biome=2.4' > /dev/null

lint: lint-js
lint-js: $(JS_COMPILED) $(BIOME)
	@$(BIOME) ci --error-on-warnings --colors=off

format: format-js
format-js: $(BIOME)
	@$(BIOME) check --write --colors=off
