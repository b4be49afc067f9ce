PYTHON ?= python3
BIN := .venv/bin

DEMO_COURSE := build/demo/course
DEMO_OPTIONS := --course $(DEMO_COURSE) --assignment core
PORT ?= 8000

.PHONY: demo serve demo-course test bench

# `grade` exits with status 1, since the rubric of two students is left for you to mark.
demo: demo-course
	rm -f results/demo/report.html
	$(BIN)/grader grade examples/submissions $(DEMO_OPTIONS) --roster examples/roster.csv \
		--out results/demo || test -f results/demo/report.html
	$(BIN)/grader similarity examples/submissions $(DEMO_OPTIONS) --out results/demo/similarity.html
	@echo 'To mark the rest of the rubric: $(BIN)/grader review $(DEMO_OPTIONS)'

serve: demo-course
	$(BIN)/python examples/store_submissions.py build/demo/data
	$(BIN)/grader serve --course $(DEMO_COURSE) --roster examples/roster.csv --data build/demo/data \
		--port $(PORT) --release core --print-links

# A copy of the bundled course with a rubric. Marks that you add to it are kept.
demo-course: .venv/.product
	@mkdir -p $(DEMO_COURSE)
	@cp -R course.yaml exercises solutions quizzes $(DEMO_COURSE)
	@cat examples/knn_rubric.yaml >> $(DEMO_COURSE)/solutions/knn/exercise.yaml
	@cp examples/adjustments.csv $(DEMO_COURSE)
	@test -d $(DEMO_COURSE)/reviews || cp -R examples/reviews $(DEMO_COURSE)

# Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the package again.
# tests/conftest.py puts the slowest files first, and xdist must keep that order.
test: .venv/.development
	$(BIN)/python -m compileall -q grader
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

bench: .venv/.development
	$(BIN)/python -m benchmarks

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Levelcheck needs Python 3.11 or later. Name one: make PYTHON=python3.12'; exit 2; }
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | .venv/bin/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

# pip would compile on one core, and the libraries' own tests too. It also ignores invalid files.
.venv/.development: pyproject.toml | .venv/bin/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable '.[dev]'
	-$(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib
	@touch .venv/.product $@
