package desk

import (
	"context"
	"errors"
	"strings"

	"grokbox/cmd/grokbox/folder"
	"grokbox/minds"
	"grokbox/tui/admin"
	"grokbox/world"
	"grokbox/world/towns"
)

func (c controls) Route(cues, provider string) (string, error) {
	if c.desk.unopened != nil {
		return "", c.desk.unopened
	}
	route, err := minds.ParseRoute(cues)
	if err != nil {
		return "", admin.Mistaken(err)
	}
	m := c.desk.Minds
	if provider = strings.ToLower(provider); m == nil {
		if provider != minds.Offline && provider != minds.File {
			return "", admin.ErrNotRunning // only the daemon knows its providers
		}
		cast := towns.Grokbox() // any will do for a route that names nobody, even if the town cannot be read
		if route.Who != world.Nobody {
			if cast, err = folder.Folder(c.desk.Folder).Pack(context.Background()); err != nil {
				return "", err
			}
		}
		if m, err = minds.New(minds.Config{Pack: cast, Governor: c.desk.Governor}); err != nil {
			return "", err
		}
	}
	sentence, err := m.SetRoute(c.operator, route, provider)
	if errors.Is(err, minds.ErrRoute) {
		err = admin.Mistaken(err)
	}
	return c.done("route", sentence, err)
}
