PREFIX ?= /usr/local

LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint

.PHONY: build run install dist test test-llama lint soak bench bench-tokens bench-visits bench-slow bench-town bench-history bench-recall bench-society bench-picture bench-storage bench-lab study bench-viewers clean

build:
	go build -ldflags "-X main.stamp=$$(packaging/version.sh)" -o bin/grokbox ./cmd/grokbox

run: build
	@bin/grokbox

# A binary that is up to date is not built again, so `make build && sudo make install` needs no Go for root.
install: bin/grokbox
	packaging/install.sh bin/grokbox "$(DESTDIR)$(PREFIX)"

dist: build
	packaging/dist.sh bin/grokbox dist

bin/grokbox: $(shell find cmd minds palettes sshd tui world go.mod -type f)
	$(MAKE) build

# These start no goroutine, and the race detector would make their tests ten times slower.
# Vetting is left to lint, and no test binary waits the detector's second before it exits.
SERIAL := /(minds/(decency|offline|prompt)|world/(host/proof|importer|lab|pack|rules))$$

test:
	go test -vet=off $$(go list ./... | grep -E '$(SERIAL)')
	GORACE=atexit_sleep_ms=0 go test -vet=off -race -p 3 $$(go list ./... | grep -vE '$(SERIAL)')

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

bench: bench-tokens bench-visits bench-slow bench-town bench-history bench-recall bench-society bench-picture bench-storage bench-lab bench-viewers

# What 20 town days on a model use and cost, against a loopback server: a few seconds.
bench-tokens:
	go test ./minds -run '^$$' -bench Tokens -benchtime 1x

# Thirty real days of visits under each of two small caps, on a virtual clock: about ten minutes.
bench-visits:
	go test ./minds -run '^$$' -bench Visits -benchtime 1x -timeout 2h

# Ten live town days on each of six slow servers, on a virtual clock: under a minute.
bench-slow:
	go test ./minds -run SlowServer -count 1 -v -slow-days 10

# An hour of the offline town, when it is new and on day 991: about three minutes.
bench-town:
	go test ./minds/offline -run '^$$' -bench AnHour -benchtime 5x

# What lasts and what happens once in 30 real days of three towns, and in one on a loopback model: about two minutes.
bench-history:
	go test ./minds/offline -run '^$$' -bench ThirtyRealDays -benchtime 1x -timeout 1h
	go test ./minds -run '^$$' -bench ModelsHistory -benchtime 1x

# `recall` among 100,000 memories and, given LOCOMO=locomo10.json, how much of LoCoMo's evidence it finds.
bench-recall:
	go test ./sshd/command -run '^$$' -bench 'Recall|LoCoMo' -benchtime 500x $(if $(LOCOMO),-locomo "$(abspath $(LOCOMO))")

# Junction with 5,000 people and with a million: about three minutes, and 2 GB of disk.
bench-society:
	go test ./cmd/grokbox -run '^$$' -bench Society -timeout 30m

# The picture's bytes and time over a day, in each weather, and the largest map's first painting: under a minute.
bench-picture:
	go test ./tui/picture -run '^$$' -bench . -benchtime 3x

# Every command and pane, on towns of 1,000 and 10,000 days, and a year's ledger: about five minutes.
bench-storage:
	go test -p 1 ./cmd/grokbox ./world/daemon ./minds/budget -run '^$$' -bench . -skip 'Society|Lab|Study' -timeout 30m

# A group of 20 runs of 25 people, its tokens on a model, and the tables of 1,000 days: under a minute.
bench-lab:
	go test ./cmd/grokbox -run '^$$' -bench Lab -benchtime 1x $(if $(SMALLVILLE),-smallville "$(abspath $(SMALLVILLE))")

# Prints the table of docs/lab.md, in about a minute: make study SMALLVILLE=DIR
study:
	@test -d "$(SMALLVILLE)" || { echo "Name the folder of Smallville's files: make study SMALLVILLE=DIR"; exit 1; }
	go test ./cmd/grokbox -run '^$$' -bench Study -benchtime 1x -timeout 30m -smallville "$(abspath $(SMALLVILLE))"

# What viewers cost the real server, on Linux: about an hour on a quiet machine.
# For less: make bench-viewers LOAD='-bench OneSize -runs 1 -window 5s'
bench-viewers:
	go test ./sshd/load -run '^$$' -bench . -benchtime 1x -timeout 2h $(LOAD)

# Runs a town on a real llama.cpp server: make test-llama MODEL=chat.gguf
test-llama:
	@test -f "$(MODEL)" || { echo "Name a chat model in GGUF format: make test-llama MODEL=chat.gguf"; exit 1; }
	GROKBOX_GGUF="$$(realpath "$(MODEL)")" go test ./minds -run Llama -count 1 -timeout 2h -v

clean:
	rm -rf bin dist .tools
