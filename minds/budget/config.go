package budget

import (
	"cmp"
	"time"

	"grokbox/minds/money"
)

const (
	// DefaultHourCap is three times what a town costs in an hour on grok-4.3.
	DefaultHourCap = money.Dollar
	// DefaultDayCap lets that town think all day, even with no prompt cache.
	DefaultDayCap = 15 * money.Dollar
	// DefaultMaxInputTokens holds a contract, a handful of memories and a talk.
	DefaultMaxInputTokens = 4000
	// DefaultMaxOutputTokens holds a thought, a line and the turn around them.
	DefaultMaxOutputTokens = 300
)

// Config is what the configuration file and the wiring tell a governor. The
// zero value has the default caps and ceilings and admits free providers only.
type Config struct {
	Caps Caps
	// Served says that the town has been served before. If its ledger is gone, it starts killed.
	Served bool

	// MaxInputTokens and MaxOutputTokens are the ceilings for one call.
	MaxInputTokens, MaxOutputTokens int
	// TierGate is the dearest tier that may be called.
	TierGate money.Tier

	// While nobody is watching, FreeUnwatched refuses the town's paid calls, and IdleUnwatched all of them.
	FreeUnwatched, IdleUnwatched bool
	// Watched reports whether anyone is. If it is nil, somebody always is.
	Watched func() bool
	// Appetite is what the town is expected to want in an hour, until that has been measured.
	Appetite money.Amount

	// Notify hears each trouble once, when it begins. It must not block.
	Notify func(Notice)
	// Clock stands in for the machine's clocks in tests.
	Clock func() Instant
}

// Caps are the caps that the configuration file names. A nil cap takes its
// default, which for Month is none. A cap of 0 allows no spending.
type Caps struct {
	Hour, Day, Month *money.Amount
}

func (c Config) withDefaults() Config {
	c.MaxInputTokens = cmp.Or(c.MaxInputTokens, DefaultMaxInputTokens)
	c.MaxOutputTokens = cmp.Or(c.MaxOutputTokens, DefaultMaxOutputTokens)
	if c.Watched == nil {
		c.Watched = func() bool { return true }
	}
	if c.Notify == nil {
		c.Notify = func(Notice) {}
	}
	if c.Clock == nil {
		c.Clock = machineClock
	}
	return c
}

// Window is a rolling stretch of time that a cap applies to.
type Window string

// The windows. Total is the whole of a lab run.
const (
	Hour  Window = "hour"
	Day   Window = "day"
	Month Window = "month"
	Total Window = "total"
)

// Span returns the window's length. A month is 30 days.
func (w Window) Span() time.Duration {
	const day = 24 * time.Hour
	switch w {
	case Hour:
		return time.Hour
	case Day:
		return day
	case Month:
		return 30 * day
	default:
		return 100 * 365 * day
	}
}
