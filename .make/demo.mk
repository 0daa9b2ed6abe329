.PHONY: demo
.build/demo/clean: bindings/c/clean.c include/plainvalue.h $(LIB)
	@mkdir -p $(@D)
	@clang -std=c99 -Iinclude $< -L$(dir $(LIB)) -lplainvalue -Wl,-rpath,'$$ORIGIN/../lib' -o $@

# $(call show,title,rules,input)
show = printf '\n== %s\n\n-- input\n' $(1); cat docs/samples/$(3); printf '\n-- rules\n'; \
  cat docs/samples/$(2); printf '\n-- result\n'; $< docs/samples/$(2) docs/samples/$(3) 2>&1

demo: .build/demo/clean
	@$(call show,'Messy JSON in and clean JSON out',account.rules.json,account.json)
	@$(call show,'One bad row does not sink the list',stock.rules.json,stock.json)
	@$(call show,'Numbered keys become a list',meal.rules.json,meal.json)
	@$(call show,'A reply that is cut off is repaired',reply.rules.json,reply.txt)
	@$(call show,'An error says where and what to do',account.rules.json,settings.jsonc); test $$? = 1
