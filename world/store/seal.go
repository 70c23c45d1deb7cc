package store

import (
	"context"
	"errors"

	"grokbox/world/pack"
)

var (
	// ErrSealed is the answer to any human text for a sealed town.
	ErrSealed = errors.New("this town is sealed, so nobody in it can be talked to: `grokbox interview NAME` questions a copy, and a pack with `open = true` makes an open town")
	// ErrBreached is why a town that [Store.Breach] has marked is never served.
	ErrBreached = errors.New("this lab copy of a sealed town has taken human text, so it can be simulated and studied but never served")
)

// Breach must come before any human text goes into a town's minds other than by a conversation. It
// refuses a live town, and marks for good one that is sealed, or will be by the pack that it runs
// next. Every fork and backup carries the mark.
func (s *Store) Breach(ctx context.Context, next *pack.Pack) error {
	about, err := s.About(ctx)
	if err != nil {
		return err
	}
	if about.Live() {
		return errors.New("a live town takes no planted text: fork it into another folder")
	}
	if open, err := s.IsOpen(ctx); (open || !about.Opened()) && next.Open || err != nil {
		return err
	}
	_, err = s.writer.ExecContext(ctx, `UPDATE town SET breached = 1`)
	return explain(s.path, err)
}

// IsOpen reports whether the town, as it last ran, lets operators talk to its people.
func (v *View) IsOpen(ctx context.Context) (bool, error) {
	setting, err := v.latestSetting(ctx)
	return err == nil && setting.Open, explain(v.path, err)
}
