#!/bin/sh
# Usage: install.sh BINARY PREFIX
# Lays out the binary with the man pages and completions that it generates.
set -eu
binary=$1 prefix=$2
share=$prefix/share
umask 022

mkdir -p "$prefix/bin" "$share/man/man1" "$share/doc/grokbox" \
	"$share/bash-completion/completions" "$share/zsh/site-functions" "$share/fish/vendor_completions.d"
install -m 0755 "$binary" "$prefix/bin/grokbox"
"$binary" man "$share/man/man1"
"$binary" completion bash >"$share/bash-completion/completions/grokbox"
"$binary" completion zsh >"$share/zsh/site-functions/_grokbox"
"$binary" completion fish >"$share/fish/vendor_completions.d/grokbox.fish"
"$binary" config >"$share/doc/grokbox/config.toml"
install -m 0644 "$(dirname "$0")"/../docs/*.md "$share/doc/grokbox"
