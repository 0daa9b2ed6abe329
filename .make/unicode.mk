.PHONY: unicode-tables test-unicode
unicode-tables:
	$(PYTHON) .make/unicode_tables.py

test-unicode:
	$(PYTHON) .make/unicode_tables.py --check
