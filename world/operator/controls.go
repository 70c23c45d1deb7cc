// Package operator says what an operator can see and do. The admin pane, SSH commands and the host
// all go through it, and it knows none of them.
package operator

import (
	"context"
	"errors"
	"fmt"
	"time"

	"grokbox/world"
)

// Controls is everything that an operator can read and do. One Controls is
// bound to one operator, in whose name each action is audited. Only their
// Conversations can put words into a mind, in an open town. All of its text is safe to print.
//
// The actions return a sentence that says what was done.
type Controls interface {
	// Folder is the data folder of the town that is acted on.
	Folder() string
	Health() (Health, error)
	// Usage sums the last "hour", "day" or "month".
	Usage(window string) (Usage, error)
	// Audit returns up to limit rows, newest first.
	Audit(limit int) ([]AuditRow, error)
	Audience() (Audience, error)
	Conversations() Conversations

	Kill() (string, error)
	Unkill() (string, error)
	// SetCaps makes all of the changes or none. Unless mayRaise is set, it
	// fails with ErrRaise if any would allow more spending.
	SetCaps(changes []CapChange, mayRaise bool) (string, error)
	Reset(breaker string) (string, error)
	// Route sends cues to a provider: "all", a person's, one kind, or "ada.reflect".
	// CapFile for the provider hands them back.
	Route(cues, provider string) (string, error)
	Kick(viewer uint64) (string, error)
	// Ban takes a viewer's id, an address or a network.
	Ban(target string) (string, error)
	Unban(target string) (string, error)
	// Find returns the public texts that hold some words, newest first.
	Find(ctx context.Context, words string) ([]Finding, error)
	Strikes(ctx context.Context) ([]Strike, error)
	// Strike takes a text out of public view.
	Strike(ctx context.Context, id world.ID) (string, error)
	Unstrike(ctx context.Context, id world.ID) (string, error)
}

var (
	// ErrRaise is the answer to raising a cap without having been asked twice.
	ErrRaise = errors.New("this raises a cap")
	// ErrNotRunning is the answer to whatever needs the daemon while it is down.
	ErrNotRunning = errors.New("the town is not running: start it with `grokbox serve`")
)

// Mistake is an error in what the operator typed. Nothing was done.
type Mistake struct{ error }

// Mistaken marks err as a Mistake.
func Mistaken(err error) error { return Mistake{err} }

// Dollars is an amount of US dollars, for showing only: the ledger counts in integers.
type Dollars float64

// String shows cents, and two more places for what is too small to show in cents.
func (d Dollars) String() string {
	if cents := fmt.Sprintf("$%.2f", float64(d)); d >= 1 || cents+"00" == fmt.Sprintf("$%.4f", float64(d)) {
		return cents
	}
	return fmt.Sprintf("$%.4f", float64(d))
}

// Health is how the town's minds and money stand.
type Health struct {
	Killed   bool   `json:"killed"`
	KilledBy string `json:"killed_by,omitempty"`
	// Calls and BlockedCalls count over the whole life of the ledger.
	Calls        int `json:"calls"`
	BlockedCalls int `json:"blocked_calls"`
	// Caps are those of the hour, the day and the month, in that order.
	Caps     []Cap     `json:"caps"`
	Breakers []Breaker `json:"breakers"`
	// Routes are those that operators have set over the configured ones.
	Routes []Route `json:"operator_routes"`
	// Minds and Providers are empty while the daemon is down.
	Minds     []MindHealth `json:"minds"`
	Providers []string     `json:"providers"`
	// Watching is nil then too, and when no mind is a model.
	Watching *Watching `json:"watching,omitempty"`
	// Troubles says what needs the operator, worst first. A healthy town has none.
	Troubles []string `json:"troubles"`
}

// Cap returns the cap of one window.
func (h Health) Cap(window string) Cap {
	for _, c := range h.Caps {
		if c.Window == window {
			return c
		}
	}
	return Cap{Window: window}
}

// Watching is what the money means to the audience.
type Watching struct {
	// Wanted is what an hour with every turn a model's would cost.
	Wanted Dollars `json:"wanted_hour_usd"`
	// SecondsLeft is how long the caps could pay for that from now. It is nil if they can around the clock.
	SecondsLeft *int `json:"seconds_left"`
	// Lines counts those that viewers have heard since the start, and ModelLines a model's among them.
	Lines      int `json:"lines_heard"`
	ModelLines int `json:"model_lines_heard"`
}

