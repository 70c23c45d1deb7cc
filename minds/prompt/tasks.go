package prompt

import (
	"bytes"
	"embed"
	"fmt"

	"github.com/pelletier/go-toml/v2"

	"grokbox/world"
)

//go:embed data
var data embed.FS

// task is what one kind of cue asks for.
type task struct {
	Ask    string
	Fields []string
	Own    map[string]string
}

var (
	common = load[struct{ Language, Plainly, Review string }]("common")
	tasks  = load[struct {
		Fields map[string]string
		Task   map[world.CueKind]task
	}]("tasks")
)

// load panics, since a broken embedded file is a broken build.
func load[T any](name string) (file T) {
	text, err := data.ReadFile("data/" + name + ".toml")
	if err == nil {
		err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file)
	}
	if err != nil {
		panic(fmt.Sprintf("minds/prompt/data/%s.toml: %v", name, err))
	}
	return file
}
