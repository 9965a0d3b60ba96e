VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
# These C flags take a tenth off the time to build an index.
BUILD := CGO_CFLAGS='-O3 -fvisibility=hidden -DNDEBUG' go build -ldflags '-s -w -X ctxpan/ui/cli.version=$(VERSION)'
ARCHIVE := ctxpan-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
LINT_VERSION := v2.15.0
LINT := .ci/bin/golangci-lint
# Go leaves folders that start with a dot out of ./..., so the tools are named.
PACKAGES := ./... ./.ci/tools/bench ./.ci/tools/fit ./.ci/tools/record

.PHONY: build test lint dist bench fit demo

build:
	$(BUILD) -o ctxpan .

test:
	go test $(PACKAGES)

lint: $(LINT)
	go vet $(PACKAGES)
	$(LINT) run $(PACKAGES)

$(LINT):
	GOBIN=$(CURDIR)/.ci/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# An archive for this platform. The grammars are C, so another platform needs its own compiler.
dist:
	rm -rf dist/$(ARCHIVE)
	mkdir -p dist/$(ARCHIVE)/docs
	$(BUILD) -o dist/$(ARCHIVE)/ .
	cp README.md LICENSE dist/$(ARCHIVE)
	cp docs/*.md docs/*.svg dist/$(ARCHIVE)/docs
	tar -C dist -czf dist/$(ARCHIVE).tar.gz $(ARCHIVE)

# make bench REPOS='../django ../sympy'
bench: build
	go run ./.ci/tools/bench $(REPOS)

# make fit ISSUES=issues.jsonl QUESTIONS=questions.jsonl CHANGES=changes.jsonl CLONES=../clones [MODEL=./folder]
fit:
	go run ./.ci/tools/fit -issues '$(ISSUES)' -questions '$(QUESTIONS)' -changes '$(CHANGES)' -repos '$(CLONES)' -model '$(MODEL)'

# The recording in the README. It needs tmux, and films the last commit.
demo: build
	go run ./.ci/tools/record ./ctxpan docs/demo.svg
