PREFIX ?= /usr/local

LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint

.PHONY: build run test test-llama lint soak bench clean

build:
	go build -o bin/grokbox ./cmd/grokbox

run: build
	@bin/grokbox

test:
	go test -race ./...

lint: $(LINT)
	@unformatted=$$(gofmt -l cmd minds palettes sshd tui world); \
		test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	$(LINT) run

$(LINT):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# The fault and property tests at full length.
soak:
	GROKBOX_SOAK=1 go test -timeout 2h ./...

# Runs a town on a real llama.cpp server: make test-llama MODEL=chat.gguf
test-llama:
	@test -f "$(MODEL)" || { echo "Name a chat model in GGUF format: make test-llama MODEL=chat.gguf"; exit 1; }
	GROKBOX_GGUF="$$(realpath "$(MODEL)")" go test ./minds -run Llama -count 1 -timeout 2h -v

clean:
	rm -rf bin dist .tools
