# The examples of "Other runtimes" in docs/c-api.md.

.PHONY: test-runtimes
test-all: test-runtimes
test-runtimes: $(LIB) .build/lib/libplainvalue.a
	@sh .make/packages.sh luajit:luajit ruby:ruby php:php-cli javac:default-jdk-headless \
	  /usr/share/java/jna.jar:libjna-java go:golang-go pkg-config:pkg-config cc:gcc sqlite3:sqlite3 \
	  /usr/include/sqlite3ext.h:libsqlite3-dev
	@clang -std=c99 $(C_WARNINGS) -Iinclude -fsyntax-only bindings/sqlite/extension.c
	@sh Tests/C/run.sh runtimes 'sh Tests/Platforms/runtimes.sh'
