# The manual's examples of rules. They are among the property tests, but quick enough for every day.

.PHONY: test-pages
test-pages: $(LIB) $(VENV_READY) .build/root/.ready
	$(call PYTEST,$(VENV)) Tests/Python/Properties/test_pages.py
