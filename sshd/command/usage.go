package command

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"grokbox/world/operator"
)

const (
	// defaultAuditRows fills a default terminal.
	defaultAuditRows = 20
	// maxAuditRows bounds the time for which one command holds the ledger.
	maxAuditRows = 10_000
)

var usage = spec{
	use: "usage", short: "Show calls, tokens and cost by bot, provider and kind of cue",
	needs: Needs{Controls: true},
	bind: func(flags *pflag.FlagSet) action {
		window := flags.String("window", "day", "the last hour, day or month")
		return func(s *session, _ []string) error { return runUsage(s, *window) }
	},
}

var audit = spec{
	use: "audit", short: "List what operators did and what the governor refused",
	needs: Needs{Controls: true},
	bind: func(flags *pflag.FlagSet) action {
		rows := flags.IntP("lines", "n", defaultAuditRows, "how many of the latest rows")
		return func(s *session, _ []string) error { return runAudit(s, *rows) }
	},
}

func runUsage(s *session, window string) error {
	used, err := s.Controls.Usage(window)
	if err != nil {
		return s.failed(err)
	}
	result := struct {
		acted
		operator.Usage
	}{s.acted(""), used}
	return show(s, result, func(w io.Writer) {
		fmt.Fprintf(w, "LAST %s\tCALLS\tINPUT\tCACHED\tOUTPUT\tCOST\n", strings.ToUpper(used.Window))
		writeShares(w, "all", []operator.Share{used.Share})
		writeShares(w, "bot", used.Bots)
		writeShares(w, "provider", used.Providers)
		writeShares(w, "cue", used.Kinds)
		fmt.Fprintf(w, "\n%s\n", chart(used))
		fmt.Fprintf(w, "At the recent rate, within the caps: %s a day, %s a month.\n", used.PerDay, used.PerMonth)
		result.write(w)
	})
}

func writeShares(w io.Writer, sort string, shares []operator.Share) {
	for _, share := range shares {
		fmt.Fprintf(w, "%s %s\t%d\t%d\t%d\t%d\t%s\n", sort, share.Name, share.Calls, share.Input, share.Cached, share.Output, share.Cost)
	}
}

// chart draws the window's spending on one line.
func chart(used operator.Usage) string {
	const width = 60
	rows, _ := operator.Bars(used.Series, width, 1)
	return fmt.Sprintf("%s ago |%s| now", used.Window, rows[0])
}

func runAudit(s *session, count int) error {
	if count < 1 || count > maxAuditRows {
		return misuse("--lines must be from 1 to %d", maxAuditRows)
	}
	rows, err := s.Controls.Audit(count)
	if err != nil {
		return s.failed(err)
	}
	slices.Reverse(rows)
	result := struct {
		acted
		Rows []operator.AuditRow `json:"rows"`
	}{s.acted(""), orEmpty(rows)}
	return show(s, result, func(w io.Writer) {
		for _, row := range rows {
			fmt.Fprintf(w, "%s\t%s\t%s\t%s", row.First.Format(time.DateTime), row.Actor, row.Action, row.Detail)
			if row.Count > 1 {
				fmt.Fprintf(w, " (%d times, until %s)", row.Count, row.Last.Format(time.DateTime))
			}
			fmt.Fprintln(w)
		}
		result.write(w)
	})
}
