package command

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"grokbox/tui"
	"grokbox/world"
)

// defaultDigested is a quick read.
const defaultDigested = 7

var digest = spec{
	use: "digest", short: "Print the few things that have mattered lately",
	example: "  digest\n  digest --since week\n  digest --since all -n 20",
	public:  true, needs: Needs{Town: true},
	bind: func(flags *pflag.FlagSet) action {
		since := flags.String("since", "24h", "how much real `TIME`: 90m, 24h, 3d, day, week or all")
		count := flags.IntP("lines", "n", defaultDigested, "the most entries")
		return func(s *session, _ []string) error { return runDigest(s, *since, *count) }
	},
}

// digested is an entry of the chronicle with its real time, which a lab run's town does not have.
type digested struct {
	world.Entry
	At   time.Time `json:"at,omitzero"`
	When string    `json:"when,omitempty"`
}

func runDigest(s *session, since string, count int) error {
	span, err := realSpan(since)
	if err != nil {
		return err
	}
	if count < 1 || count > world.MostDigested {
		return misuse("--lines must be from 1 to %d", world.MostDigested)
	}
	snap, err := s.snapshot()
	if err != nil {
		return err
	}
	from := snap.Tick - span
	majors, whole := snap.Answer(world.DigestQuery(from))
	if !whole {
		if majors, err = s.Town.Log(s.ctx, world.DigestQuery(from)); err != nil {
			return s.unreadable("the chronicle", err)
		}
	}
	zone := tui.ZoneOf(s.Env)
	told := world.Mapped(snap.Digest(from, majors, count), func(e world.Entry) digested {
		if snap.Epoch.IsZero() {
			return digested{Entry: e}
		}
		at := snap.RealTime(e.Tick)
		return digested{e, at.In(zone.Location()).Truncate(time.Second), zone.When(at, time.Now())}
	})
	return show(s, orEmpty(told), func(w io.Writer) {
		fmt.Fprintf(w, "What mattered from day %d to day %d:\n", max(from, 0).Day(), snap.Tick.Day())
		slices.SortFunc(told, func(a, b digested) int { return cmp.Compare(a.ID, b.ID) })
		for _, d := range told {
			fmt.Fprintf(w, "%s\tDay %d %s\t%s\n", d.When, d.Day, d.Time, world.Clean(d.Text))
		}
		if told == nil {
			fmt.Fprintln(w, "Nothing of note.")
		}
	})
}

// realSpan returns the town time that passes in a real time.
func realSpan(since string) (world.Tick, error) {
	since = strings.ToLower(since)
	if ticks, named := map[string]world.Tick{"day": world.RealDay, "week": 7 * world.RealDay, "all": math.MaxInt64}[since]; named {
		return ticks, nil
	}
	if number, inDays := strings.CutSuffix(since, "d"); inDays {
		if days, err := strconv.ParseUint(number, 10, 32); err == nil && days > 0 {
			return world.Tick(days) * world.RealDay, nil
		}
	}
	if span, err := time.ParseDuration(since); err == nil && span > 0 {
		return world.Tick(span / world.TickLength), nil
	}
	return 0, misuse("--since takes a real time such as 90m, 24h or 3d, or day, week or all: not %q", since)
}
