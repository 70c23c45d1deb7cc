package tui

import (
	"context"

	"grokbox/world"
	"grokbox/world/share"
)

// People searches everyone in the town, on stage or not. It may read the disk or the network.
func (s *Studio) People(ctx context.Context, query world.PeopleQuery) (world.Found, error) {
	snap := s.Snapshot()
	search := func(ctx context.Context, query world.PeopleQuery) (world.Found, error) {
		return snap.Search(ctx, s.options.Directory, query)
	}
	if snap.Population == 0 || s.options.Directory == nil { // so no directory will charge for it
		return charged(ctx, search, query)
	}
	return search(ctx, query)
}

// Dossier returns what is on file about anyone, or nil. It may read the disk or the network.
func (s *Studio) Dossier(ctx context.Context, who world.Key) (*world.Dossier, error) {
	return s.Snapshot().Dossier(ctx, s.options.Directory, who)
}

// Filed searches anyone's older memories. It may read the disk or the network.
func (s *Studio) Filed(ctx context.Context, query world.FileQuery) (world.Filed, error) {
	if s.options.Directory == nil {
		return world.Filed{}, nil
	}
	return s.options.Directory.Filed(ctx, query)
}

// RationedDirectory is [Rationed] for a directory on this machine.
func RationedDirectory(directory world.Directory) world.Directory {
	return rationedDirectory{directory}
}

type rationedDirectory struct{ directory world.Directory }

func (r rationedDirectory) People(ctx context.Context, query world.PeopleQuery) (world.Found, error) {
	return charged(ctx, r.directory.People, query)
}

func (r rationedDirectory) Dossier(ctx context.Context, who world.Key) (*world.Dossier, error) {
	return charged(ctx, r.directory.Dossier, who)
}

func (r rationedDirectory) Filed(ctx context.Context, query world.FileQuery) (world.Filed, error) {
	return charged(ctx, r.directory.Filed, query)
}

// charged reads the disk on the reader's share of work.
func charged[Q, A any](ctx context.Context, read func(context.Context, Q) (A, error), query Q) (answer A, err error) {
	if gaveUp := share.Read(ctx, func() { answer, err = read(ctx, query) }); gaveUp != nil {
		return answer, gaveUp
	}
	return answer, err
}
