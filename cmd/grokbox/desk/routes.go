package desk

import (
	"errors"
	"strings"

	"grokbox/minds"
	"grokbox/tui/admin"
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
		if m, err = minds.New(minds.Config{Governor: c.desk.Governor}); err != nil {
			return "", err
		}
	}
	sentence, err := m.SetRoute(c.operator, route, provider)
	if errors.Is(err, minds.ErrRoute) {
		err = admin.Mistaken(err)
	}
	return c.done("route", sentence, err)
}
