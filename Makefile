VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
LINK := -ldflags '-s -w -X ctxpan/ui/cli.version=$(VERSION)'
RELEASE := go run ./.ci/tools/release -version '$(VERSION)'
ZIG ?= .ci/bin/zig-0.15.2/ziglang
LINT_VERSION := v2.15.0
LINT := .ci/bin/golangci-lint
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := .ci/bin/actionlint
# Go leaves folders that start with a dot out of ./..., so the tools are named.
PACKAGES := ./... ./.ci/tools/bench ./.ci/tools/clients ./.ci/tools/fit ./.ci/tools/prompts ./.ci/tools/record ./.ci/tools/release

.PHONY: build install test lint dist release crosscheck bench fit clients prompts demo

build:
	go build $(LINK) -o ctxpan .

install:
	go install $(LINK) .

test:
	go test $(PACKAGES)

lint: $(LINT) $(ACTIONLINT)
	go vet $(PACKAGES)
	$(LINT) run $(PACKAGES)
	$(ACTIONLINT)

$(LINT):
	GOBIN=$(CURDIR)/.ci/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(ACTIONLINT):
	GOBIN=$(CURDIR)/.ci/bin go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)

# An archive for this platform, built with its own C compiler.
dist:
	$(RELEASE)

# Archives for Linux, macOS and Windows, from Linux. It needs pip, or ZIG=folder with Zig 0.15.2 unpacked in it.
release: $(ZIG)/zig
	$(RELEASE) -zig '$(ZIG)'

# Runs the Arm build under qemu-user and the Windows one under Wine, and compares their answers with x86-64's.
crosscheck: release
	.ci/crosscheck '$(VERSION)' '$(ZIG)'

.ci/bin/zig-0.15.2/ziglang/zig:
	python3 -m pip install --quiet --no-compile --only-binary :all: --target .ci/bin/zig-0.15.2 --requirement .ci/zig.txt

# make bench REPOS='../django ../sympy' [FLAGS='-rows cold,warm -peers rg,roust']
bench: build
	go run ./.ci/tools/bench $(FLAGS) $(REPOS)

# make fit ISSUES=issues.jsonl QUESTIONS=questions.jsonl CHANGES=changes.jsonl CLONES=../clones [MODEL=./folder]
fit:
	go run ./.ci/tools/fit -issues '$(ISSUES)' -questions '$(QUESTIONS)' -changes '$(CHANGES)' -jobs testdata/jobs.jsonl -repos '$(CLONES)' -model '$(MODEL)'

# Installs the real Codex and Gemini CLI with npm, and has them call the server. It is not part of CI.
clients: build
	go run ./.ci/tools/clients

# make prompts CLONES=../clones [HALF=held-out] [MODEL=/folder]
prompts: build
	go run ./.ci/tools/prompts -repos '$(CLONES)' -half '$(or $(HALF),tuning)' -model '$(or $(MODEL),off)'

# The recording in the README. It needs tmux, and films the last commit.
demo: build
	go run ./.ci/tools/record ./ctxpan docs/demo.svg
