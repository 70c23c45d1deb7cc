package live

import (
	"context"
	"sync"

	"grokbox/sshd"
	"grokbox/tui"
	"grokbox/world/feed"
	"grokbox/world/host/metrics"
)

// Relay shows spectators a town that runs elsewhere, until ctx ends.
func Relay(ctx context.Context, s Setup) error {
	ports, err := bindPorts(s.Config)
	if err != nil {
		return err
	}
	defer ports.Close() //nolint:errcheck // it never fails
	if err := s.Folder.Enter(); err != nil {
		return err
	}
	hasTown, err := s.Folder.Prepare()
	if err != nil {
		return err
	}
	follower, err := feed.NewRelay(s.Config.Link(s.Log))
	if err != nil {
		return err
	}
	if err := ports.open(s, tui.Options{History: follower, Directory: follower, Recordings: follower}, sshd.Config{}); err != nil {
		return err
	}
	if !hasTown { // a town's own addresses are not a relay's to overwrite
		_ = s.Folder.NoteAddresses(ports.addresses())
	}

	ctx, stop := context.WithCancel(ctx)
	var following sync.WaitGroup
	defer following.Wait()
	defer stop()
	following.Go(func() { follower.Run(ctx, ports.studio.Show, ports.server.Count, ports.server.Entered) })
	following.Go(func() { follower.FollowBans(ctx, ports.server.Exclude) })
	figures := metrics.New(s.Version, ports.studio.Snapshot, ports.health)
	figures.Gauge("relay_viewers", "How many are watching through this relay.", func() float64 { return float64(ports.server.Count()) })
	s.Log.Info("the relay is open", "watch", ports.invite(), "listen", ports.public.Addr().String(), "data", s.Folder, "version", s.Version)
	return ports.serve(ctx, figures)
}
