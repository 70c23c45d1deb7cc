package command

import (
	"fmt"
	"io"

	"grokbox/world/operator"

	"github.com/spf13/pflag"
)

var kill = spec{
	use: "kill", short: "Stop all model calls at once; the town carries on offline",
	needs: Needs{Controls: true},
	bind:  plain(func(s *session, _ []string) error { return s.report(s.Controls.Kill()) }),
}

var unkill = spec{
	use: "unkill", short: "Turn the kill switch off",
	needs: Needs{Controls: true},
	bind:  plain(func(s *session, _ []string) error { return s.report(s.Controls.Unkill()) }),
}

var budget = spec{
	use: "budget", short: "Show or set the spend caps, in US dollars",
	example: "  budget --hour 0.50 --day 6\n  budget --month none\n  budget --hour file",
	needs:   Needs{Controls: true},
	bind:    bindBudget,
}

func bindBudget(flags *pflag.FlagSet) action {
	windows := []string{"hour", "day", "month"}
	for _, window := range windows {
		flags.String(window, "", fmt.Sprintf("the rolling %s's cap in `USD`, or %q for the configured one", window, operator.CapFile))
	}
	flags.Lookup("month").Usage += fmt.Sprintf(", or %q", operator.CapNone)
	return func(s *session, _ []string) error {
		var changes []operator.CapChange
		for _, window := range windows {
			if flag := flags.Lookup(window); flag.Changed {
				changes = append(changes, operator.CapChange{Window: window, To: flag.Value.String()})
			}
		}
		return runBudget(s, changes)
	}
}

func runBudget(s *session, changes []operator.CapChange) (err error) {
	var done string
	if len(changes) > 0 {
		// Whoever types the new amount in a command has said it on purpose.
		if done, err = s.Controls.SetCaps(changes, true); err != nil {
			return s.failed(err)
		}
	}
	health, err := s.Controls.Health()
	if err != nil {
		return s.failed(err)
	}
	result := struct {
		acted
		Killed bool           `json:"killed"`
		Caps   []operator.Cap `json:"caps"`
	}{s.acted(done), health.Killed, health.Caps}
	return show(s, result, func(w io.Writer) {
		writeCaps(w, health.Caps)
		fmt.Fprintln(w)
		if health.Killed {
			fmt.Fprintln(w, "The kill switch is on, so nothing is being spent.")
		}
		result.write(w)
	})
}

func writeCaps(w io.Writer, caps []operator.Cap) {
	fmt.Fprintln(w, "WINDOW\tSPENT\tCAP\tSET BY")
	for _, c := range caps {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", c.Window, c.Spent, operator.LimitText(c.Limit), c.Setter())
	}
}
