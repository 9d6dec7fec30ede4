.PHONY: serve dist test bench limits group-by coverage-study fuzz

PORT ?= 8080

serve: dist
	node scripts/serve.js $(PORT)

dist:
	scripts/build.sh

test:
	scripts/test.sh

bench: dist
	scripts/measure.sh bench

limits group-by coverage-study fuzz:
	scripts/measure.sh $@
