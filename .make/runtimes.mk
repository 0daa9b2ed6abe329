# Runs each command in the table of docs/runtimes.md, and expects the output that the page shows.

.PHONY: test-runtimes
test-runtimes: $(LIB)
	@sh .make/packages.sh luajit:luajit ruby:ruby php:php-cli javac:default-jdk-headless \
	  /usr/share/java/jna.jar:libjna-java
	@mkdir -p .build/runtimes
	@sed -n '/^```text/,/^```$$/{/^```/!p}' docs/runtimes.md > .build/runtimes/expected
	@passed=0 failed=0; \
	for runtime in luajit ruby php java; do \
	  command=$$(sed -n "s#.*| \`\($$runtime .*\)\` |\$$#\1#p" docs/runtimes.md); \
	  LC_ALL=C LD_LIBRARY_PATH=$(abspath $(dir $(LIB))) $${command:-false} > .build/runtimes/$$runtime; \
	  status=$$?; \
	  if diff -u .build/runtimes/expected .build/runtimes/$$runtime && [ $$status = 0 ]; \
	  then passed=$$((passed + 1)); else failed=$$((failed + 1)); echo "$$runtime failed"; fi; \
	done; \
	echo "runtimes: $$passed passed, $$failed failed"; [ $$failed = 0 ]
