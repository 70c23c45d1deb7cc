package desk

import (
	"context"
	"fmt"
	"net/netip"

	"grokbox/sshd"
	"grokbox/tui/admin"
	"grokbox/world"
)

func (c controls) Audience() (admin.Audience, error) {
	server := c.desk.Server
	if server == nil {
		return admin.Audience{}, admin.ErrNotRunning
	}
	return admin.Audience{Viewers: each(server.Viewers(), viewerOf), Bans: each(server.Bans(), netip.Prefix.String)}, nil
}

func viewerOf(v sshd.Viewer) admin.Viewer {
	address := "local"
	if v.Address.IsValid() {
		address = v.Address.String()
	}
	return admin.Viewer{ID: v.ID, Address: address, Operator: v.Operator, Doing: v.Doing, Since: v.Since}
}

func (c controls) Kick(id uint64) (string, error) {
	if c.desk.Server == nil {
		return "", admin.ErrNotRunning
	}
	viewer, err := c.desk.Server.Kick(id)
	if err != nil {
		return "", err
	}
	return c.audited("kick", fmt.Sprintf("Viewer %d (%s) is disconnected.", id, viewerOf(viewer).Address))
}

func (c controls) Ban(target string) (string, error) {
	if c.desk.Server == nil {
		return "", admin.ErrNotRunning
	}
	network, dropped, err := c.desk.Server.Ban(target)
	if err != nil {
		return "", err
	}
	return c.audited("ban", fmt.Sprintf("%s is banned, and %d disconnected.", network, dropped))
}

func (c controls) Unban(target string) (string, error) {
	if c.desk.Server == nil {
		return "", admin.ErrNotRunning
	}
	network, err := c.desk.Server.Unban(target)
	if err != nil {
		return "", err
	}
	return c.audited("unban", fmt.Sprintf("%s is no longer banned.", network))
}

func (c controls) Strike(ctx context.Context, id world.ID) (string, error) {
	if c.desk.Daemon == nil {
		return "", admin.ErrNotRunning
	}
	if err := c.desk.Daemon.Strike(ctx, id); err != nil {
		return "", err
	}
	return c.audited("strike", fmt.Sprintf("The words of %d are struck from public view.", id))
}

func (c controls) Unstrike(ctx context.Context, id world.ID) (string, error) {
	if c.desk.Daemon == nil {
		return "", admin.ErrNotRunning
	}
	if err := c.desk.Daemon.Unstrike(ctx, id); err != nil {
		return "", err
	}
	return c.audited("unstrike", fmt.Sprintf("The strike of %d is taken back.", id))
}
