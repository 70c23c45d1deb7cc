package command

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"grokbox/world"
	"grokbox/world/recall"
	"grokbox/world/share"
)

const (
	// defaultRecalled is as many as a cue holds.
	defaultRecalled = 6
	// spareRecalled more are fetched from the file, since age and importance may reorder them.
	spareRecalled = 6
	// filedShown is how many of the newest memories on file `mind` looks at: more than a stream has.
	filedShown = 100
)

var recollect = spec{
	use: "recall NAME TEXT", short: "Show what some words would bring to somebody's mind",
	example: "  recall ada who found the dog\n  recall 'old tom' tide -n 20 --json",
	args:    cobra.MinimumNArgs(2), public: true, private: true, needs: Needs{Town: true, Controls: true},
	bind: func(flags *pflag.FlagSet) action {
		count := flags.IntP("count", "n", defaultRecalled, "how many memories")
		return func(s *session, args []string) error {
			return runRecall(s, args[0], world.Clean(strings.Join(args[1:], " ")), *count)
		}
	},
}

type recollection struct {
	memoryReading
	Relevance float64 `json:"relevance"`
	Yours     bool    `json:"yours,omitempty"` // from the caller's own conversation
}

func runRecall(s *session, name, text string, count int) error {
	snap, err := s.snapshot()
	switch {
	case err != nil:
		return err
	case count < 1 || count > world.MaxFileQuery:
		return misuse("-n must be from 1 to %d", world.MaxFileQuery)
	case text == "" || utf8.RuneCountInString(text) > world.MaxAsked:
		return misuse("give a text of 1 to %d characters", world.MaxAsked)
	}
	who, err := s.identify(snap, name)
	if err != nil {
		return err
	}
	filed, err := s.Town.Filed(s.ctx, world.FileQuery{Who: who.Key, Text: text, Limit: min(count+spareRecalled, world.MaxFileQuery)})
	if err != nil {
		return s.unreadable("the memories", err)
	}
	if s.Controls != nil && snap.Setting.Open {
		confided, err := s.Controls.Conversations().Recall(s.ctx, who.Profile, text, count)
		if err != nil {
			return err
		}
		filed.Matches = append(filed.Matches, confided...)
	}
	var matches []world.Match
	if err := share.Do(s.ctx, func() { matches = recall.Answers(snap.Setting.Language, who.Person, filed, text, snap.Tick, count) }); err != nil {
		return err
	}
	recalled := world.Mapped(matches, func(m world.Match) recollection { return recollection{readMemory(m.Memory), m.Relevance, m.Confided()} })
	return show(s, orEmpty(recalled), func(w io.Writer) { writeRecalled(w, who.Name, recalled) })
}

func writeRecalled(w io.Writer, name string, recalled []recollection) {
	idle := slices.IndexFunc(recalled, func(r recollection) bool { return r.Relevance == 0 })
	if len(recalled) == 0 || idle == 0 {
		fmt.Fprintf(w, "That means nothing to %s.\n", name)
	}
	for i, r := range recalled {
		if i == idle {
			fmt.Fprintln(w, "On their mind anyway:")
		}
		r.write(w)
	}
}

func (m memoryReading) write(w io.Writer) {
	when := fmt.Sprintf("day %d %s", m.Day, m.Time)
	if m.Tag == world.TagPast {
		when = "long ago"
	} else if m.Confided() {
		when += ", with you"
	}
	fmt.Fprintf(w, "%s\t%d/10\t%s\n", when, m.Importance, m.Text)
}

// older returns the newest of somebody's filed memories that are not in their stream, oldest first, and how many are on file.
func (s *session) older(snap *world.Snapshot, who *world.Person) ([]world.Memory, int, error) {
	if snap.Setting.MemoryCap > 0 && !slices.ContainsFunc(who.Mind.Memories, func(m world.Memory) bool { return m.Tag == world.TagPast }) {
		return nil, 0, nil
	}
	filed, err := s.Town.Filed(s.ctx, world.FileQuery{Who: who.Key, Limit: filedShown})
	if err != nil {
		return nil, 0, s.unreadable("the memories", err)
	}
	var older []world.Memory
	for _, m := range slices.Backward(filed.Matches) {
		if _, inStream := who.Mind.Memory(m.ID); !inStream {
			older = append(older, m.Memory)
		}
	}
	return older, filed.Size, nil
}
