package lab

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grokbox/world"
	"grokbox/world/store"
)

// Setup is what a run ran with from one moment, and how that differs from before.
type Setup struct {
	store.Setup
	Changes []Change `json:"changes"`
}

// Fact is one part of a setup, in words.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Change is a fact, and what it was before.
type Change struct {
	Fact
	Was string `json:"was"`
}

func (c Change) String() string { return fmt.Sprintf("%s from %s to %s", c.Name, c.Was, c.Value) }

// Absent is the value of a fact that lists nothing.
const Absent = "none"

// Facts returns the same facts, in the same order, of any setup.
func Facts(s store.Setup) []Fact {
	var routes, models, ceilings []string
	for _, route := range slices.Sorted(maps.Keys(s.Routes)) {
		routes = append(routes, route+"="+s.Routes[route])
	}
	for _, name := range slices.Sorted(maps.Keys(s.Models)) {
		models = append(models, name+"="+strings.TrimSuffix(s.Models[name].Name+", effort "+s.Models[name].Effort, ", effort "))
	}
	if s.MaxInputTokens > 0 {
		ceilings = []string{fmt.Sprintf("%d in, %d out", s.MaxInputTokens, s.MaxOutputTokens)}
	}
	listed := func(items []string) string { return cmp.Or(strings.Join(items, "; "), Absent) }
	return []Fact{
		{"version", s.Version}, {"pack", strings.TrimSpace(s.Pack + " " + s.Digest)},
		{"routes", listed(routes)}, {"models", listed(models)}, {"token ceilings", listed(ceilings)},
		{"talk", s.Talk}, {"memories", strconv.Itoa(s.Memories)},
		{"without", listed(world.Mapped(s.Without, func(f world.Faculty) string { return string(f) }))},
		{"plants", listed(world.Mapped(s.Plants, Described))},
		{"record", strconv.FormatBool(s.Record)}, {"cache", strconv.FormatBool(!s.NoCache)},
	}
}

// Described puts a plant in words.
func Described(p world.Plant) string {
	what := "a rumor about " + string(p.Place)
	if p.Due != 0 {
		what = fmt.Sprintf("an invitation to %s for %s", p.Place, When(p.Due))
	}
	return fmt.Sprintf(`%s, from %s: "%s", %s`, p.Who, When(p.At), p.Words, what)
}

// When returns a tick as "day 2 17:00".
func When(tick world.Tick) string { return fmt.Sprintf("day %d %s", tick.Day(), tick.Clock()) }

// Changes returns what differs between two setups.
func Changes(before, after store.Setup) []Change {
	changes, old := []Change{}, Facts(before)
	for i, fact := range Facts(after) {
		if fact != old[i] {
			changes = append(changes, Change{fact, old[i].Value})
		}
	}
	return changes
}

// setupsUntil returns those that had begun by a tick.
func setupsUntil(stored []store.Setup, end world.Tick) []Setup {
	setups := []Setup{}
	for i, setup := range stored {
		if setup.From <= end {
			setups = append(setups, Setup{setup, Changes(stored[max(i-1, 0)], setup)})
		}
	}
	return setups
}

// Calls sums up a lab run's requests. Those that the cache answered used no tokens.
type Calls struct {
	Made        int `json:"made"`
	Cached      int `json:"cached"`
	Input       int `json:"input_tokens"`
	CachedInput int `json:"cached_input_tokens"` // those of them that the service had cached
	Output      int `json:"output_tokens"`
}

func (c *Calls) add(call store.Call) {
	if call.Outcome == "cached" {
		c.Cached++
		return
	}
	c.Made, c.Input, c.CachedInput, c.Output = c.Made+1, c.Input+call.Input, c.CachedInput+call.CachedInput, c.Output+call.Output
}
