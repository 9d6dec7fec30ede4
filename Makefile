.PHONY: serve check test dist bench limits group-by coverage-study fuzz

PORT ?= 8080

serve:
	scripts/build.sh dev
	node scripts/serve.js $(PORT)

check:
	scripts/check.sh

test:
	scripts/test.sh

dist:
	scripts/build.sh page

bench: dist
	scripts/measure.sh bench

limits group-by coverage-study fuzz:
	scripts/measure.sh $@
