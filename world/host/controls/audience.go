package controls

import (
	"fmt"
	"net/netip"

	"grokbox/sshd"
	"grokbox/world/operator"
)

func (c bound) Audience() (operator.Audience, error) {
	server := c.town.Server
	if server == nil {
		return operator.Audience{}, operator.ErrNotRunning
	}
	return operator.Audience{Viewers: each(server.Viewers(), viewerOf), Bans: each(server.Bans(), netip.Prefix.String)}, nil
}

func viewerOf(v sshd.Viewer) operator.Viewer {
	address := "local"
	if v.Address.IsValid() {
		address = v.Address.String()
	}
	return operator.Viewer{ID: v.ID, Address: address, Operator: v.Operator, Doing: v.Doing, Since: v.Since}
}

func (c bound) Kick(id uint64) (string, error) {
	if c.town.Server == nil {
		return "", operator.ErrNotRunning
	}
	viewer, err := c.town.Server.Kick(id)
	if err != nil {
		return "", err
	}
	return c.audited("kick", fmt.Sprintf("Viewer %d (%s) is disconnected.", id, viewerOf(viewer).Address))
}

func (c bound) Ban(target string) (string, error) {
	if c.town.Server == nil {
		return "", operator.ErrNotRunning
	}
	network, dropped, err := c.town.Server.Ban(target)
	if err != nil {
		return "", err
	}
	return c.audited("ban", fmt.Sprintf("%s is banned, and %d disconnected.", network, dropped))
}

func (c bound) Unban(target string) (string, error) {
	if c.town.Server == nil {
		return "", operator.ErrNotRunning
	}
	network, err := c.town.Server.Unban(target)
	if err != nil {
		return "", err
	}
	return c.audited("unban", fmt.Sprintf("%s is no longer banned.", network))
}
