// Package minds turns a cue into a checked turn, by way of a model or the offline mind.
//
// Every cue goes through one pipeline, [Minds.Think]: route, context, cache, budget, one
// call, checking, caching. Whatever fails on the way, the result is a turn. People share
// no state but the budget: all that a request holds comes from its own cue.
package minds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/offline"
	"grokbox/minds/prompt"
	"grokbox/minds/provider"
	"grokbox/world"
	"grokbox/world/pack"
)

// Config wires the minds up. With only a Pack, they are all offline.
type Config struct {
	Pack *pack.Pack
	// Providers are all that a route may name, now or later.
	Providers []*provider.Client
	// Routes are the configured ones. Those that operators have set over them come from the Governor.
	Routes Routes
	// Overrule makes the operators' routes so far yield to Routes, as if those had changed.
	Overrule bool
	// Governor is needed if there is any provider.
	Governor *budget.Governor
	// Cache may be nil, and then nothing is kept.
	Cache *cache.Cache
	// Directory, if set, lets an operator route anyone in it, and not only those whom the pack holds.
	Directory world.Directory
	// Log hears of a person's trouble when it begins or changes.
	Log *slog.Logger
	// Observe, if set, hears of every turn that Think returns. It must not block.
	Observe func(Thought)
}

// Thought is the record of one cue's way through the pipeline.
type Thought struct {
	Who      world.Key
	Kind     world.CueKind
	Provider string
	Source   world.Source
	Took     time.Duration
	Err      error // why the turn is a fallback
}

// Minds think for all of a town's people. It is safe for concurrent use.
type Minds struct {
	pack      *pack.Pack
	directory world.Directory
	offline   *offline.Mind
	prompts   *prompt.Town
	providers map[string]*provider.Client
	speeds    map[string]*speed
	governor  *budget.Governor
	cache     *cache.Cache
	log       *slog.Logger
	observe   func(Thought)

	configured Routes
	routing    atomic.Pointer[routing]
	switching  sync.Mutex // held from reading the ledger's routes to laying them
	overruled  map[budget.Route]bool

	open    context.Context // ends at Close
	close   context.CancelFunc
	overdue sync.WaitGroup

	mu       sync.Mutex
	records  map[world.Key]*record // for those who have lately been asked
	voice    world.Source          // the kind of mind that the latest talk was given to
	standIns int                   // fallbacks since a model last gave a turn
}

// New checks the routes and returns the minds. The caller still owns, and closes, all in config.
func New(config Config) (_ *Minds, err error) {
	if len(config.Providers) > 0 && config.Governor == nil {
		return nil, errors.New("no provider may be used without a governor")
	}
	m := &Minds{
		pack:       config.Pack,
		directory:  config.Directory,
		prompts:    prompt.New(config.Pack),
		records:    map[world.Key]*record{},
		providers:  map[string]*provider.Client{},
		speeds:     map[string]*speed{},
		voice:      world.FromModel,
		governor:   config.Governor,
		cache:      config.Cache,
		log:        cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		observe:    config.Observe,
		configured: config.Routes,
		overruled:  map[budget.Route]bool{},
	}
	m.open, m.close = context.WithCancel(context.Background())
	if m.offline, err = offline.New(config.Pack); err != nil {
		return nil, err
	}
	for _, client := range config.Providers {
		m.providers[client.Name], m.speeds[client.Name] = client, &speed{}
	}
	for route, name := range config.Routes {
		if err := m.checkProvider(route, name); err != nil && route.Kind != world.CueInterview { // no town asks for those
			return nil, err
		}
	}
	var chosen []budget.Route
	if m.governor != nil {
		if chosen, err = m.governor.Routes(); err != nil {
			return nil, err
		}
	}
	for _, c := range chosen {
		m.overruled[c] = config.Overrule
	}
	m.lay(chosen)
	return m, nil
}

// Close ends the calls that have outlived their cues. It comes before the governor's.
func (m *Minds) Close() error {
	m.close()
	m.overdue.Wait()
	return nil
}

// Think returns a usable turn for cue, at the latest when ctx ends.
func (m *Minds) Think(ctx context.Context, cue world.Cue) world.Turn {
	began := time.Now()
	if m.governor != nil && m.routing.Load().modelled {
		m.reload() // a command that found the town still starting has written to the ledger itself
	}
	turn, name, err := m.think(ctx, &cue, m.ask)
	m.note(Thought{m.account(cue.Who), cue.Kind, name, turn.Source, time.Since(began), err})
	return turn
}

// ThinkFree is Think without any call: the turn is one already paid for, or the offline mind's.
func (m *Minds) ThinkFree(cue world.Cue) world.Turn {
	turn, _, _ := m.think(context.Background(), &cue, m.askFree)
	return turn
}

// think routes a cue, and falls back if its model gives no turn.
func (m *Minds) think(ctx context.Context, cue *world.Cue, call caller) (_ world.Turn, route string, _ error) {
	routes := m.routing.Load()
	route, reviewer := routes.provider(cue.Who, cue.Kind), routes.provider(cue.Who, Review)
	if cue.Kind == world.CueConverse { // it is never shown in public, and is not for another service to read
		reviewer = Offline
	}
	if route == Offline {
		return m.offline.Think(*cue), route, nil
	}
	for _, name := range []string{route, reviewer} {
		if name != Offline && m.providers[name] == nil {
			return m.fallback(cue), route, fmt.Errorf("an operator's route names %s, which is no longer set up: change it with `route`", name)
		}
	}
	turn, err := m.turn(ctx, cue, m.providers[route], call)
	if err == nil && reviewer != Offline {
		err = m.review(ctx, cue, turn, m.providers[reviewer], call)
	}
	if refusal, refused := errors.AsType[*budget.Refusal](err); refused && refusal.Thrifty() {
		turn, err = m.spare(cue, refusal)
		if !refusal.MidTalk {
			m.voiced(cue, turn.Source)
		}
		return turn, route, err
	}
	if m.voiced(cue, world.FromModel); err != nil {
		return m.fallback(cue), route, err
	}
	return turn, route, nil
}

// spare answers a cue whose call was refused to save money. That is no fault, and so no fallback,
// unless a cap has run out.
func (m *Minds) spare(cue *world.Cue, refusal *budget.Refusal) (world.Turn, error) {
	switch {
	case refusal.MidTalk: // it ends early rather than change voices
		return world.Turn{Source: world.FromOffline}, nil
	case refusal.Reason == budget.CapReached, refusal.Reason == budget.Unwatched:
		return m.fallback(cue), refusal
	}
	turn := m.offline.Think(*cue)
	if refusal.Reason == budget.Paced && inward(cue.Kind) && cue.Kind != world.CueReflect { // somebody is listening to a model
		turn.Say = ""
	}
	return turn, nil
}

// Visitors stands, in the ledger and the metrics, for all who come and go, or each would have a row.
const Visitors world.Key = "(visitors)"

// account returns whom a person's calls are booked to.
func (m *Minds) account(who world.Key) world.Key {
	if m.pack.Population != nil && !slices.ContainsFunc(m.pack.People, func(c *pack.Character) bool { return c.Key == who }) {
		return Visitors
	}
	return who
}

func (m *Minds) fallback(cue *world.Cue) world.Turn {
	turn := m.offline.Think(*cue)
	turn.Source = world.FromFallback
	for i := range turn.Scene {
		turn.Scene[i].Turn.Source = world.FromFallback
	}
	return turn
}
