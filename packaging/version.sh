#!/bin/sh
# Prints the version of this source tree: the release in cmd/grokbox/VERSION and, unless the tree
# is exactly that release's tag, the time and hash of its commit. Later commits sort higher in dpkg.
set -eu
cd "$(dirname "$0")/.."
release=$(cat cmd/grokbox/VERSION)

# git archive fills these in, for a tree that has no repository.
commit='$Format:%ct.%h$' tag='$Format:%(describe:tags)$'
if [ -e .git ]; then
	commit=$(git log -1 --format=%ct.%h) tag=$(git describe --tags --always --dirty)
	case $tag in *-dirty) commit=$commit.dirty ;; esac
fi

case $commit in '$'*) tag=v$release ;; esac
if [ "$tag" = "v$release" ]; then
	echo "$release"
else
	echo "$release+$commit"
fi
