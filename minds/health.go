package minds

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/provider"
	"grokbox/world"
	"grokbox/world/pack"
)

// healthWindow is how many of a person's turns its health covers: about two town days.
const healthWindow = 32

// recordsKept is many stages full. Past it the records begin afresh, so a population cannot fill memory.
const recordsKept = 40 * world.MaxStage

// outage is the run of fallbacks from which the town counts as running on them. Fewer is a hiccup.
const outage = 3

// Source says what kind of mind the town is running on now.
func (m *Minds) Source() world.Source {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case !m.routing.Load().modelled:
		return world.FromOffline
	case m.standIns >= outage && m.voice == world.FromModel:
		return world.FromFallback
	}
	return m.voice
}

// voiced notes which kind of mind a cue was given to, if it is for a line that the audience hears.
func (m *Minds) voiced(cue *world.Cue, source world.Source) {
	if !inward(cue.Kind) && slices.Contains(townKinds, cue.Kind) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.voice = source
	}
}

// Health is how one person's mind has been doing lately.
type Health struct {
	Who world.Key
	// Route is the provider of its talk, followed by any kinds that go elsewhere.
	Route string
	// Latency is the median time of its recent model turns, or 0 if it has had none.
	Latency time.Duration
	// AtOnce is how many calls the provider of its talk has been found to serve at once, if that holds the town back.
	AtOnce int
	// FallbackShare is the part of its recent turns that were fallbacks, from 0 to 1.
	FallbackShare float64
	// LastError says why its latest fallback was one, and LastErrorAt when. It is safe to show.
	LastError   string
	LastErrorAt time.Time
	// Refused is true if LastError is a refusal by the governor, and no fault of the provider's.
	Refused bool
}

// record is what Health is made from.
type record struct {
	recent      []Thought
	lastError   error
	lastErrorAt time.Time
}

// Health returns the health of one person's mind.
func (m *Minds) Health(who world.Key) Health {
	m.mu.Lock()
	health := cmp.Or(m.records[who], &record{}).health()
	m.mu.Unlock()
	if tempo := m.Tempo(who, world.CueTalk); tempo.AtOnce > 0 && tempo.Lag > 0 {
		_, health.AtOnce, _ = m.speeds[tempo.Server].measured()
	}
	health.Who, health.Route = who, m.routing.Load().describe(who)
	return health
}

// Cast returns the health of each of the pack's cast, and of its visitors as one.
func (m *Minds) Cast() []Health {
	cast := world.Mapped(m.pack.Cast(), func(c *pack.Character) Health { return m.Health(c.Key) })
	if m.pack.Population != nil {
		cast = append(cast, m.Health(Visitors))
	}
	return cast
}

func (r *record) health() Health {
	health := Health{LastErrorAt: r.lastErrorAt}
	if r.lastError != nil {
		health.LastError = r.lastError.Error()
		_, health.Refused = errors.AsType[*budget.Refusal](r.lastError)
	}
	var times []time.Duration
	var fallbacks int
	for _, thought := range r.recent {
		switch thought.Source {
		case world.FromModel:
			times = append(times, thought.Took)
		case world.FromFallback:
			fallbacks++
		}
	}
	if slices.Sort(times); len(times) > 0 {
		health.Latency = times[len(times)/2]
	}
	health.FallbackShare = float64(fallbacks) / float64(max(len(r.recent), 1))
	return health
}

// note records a turn, and logs its trouble unless the person has had the same one lately.
func (m *Minds) note(thought Thought) {
	m.mu.Lock()
	if m.records[thought.Who] == nil {
		if len(m.records) >= recordsKept {
			clear(m.records)
		}
		m.records[thought.Who] = &record{}
	}
	news := m.records[thought.Who].add(thought)
	switch thought.Source {
	case world.FromModel:
		m.standIns = 0
	case world.FromFallback:
		m.standIns++
	}
	m.mu.Unlock()
	if news {
		m.log.Warn("a mind fell back", "bot", thought.Who, "cue", thought.Kind, "cause", thought.Err)
	}
	if m.observe != nil {
		m.observe(thought)
	}
}

func (r *record) add(thought Thought) (news bool) {
	if err := thought.Err; err != nil && !withdrawn(err) {
		// That a provider is being rested says less than the failure that led to it.
		if r.lastErrorAt = time.Now(); r.lastError == nil || !resting(err) {
			r.lastError = err
		}
		news = !slices.ContainsFunc(r.recent, func(t Thought) bool { return t.Err != nil && t.Err.Error() == err.Error() })
	}
	r.recent = append(r.recent[max(len(r.recent)-healthWindow+1, 0):], thought)
	return news
}

func resting(err error) bool {
	refusal, refused := errors.AsType[*budget.Refusal](err)
	return refused && refusal.Reason == budget.ProviderFailure
}

// withdrawn is true of a cue that the town took back, as it does when it stops.
func withdrawn(err error) bool {
	failure, failed := errors.AsType[*provider.Error](err)
	return failed && failure.Cause == provider.Cancelled || errors.Is(err, context.Canceled)
}
