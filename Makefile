# ENV=active uses the environment that is already active, such as conda's, in place of .venv.
ENV ?= .venv
PYTHON ?= python3
PROFILE ?= compact
DEVICE ?= auto

ifeq ($(ENV),active)
  RUN := python -m
  READY :=
else
  RUN := $(ENV)/bin/python -m
  READY := $(ENV)/.installed
endif

NOTEBOOKS := $(sort $(wildcard notebooks/*.ipynb))
MEASURING := $(shell grep -l '"recompute = False' $(NOTEBOOKS))
PAPERMILL := $(RUN) papermill --cwd notebooks --no-progress-bar --log-level WARNING

.PHONY: help figures test lab reproduce refresh

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-10s %s\n", $$1, $$2}' Makefile

$(ENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(ENV)
	$(RUN) pip install --quiet --constraint constraints.txt --editable ".[notebooks,meteor,test]"
	touch $@

figures: $(READY) ## run every notebook; write results/tables and results/figures
	@mkdir -p build/notebooks
	@set -e; for notebook in $(NOTEBOOKS); do \
	  echo $$notebook; $(PAPERMILL) $$notebook build/$$notebook; done

test: $(READY) ## ruff, mypy, pytest, and the notebooks against their stored outputs
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) pytest tests notebooks --nbval-lax --nbval-current-env

lab: $(READY) ## open the notebooks in JupyterLab
	$(RUN) jupyterlab notebooks

reproduce: $(READY) ## train and measure again on the real corpora; takes PROFILE and DEVICE
	@mkdir -p build/notebooks
	@set -e; for notebook in $(MEASURING); do \
	  echo $$notebook; $(PAPERMILL) --stderr-file /dev/stderr $$notebook build/$$notebook \
	    -p recompute True -p profile $(PROFILE) -p device $(DEVICE); done

refresh: $(READY) ## store fresh outputs in the notebooks, with no corpus in sight
	MR2TEXT_DATA=$(CURDIR)/build/no-corpora $(RUN) nbconvert --execute --inplace \
	  --ExecutePreprocessor.record_timing=False --log-level WARN $(NOTEBOOKS)
