package command

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"grokbox/tui"
	"grokbox/world"
)

const (
	// defaultLines fills a tall terminal.
	defaultLines = 40
	// operatorLines bounds the memory of one command. --after pages through more.
	operatorLines = 100_000
)

var log = spec{
	use: "log", short: "Print the town log",
	example: "  log --follow\n  log --day 12 --who glitch\n  log --json --after 5200 --lines 1000",
	public:  true, needs: Needs{Town: true},
	bind: func(flags *pflag.FlagSet) action { return bindLog(flags, false) },
}

var chronicle = spec{
	use: "chronicle", short: "Print the town's history",
	example: "  chronicle --major\n  chronicle --search \"tall stalk\"\n  chronicle --day 12 --who glitch",
	public:  true, needs: Needs{Town: true},
	bind: func(flags *pflag.FlagSet) action { return bindLog(flags, true) },
}

// logRequest is the flags of log and chronicle.
type logRequest struct {
	query       world.LogQuery
	who         string
	lines       int
	linesGiven  bool
	follow, ids bool
}

func bindLog(flags *pflag.FlagSet, history bool) action {
	r := &logRequest{query: world.LogQuery{Chronicle: history}}
	if history {
		flags.BoolVar(&r.query.Major, "major", false, "only what was rare or changed the town: about ten in a real day")
		flags.StringVar(&r.query.Words, "search", "", "only entries that have all of these `WORDS`")
	}
	flags.IntVarP(&r.lines, "lines", "n", defaultLines, "how many entries; with --day, all of that day's")
	flags.IntVar(&r.query.Day, "day", 0, "only this day")
	flags.StringVar(&r.who, "who", "", "only entries by or to this bot")
	flags.Int64Var((*int64)(&r.query.After), "after", 0, "the entries after this id, in place of the latest")
	flags.BoolVarP(&r.follow, "follow", "f", false, "go on printing entries as they come")
	flags.BoolVar(&r.ids, "ids", false, "begin each entry with its id")
	return func(s *session, _ []string) error {
		r.linesGiven = flags.Changed("lines")
		if flags.Changed("day") && r.query.Day < 1 {
			return misuse("days count from 1")
		}
		return r.run(s)
	}
}

func (r *logRequest) run(s *session) error {
	snap, err := s.snapshot()
	if err != nil {
		return err
	}
	if err := r.check(s, snap); err != nil {
		return err
	}
	entries, err := s.entries(r.query, r.lines)
	if err != nil {
		return err
	}
	if len(entries) == 0 && r.wantsPastDay(snap.Tick.Day()) {
		return fmt.Errorf("day %d is not on record: it was pruned, or the town was not running", r.query.Day)
	}
	if r.follow && r.query.After > snap.Last && len(entries) == 0 {
		// No such entry has been: it is from before a restore. The record is asked, since a picture may lag.
		newest, err := s.entries(world.LogQuery{}, 1)
		if err != nil {
			return err
		}
		if len(newest) > 0 {
			r.query.After = min(r.query.After, newest[0].ID)
		}
	}
	seen := r.query.After
	if n := len(snap.Log); n > 0 {
		seen = max(seen, snap.Log[n-1].ID)
	}
	for _, entry := range entries {
		if err := r.show(s, entry); err != nil {
			return err
		}
		seen = max(seen, entry.ID)
	}
	if !r.follow {
		return nil
	}
	if n := len(entries); r.query.After > 0 && n > 0 && n == r.lines && entries[n-1].ID < seen {
		return fmt.Errorf("more entries lie between here and the present: go on with --after %d", entries[n-1].ID)
	}
	r.query.After = 0 // after a restore, new entries may have lower IDs
	return r.followFrom(s, seen)
}

// wantsPastDay reports whether all of a finished day is asked for, which is never empty if it is on record.
func (r *logRequest) wantsPastDay(today int) bool {
	day := r.query.Day
	return 0 < day && day < today && r.lines > 0 && r.query == world.LogQuery{Day: day}
}

func (r *logRequest) check(s *session, snap *world.Snapshot) error {
	most, today := s.mostLines(), snap.Tick.Day()
	if r.who != "" {
		who, err := s.identify(snap, r.who)
		if err != nil {
			return err
		}
		r.query.Who = who.Key
	}
	if !r.linesGiven {
		r.lines = min(r.lines, most)
		if r.query.Day > 0 || r.query.After > 0 {
			r.lines = most
		}
	}
	switch {
	case r.lines < 0 || r.lines > most:
		return misuse("--lines must be from 0 to %d; page through more with --after", most)
	case utf8.RuneCountInString(r.query.Words) > world.MaxSearch:
		return misuse("--search takes at most %d characters", world.MaxSearch)
	case r.query.After < 0:
		return misuse("--after takes an entry's id, as --ids shows it")
	case r.follow && r.query.Day > 0:
		return misuse("--follow and --day do not go together")
	case r.query.Day > today:
		return fmt.Errorf("day %d has not come yet: it is day %d", r.query.Day, today)
	}
	return nil
}

func (r *logRequest) followFrom(s *session, after world.ID) error {
	wanted := r.query.Matcher()
	for entry, err := range s.Town.Follow(s.ctx, after) {
		if err != nil && s.ctx.Err() == nil {
			return s.unreadable("the log", err)
		}
		if err != nil || !wanted(entry) {
			continue
		}
		if err := r.show(s, entry); err != nil {
			return err
		}
	}
	return nil
}

func (r *logRequest) show(s *session, entry world.Entry) error {
	return show(s, entry, func(w io.Writer) {
		if r.ids {
			fmt.Fprintf(w, "%7d  ", entry.ID)
		}
		fmt.Fprintln(w, tui.LogLine(entry))
	})
}

func (s *session) mostLines() int {
	if s.Controls != nil {
		return operatorLines
	}
	return cmp.Or(s.LogLines, operatorLines)
}

// entries fetches up to count entries, oldest first, in queries of the size that history allows.
func (s *session) entries(q world.LogQuery, count int) ([]world.Entry, error) {
	var pages [][]world.Entry
	for forward := q.After > 0; count > 0; count -= q.Limit {
		q.Limit = min(count, world.MaxLogQuery)
		page, err := s.Town.Log(s.ctx, q)
		if err != nil {
			return nil, s.unreadable("the log", err)
		}
		if forward {
			pages = append(pages, page)
		} else {
			pages = slices.Insert(pages, 0, page)
		}
		switch {
		case len(page) < q.Limit:
			return slices.Concat(pages...), nil
		case forward:
			q.After = page[len(page)-1].ID
		default:
			q.Before = page[0].ID
		}
	}
	return slices.Concat(pages...), nil
}

// spectating reports whether the caller is a spectator: they alone are held to LogLines.
func (s *session) spectating() bool { return s.Controls == nil && s.LogLines > 0 }

// unreadable keeps the cause, which may name a path or an address, from spectators.
func (s *session) unreadable(what string, cause error) error {
	if s.spectating() {
		return fmt.Errorf("%s cannot be read just now: try again later", what)
	}
	return fmt.Errorf("reading %s: %w", what, cause)
}
