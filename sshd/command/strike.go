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

var find = spec{
	use: "find WORDS", short: "Find the ids of the public texts that hold some words",
	args: cobra.MinimumNArgs(1), needs: Needs{Controls: true}, private: true,
	bind: plain(runFind),
}

var strikes = spec{
	use: "strikes", short: "List what is struck",
	needs: Needs{Controls: true},
	bind:  plain(runStrikes),
}

var strike = spec{
	use: "strike ID", short: "Take a text out of public view, with what the town has made of it",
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
			return misuse("%q is not the id of a text: `find WORDS` and `log --ids` show them", args[0])
		}
		return s.report(act(s.Controls, s.ctx, world.ID(id)))
	}
}

func runFind(s *session, args []string) error {
	words := strings.Join(args, " ")
	found, err := s.Controls.Find(s.ctx, words)
	if err != nil {
		return s.failed(err)
	}
	if len(found) == 0 {
		return fmt.Errorf("no public text holds %q", words)
	}
	slices.Reverse(found)
	return show(s, found, func(w io.Writer) {
		for _, f := range found {
			fmt.Fprintf(w, "%d\tday %d %s\t%s\t%s\t%s\n", f.ID, f.Day, f.Time, f.Who, f.Kind, f.Text)
		}
	})
}

func runStrikes(s *session, _ []string) error {
	standing, err := s.Controls.Strikes(s.ctx)
	if err != nil {
		return s.failed(err)
	}
	return show(s, orEmpty(standing), func(w io.Writer) {
		for _, strike := range standing {
			fmt.Fprintf(w, "%d\t%s", strike.ID, strike.Phrases[0])
			if more := len(strike.Phrases) - 1; more > 0 {
				fmt.Fprintf(w, " (and %d more)", more)
			}
			fmt.Fprintln(w)
		}
		if len(standing) == 0 {
			fmt.Fprintln(w, "Nothing is struck.")
		}
	})
}
