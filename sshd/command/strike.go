package command

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"grokbox/world"
	"grokbox/world/operator"
)

// findDepth is how much of the log find reads: about a night's worth.
const findDepth = 10_000

var find = spec{
	use: "find WORDS", short: "Find the ids of recent lines and of memories that hold some words",
	args: cobra.MinimumNArgs(1), needs: Needs{Town: true, Controls: true},
	bind: plain(runFind),
}

var strike = spec{
	use: "strike ID", short: "Take a line or a memory out of public view, wherever its words show",
	example: "  find the sky is paint\n  strike 4182",
	args:    cobra.ExactArgs(1), needs: Needs{Controls: true},
	bind: plain(byID(operator.Controls.Strike)),
}

var unstrike = spec{
	use: "unstrike ID", short: "Take a strike back",
	args: cobra.ExactArgs(1), needs: Needs{Controls: true},
	bind: plain(byID(operator.Controls.Unstrike)),
}

func byID(act func(operator.Controls, context.Context, world.ID) (string, error)) action {
	return func(s *session, args []string) error {
		id, err := strconv.ParseInt(args[0], 10, 64)
		if err != nil || id < 1 {
			return misuse("%q is not the id of a line or a memory: `find WORDS` and `log --ids` show them", args[0])
		}
		return s.report(act(s.Controls, s.ctx, world.ID(id)))
	}
}

func runFind(s *session, args []string) error {
	snap, err := s.snapshot()
	if err != nil {
		return err
	}
	entries, err := s.entries(world.LogQuery{}, findDepth)
	if err != nil {
		return err
	}
	words := strings.Join(args, " ")
	found := operator.FindWords(entries, snap.State, words)
	if len(found) == 0 {
		return fmt.Errorf("no memory, and none of the last %d log entries, holds %q: try `log --ids --day N`", len(entries), words)
	}
	slices.Reverse(found)
	return show(s, found, func(w io.Writer) {
		for _, f := range found {
			fmt.Fprintf(w, "%d\tday %d %s\t%s\t%s\t%s\n", f.ID, f.Day, f.Time, f.Who, f.Kind, f.Text)
		}
	})
}
