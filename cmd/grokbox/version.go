package main

import (
	"cmp"
	_ "embed"
	"strings"
)

//go:embed VERSION
var release string

// stamp is set by make to what packaging/version.sh prints.
var stamp string

// version never passes off a build of unknown origin as the release itself.
func version() string { return cmp.Or(stamp, strings.TrimSpace(release)+"+dev") }