// Notes puts it in sentences.
func (w *Watching) Notes() (notes []string) {
	switch {
	case w == nil:
		return nil
	case w.SecondsLeft != nil:
		notes = append(notes, fmt.Sprintf("Saving for visits: %d h %d min of unbroken watching left.", *w.SecondsLeft/3600, *w.SecondsLeft/60%60))
	case w.Wanted > 0:
		notes = append(notes, "The caps pay for thinking around the clock.")
	}
	if w.Lines > 0 {
		notes = append(notes, fmt.Sprintf("Viewers heard a model in %d%% of %d lines.", 100*w.ModelLines/w.Lines, w.Lines))
	}
	return notes
}

// Cap is a limit on a rolling window, and the spend against it.
type Cap struct {
	Window string   `json:"window"`
	Limit  *Dollars `json:"cap_usd"` // nil is no cap
	Spent  Dollars  `json:"spent_usd"`
	// SetBy is "default", "file" or "operator", and Operator says which one.
	SetBy    string `json:"set_by"`
	Operator string `json:"operator,omitempty"`
	// Configured is the limit that would hold without an operator's change.
	Configured *Dollars `json:"configured_usd"`
}

// Words for a CapChange other than an amount.
const (
	CapNone = "none" // no cap, which only the month may have
	CapFile = "file" // whatever the configuration says
)

// CapChange sets one window's cap to an amount as typed, CapNone or CapFile.
type CapChange struct {
	Window, To string
}

// LimitText shows a limit that may be absent.
func LimitText(limit *Dollars) string {
	if limit == nil {
		return CapNone
	}
	return limit.String()
}

// Setter says who set the cap, and what an operator's change overrides.
func (c Cap) Setter() string {
	if c.Operator == "" {
		return c.SetBy
	}
	return fmt.Sprintf("operator %s (configured: %s)", c.Operator, LimitText(c.Configured))
}

// Breaker is the state of one of the governor's breakers.
type Breaker struct {
	Name    string       `json:"name"`
	State   BreakerState `json:"state"`
	Refused int          `json:"refused_calls"`
	Detail  string       `json:"detail,omitempty"`
}

// BreakerState says whether a breaker is refusing calls.
type BreakerState string

// The states of a breaker.
const (
	BreakerOK      BreakerState = "ok"
	BreakerTripped BreakerState = "tripped" // and will clear by itself
	BreakerBlocked BreakerState = "blocked" // until it is reset
)

// Route is an operator's choice of provider for some cues.
type Route struct {
	Cues     string `json:"cues"`
	Provider string `json:"provider"`
	Operator string `json:"operator"`
}

// MindHealth is how one person's recent turns have gone.
type MindHealth struct {
	Bot world.Key `json:"bot"`
	// Route is the provider of its talk, followed by any kinds that go elsewhere.
	Route       string    `json:"route"`
	LatencyMS   int64     `json:"latency_ms"`
	AtOnce      int       `json:"calls_at_once,omitempty"` // of a slow server
	Fallback    float64   `json:"fallback_share"`
	LastError   string    `json:"last_error,omitempty"`
	LastErrorAt time.Time `json:"last_error_at,omitzero"`
}

// Latency shows how long a call takes, or a dash if none was made.
func (m MindHealth) Latency() string {
	if m.LatencyMS == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2fs", float64(m.LatencyMS)/1000)
}

// Usage is what the calls of one rolling window used and cost.
type Usage struct {
	Window string `json:"window"`
	Share
	Bots      []Share `json:"bots"`
	Providers []Share `json:"providers"`
	Kinds     []Share `json:"kinds"`
	// Series divides the cost into equal steps, oldest first.
	Series      []Dollars `json:"series_usd"`
	StepSeconds int       `json:"step_seconds"`
	// PerDay and PerMonth project the recent rate, within the caps.
	PerDay   Dollars `json:"projected_day_usd"`
	PerMonth Dollars `json:"projected_month_usd"`
}

// Share is the usage of one person, provider or kind of cue.
type Share struct {
	Name   string  `json:"name,omitempty"`
	Calls  int     `json:"calls"`
	Input  int     `json:"input_tokens"`
	Cached int     `json:"cached_tokens"`
	Output int     `json:"output_tokens"`
	Cost   Dollars `json:"cost_usd"`
}

// AuditRow is one action, or a run of like refusals.
type AuditRow struct {
	First  time.Time `json:"first"`
	Last   time.Time `json:"last"`
	Count  int       `json:"count"`
	Actor  string    `json:"actor"`
	Action string    `json:"action"`
	Detail string    `json:"detail"`
}

// Audience is who is connected and who may not connect.
type Audience struct {
	Viewers []Viewer `json:"viewers"`
	Bans    []string `json:"bans"`
}

// Viewer is one visit in progress.
type Viewer struct {
	ID       uint64    `json:"id"`
	Address  string    `json:"address"` // "local" for the host
	Operator string    `json:"operator,omitempty"`
	Doing    string    `json:"doing"`
	Since    time.Time `json:"since"`
}
