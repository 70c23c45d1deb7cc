package controls

import (
	"context"
	"errors"
	"strings"

	"grokbox/minds"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/operator"
	"grokbox/world/towns"
)

func (c bound) Route(cues, provider string) (string, error) {
	if c.town.unopened != nil {
		return "", c.town.unopened
	}
	route, err := minds.ParseRoute(cues)
	if err != nil {
		return "", operator.Mistaken(err)
	}
	m := c.town.Minds
	if provider = strings.ToLower(provider); m == nil {
		if provider != minds.Offline && provider != minds.File {
			return "", operator.ErrNotRunning // only the daemon knows its providers
		}
		cast := towns.Grokbox() // any will do for a route that names nobody, even if the town cannot be read
		if route.Who != world.Nobody {
			if cast, err = folder.Folder(c.town.Folder).Pack(context.Background()); err != nil {
				return "", err
			}
		}
		if m, err = minds.New(minds.Config{Pack: cast, Governor: c.town.Governor}); err != nil {
			return "", err
		}
	}
	sentence, err := m.SetRoute(c.operator, route, provider)
	if errors.Is(err, minds.ErrRoute) {
		err = operator.Mistaken(err)
	}
	return c.done("route", sentence, err)
}
