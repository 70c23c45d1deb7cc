package command

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"grokbox/world"
)

var replay = spec{
	use: "replay DAY [HH:MM]", short: "Watch a past moment again; connect with ssh -t",
	example: "  replay 141 12:54",
	args:    cobra.ArbitraryArgs, public: true, needs: Needs{Town: true},
	bind: plain(runReplay),
}

// Replays reports whether a command line is one that calls [Caller.Replay].
func Replays(args []string) bool {
	args = unprefixed(args)
	return len(args) > 0 && args[0] == replay.name()
}

func runReplay(s *session, args []string) error {
	if len(args) < 1 || len(args) > 2 {
		return misuse("name a day and perhaps a time, as in `replay 141 12:54`")
	}
	day, err := strconv.Atoi(args[0])
	if err != nil || day < 1 {
		return misuse("%q is not a day: write its number, from 1", args[0])
	}
	var hour world.Tick
	if len(args) == 2 {
		if hour, err = world.TimeOfDay(args[1]); err != nil {
			return misuse("%w", err)
		}
	} else if day == 1 {
		hour = world.Opening
	}
	snap, err := s.snapshot()
	switch {
	case err != nil:
		return err
	case day > snap.Tick.Day() || world.DayStart(day)+hour > snap.Tick:
		return fmt.Errorf("day %d %s has not come yet: it is day %d %s", day, hour.Clock(), snap.Tick.Day(), snap.Tick.Clock())
	case s.json:
		return misuse("a replay has no JSON: `log --day %d --json` prints what was said", day)
	case s.Replay == nil:
		return misuse("a replay needs a terminal: connect with `ssh -t`, or read it with `log --day %d`", day)
	}
	return s.Replay(world.DayStart(day) + hour)
}
