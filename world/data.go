package world

import (
	"bytes"
	"embed"
	"fmt"

	"github.com/pelletier/go-toml/v2"
)

//go:embed data/*.toml
var dataFiles embed.FS

// mustLoad reads an embedded data file. A bad one is a broken build, so it panics at start.
func mustLoad[T any](name string) T {
	var value T
	text, err := dataFiles.ReadFile("data/" + name)
	if err == nil {
		err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&value)
	}
	if err != nil {
		panic(fmt.Sprintf("world/data/%s: %v", name, err))
	}
	return value
}
