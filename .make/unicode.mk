.PHONY: unicode-tables test-unicode
unicode-tables:
	$(PYTHON) Tests/Unicode/tables.py

test-unicode:
	$(PYTHON) Tests/Unicode/tables.py --check
