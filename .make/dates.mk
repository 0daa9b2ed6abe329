# Reads the dates that Node, Go, Java and Python really print, for seeded instants and zones.

.PHONY: test-dates
test-all: test-dates
test-dates: $(LIB) $(VENV_READY)
	@sh .make/packages.sh node:nodejs go:golang-go javac:default-jdk-headless /usr/share/zoneinfo/UTC:tzdata
	@$(VENV)/bin/python Tests/Platforms/Dates/check.py
