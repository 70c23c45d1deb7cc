package command

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"grokbox/world/operator"

	"github.com/spf13/cobra"
)

var viewers = spec{
	use: "viewers", short: "List who is connected and who is banned",
	needs: Needs{Controls: true},
	bind:  plain(runViewers),
}

var kick = spec{
	use: "kick ID", short: "Disconnect a viewer, who may come back",
	args: cobra.ExactArgs(1), needs: Needs{Controls: true},
	bind: plain(func(s *session, args []string) error {
		id, err := strconv.ParseUint(args[0], 10, 64)
		if err != nil {
			return misuse("%q is not a viewer's id: `viewers` lists them", args[0])
		}
		return s.report(s.Controls.Kick(id))
	}),
}

var ban = spec{
	use: "ban ID|ADDRESS|NETWORK", short: "Disconnect a viewer's address and keep it out",
	example: "  ban 17\n  ban 203.0.113.0/24",
	args:    cobra.ExactArgs(1), needs: Needs{Controls: true},
	bind: plain(func(s *session, args []string) error { return s.report(s.Controls.Ban(args[0])) }),
}

var unban = spec{
	use: "unban ADDRESS|NETWORK", short: "Lift a ban",
	args: cobra.ExactArgs(1), needs: Needs{Controls: true},
	bind: plain(func(s *session, args []string) error { return s.report(s.Controls.Unban(args[0])) }),
}

func runViewers(s *session, _ []string) error {
	audience, err := s.Controls.Audience()
	if err != nil {
		return s.failed(err)
	}
	result := struct {
		acted
		operator.Audience
	}{s.acted(""), audience}
	return show(s, result, func(w io.Writer) {
		fmt.Fprintln(w, "ID\tADDRESS\tSINCE\tDOING\tWHO")
		for _, v := range audience.Viewers {
			fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%s\n", v.ID, v.Address, v.Since.Format(time.DateTime), v.Doing, cmp.Or(v.Operator, "spectator"))
		}
		fmt.Fprintln(w, "\nBanned:", cmp.Or(strings.Join(audience.Bans, ", "), "nobody"))
		result.write(w)
	})
}
