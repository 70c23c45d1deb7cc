package command

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"grokbox/world"
	"grokbox/world/operator"
)

var inbox = spec{
	use: "inbox", short: "List your conversations, and let people reach out to you",
	example: "  inbox\n  inbox --reach-out on\n  inbox --why",
	needs:   Needs{Controls: true}, private: true,
	bind: func(flags *pflag.FlagSet) action {
		reach := flags.String("reach-out", "", "let people write to you unasked, or stop them: `on|off`")
		why := flags.Bool("why", false, "list each decision whether to reach out, with its reason")
		return func(s *session, _ []string) error { return runInbox(s, *reach, *why) }
	},
}

var forget = spec{
	use: "forget NAME[,NAME]|CIRCLE", short: "Make people forget you, and delete your conversation with them",
	args: cobra.ArbitraryArgs, needs: Needs{Controls: true}, private: true,
	bind: func(flags *pflag.FlagSet) action {
		all := flags.Bool("all", false, "everyone")
		return func(s *session, args []string) error {
			whom := strings.TrimSpace(strings.Join(args, " "))
			if *all == (whom != "") {
				return misuse("name who is to forget you, or give --all")
			}
			return s.report(s.Controls.Conversations().Forget(s.ctx, whom))
		}
	},
}

func runInbox(s *session, reach string, why bool) error {
	if reach != "" && reach != "on" && reach != "off" {
		return misuse("--reach-out is on or off")
	}
	if reach != "" {
		if err := s.Controls.Conversations().SetReachable(s.ctx, reach == "on"); err != nil {
			return err
		}
	}
	box, err := s.Controls.Conversations().Inbox(s.ctx)
	if err != nil {
		return err
	}
	box.Conversations, box.Decisions = orEmpty(box.Conversations), orEmpty(box.Decisions)
	return show(s, box, func(w io.Writer) {
		if why {
			writeDecisions(w, box.Decisions)
		} else {
			writeSummaries(w, box.Conversations)
		}
		if box.Reachable {
			fmt.Fprintln(w, "People may reach out to you: `inbox --why` says why they did or did not.")
		} else {
			fmt.Fprintln(w, "Nobody may reach out to you: `inbox --reach-out on` lets them.")
		}
	})
}

func writeSummaries(w io.Writer, all []operator.Summary) {
	const room = 60
	for _, c := range all {
		unread := ""
		if c.Unread > 0 {
			unread = "unread"
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", c.With, c.Rung, unread, world.Clip(messageLine(c.Last), room))
		for _, promised := range c.FollowUps {
			fmt.Fprintf(w, "\t\t\t%s will follow up: %s\n", promised.Name, promised.Text)
		}
	}
	if len(all) == 0 {
		fmt.Fprintln(w, "You have talked with nobody: `talk NAME` begins.")
	}
}

func writeDecisions(w io.Writer, decisions []world.Decision) {
	for _, d := range decisions {
		action := "no action"
		if d.Reached {
			action = "reached out"
		}
		if fmt.Fprintf(w, "%s\t%s\t%s\t%s", d.At.Format(time.DateTime), d.Name, action, d.Reason); d.Count > 1 {
			fmt.Fprintf(w, " (%d times)", d.Count)
		}
		fmt.Fprintln(w)
	}
}
