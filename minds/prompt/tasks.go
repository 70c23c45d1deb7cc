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
	Moves  []world.Move // all of them, if it names none
	Own    map[string]string
	Room   int
}

var (
	common = load[struct{ Language, Plainly, Review string }]("common")
	tasks  = load[struct {
		Fields map[string]string
		Task   map[string]task
	}]("tasks")
)

// taskFor returns what a cue asks, less the fields that it has no use for. Each set of fields is a
// prefix of its own in a service's cache, so there are only a few.
func taskFor(cue *world.Cue) task {
	name := string(cue.Kind)
	switch {
	case cue.Choice != nil && cue.Choice.Naming():
		return tasks.Task["era"]
	case cue.Kind != world.CueTalk:
	case !tabled(cue):
		name = "open"
	case cue.Closing:
		name = "close"
	default:
		name = "reply"
	}
	asked := tasks.Task[name]
	if name == "open" || cue.Kind == world.CueScene || cue.Kind == world.CueSeed {
		return asked
	}
	urged, weighs := urge(cue) != "", cue.Subject.Topic != world.AboutMemory && labelOf(cue, cue.Subject) != ""
	asked.Fields = world.Only(asked.Fields, func(field string) bool {
		switch field {
		case "stance":
			return weighs || urged
		case "about", "words":
			return urged || name == "reply"
		}
		return true
	})
	return asked
}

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
