.PHONY: catalogue lint-catalogue
catalogue:
	@$(PYTHON) .make/catalogue.py

lint: lint-catalogue
lint-catalogue:
	@$(PYTHON) .make/catalogue.py --check
