package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"grokbox/world"
	"grokbox/world/operator"
)

const defaultPeople = 25

var people = spec{
	use: "people [WORDS]", short: "List the people, or search their names, trades and bios",
	example: "  people\n  people night bus\n  people --json -n 500 choir",
	args:    cobra.ArbitraryArgs, public: true, needs: Needs{Town: true},
	bind: func(flags *pflag.FlagSet) action {
		count := flags.IntP("count", "n", defaultPeople, "how many to list")
		return func(s *session, words []string) error { return listPeople(s, strings.Join(words, " "), *count) }
	},
}

type listing struct {
	*world.Profile
	OnStage bool `json:"on_stage"`
}

func listPeople(s *session, words string, count int) error {
	snap, err := s.snapshot()
	switch {
	case err != nil:
		return err
	case count < 1:
		return misuse("-n must be at least 1")
	case count > s.mostLines() && s.spectating():
		return misuse("-n must be from 1 to %d: narrow the list with more words", s.mostLines())
	case utf8.RuneCountInString(words) > world.MaxSearch:
		return misuse("a search may have %d characters", world.MaxSearch)
	case words != "" && len(world.Terms(words)) == 0:
		return misuse("%q has no letters or digits to search for", words)
	}
	var page []*world.Profile
	if words == "" { // whoever asks for anybody wants those who can be seen first
		page = world.Mapped(snap.Stage, func(p *world.Person) *world.Profile { return p.Profile })
	}
	listed := 0
	for query := (world.PeopleQuery{Words: words}); ; page = nil {
		query.Limit = min(count-listed, world.MaxPeopleQuery)
		found, err := s.Town.People(s.ctx, query)
		if err != nil {
			return s.unreadable("the people", err)
		}
		page = append(page, world.Only(found.People, func(p *world.Profile) bool { return words != "" || snap.Person(p.Key) == nil })...)
		page = page[:min(len(page), count-listed)]
		if err := showPeople(s, snap, page); err != nil {
			return err
		}
		if listed, query.Skip = listed+len(page), query.Skip+query.Limit; listed == count || query.Skip >= found.Total {
			return sumUp(s, words, listed, found.Total)
		}
	}
}

func showPeople(s *session, snap *world.Snapshot, page []*world.Profile) error {
	const bioRoom = 60
	if s.json {
		for _, p := range page {
			if err := WriteJSON(s.Out, listing{p, snap.Person(p.Key) != nil}); err != nil {
				return err
			}
		}
		return nil
	}
	return show(s, page, func(w io.Writer) {
		for _, p := range page {
			here := ""
			if snap.Person(p.Key) != nil {
				here = "on stage"
			}
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", p.Key, p.Name, here, cmp.Or(p.Trade, world.Clip(p.Bio, bioRoom)))
		}
	})
}

func sumUp(s *session, words string, listed, total int) (err error) {
	switch {
	case s.json:
	case total == 0:
		_, err = fmt.Fprintf(s.Out, "Nobody matches %q.\n", world.Clean(words))
	case listed < total:
		_, err = fmt.Fprintf(s.Out, "\n%d of %d: -n lists more, and `mind KEY` reads one.\n", listed, total)
	}
	return err
}

// identify returns whom a typed name means, on stage or not.
func (s *session) identify(snap *world.Snapshot, name string) (*world.Dossier, error) {
	who, err := snap.Identify(s.ctx, s.Town, name)
	if _, unknown := errors.AsType[world.UnknownName](err); unknown {
		return nil, operator.Mistaken(err)
	} else if err != nil {
		return nil, s.unreadable("the people", err)
	}
	return who, nil
}
