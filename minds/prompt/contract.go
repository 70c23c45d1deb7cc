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

// contract is who a mind is told it is. It is read once from the binary, so no turn can alter it.
type contract struct {
	Story, Voice, About string
	Temperature         float64
	NightTemperature    float64 `toml:"night_temperature"`
}

// task is what one kind of cue asks for.
type task struct {
	Ask    string
	Fields []string
	Own    map[string]string
}

var (
	common = load[struct{ Identity, Manner, Plainly, Review string }]("common")
	tasks  = load[struct {
		Fields map[string]string
		Task   map[world.CueKind]task
	}]("tasks")
	contracts = func() (all world.PerBot[contract]) {
		for _, bot := range world.Bots {
			*all.Of(bot) = load[contract](bot.String())
		}
		return all
	}()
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

func (c *contract) temperatureAt(now world.Tick) float64 {
	if now.Night() && c.NightTemperature != 0 {
		return c.NightTemperature
	}
	return c.Temperature
}
