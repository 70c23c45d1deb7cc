package experiment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"grokbox/minds"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/tomlfile"
)

// The ways of voicing a talk.
const (
	byLine  = "line"
	byScene = "scene"
)

// Told says which settings a command gives for itself. A run that goes on keeps its own for the rest.
type Told struct {
	Mind, Talk, Memories, Without, Record, NoCache bool
	// Model reports whether any setting says which model a provider runs.
	Model func(provider string) bool
}

// ParseFaculties reads the names of some, or "none".
func ParseFaculties(names []string) ([]world.Faculty, error) {
	given := world.Mapped(names, func(name string) world.Faculty { return world.Faculty(world.KeyOf(name)) })
	for _, faculty := range given {
		if !slices.Contains(world.Faculties, faculty) && (faculty != "none" || len(given) > 1) {
			return nil, wrong("without", "a mind has no part called %q: %s", faculty, tomlfile.Suggest(faculty, world.Faculties))
		}
	}
	return world.Only(world.Faculties, func(f world.Faculty) bool { return slices.Contains(given, f) }), nil
}

func latestSetup(ctx context.Context, view *store.View) (*store.Setup, error) {
	setups, err := view.UnstruckSetups(ctx)
	if len(setups) == 0 {
		return nil, err
	}
	return &setups[len(setups)-1], err
}

// settle returns the setup of a run that had an earlier one, or nil.
func (r *run) settle(earlier *store.Setup) (s store.Setup, err error) {
	s = r.Setup
	s.Routes = map[string]string{}
	for route, name := range r.Hiring.Routes {
		s.Routes[route.String()] = name
	}
	if earlier != nil {
		s.Chosen.Talk, s.Chosen.Memories = told(r.Told.Talk, s.Chosen.Talk, earlier.Chosen.Talk), told(r.Told.Memories, s.Chosen.Memories, earlier.Chosen.Memories)
		s.Record, s.NoCache = told(r.Told.Record, s.Record, earlier.Record), told(r.Told.NoCache, s.NoCache, earlier.NoCache)
		s.Without, s.Plants = told(r.Told.Without, s.Without, earlier.Without), earlier.Plants
	}
	resumed := earlier != nil && r.From == "" // a fork is a new run, which thinks as it is told to
	if resumed {
		if !r.grouped() {
			s.Seeds, s.Days = earlier.Seeds, earlier.Days
		}
		if err := r.keepRoutes(s.Routes, earlier.Routes); err != nil {
			return s, err
		}
	}
	if err := r.describe(&s); err != nil || !resumed {
		return s, err
	}
	for name, model := range s.Models {
		if was, used := earlier.Models[name]; used && was != model && !r.Told.Model(name) {
			return s, wrong("mind", "this run had %s from %s, and would now get %s: set providers.%[2]s.model, and any effort, to the one that you mean", was.Name, name, model.Name)
		}
	}
	return s, nil
}

func told[T any](isTold bool, given, kept T) T {
	if isTold {
		return given
	}
	return kept
}

// keepRoutes keeps those that are offline. One to a provider is neither followed unasked, which would
// spend, nor dropped unasked, which would spoil the run: it must be given again, or --mind must name another.
func (r *run) keepRoutes(given, earlier map[string]string) error {
	all := minds.Route{}.String()
	anew := r.Told.Mind && (given[all] == minds.Offline || given[all] != earlier[all])
	var missing []string
	for _, name := range slices.Sorted(maps.Keys(earlier)) {
		route, _ := minds.ParseRoute(name) // routesOf reports one that is damaged
		switch provider, gone := earlier[name], route.Who != world.Nobody && r.Pack.Population == nil && r.Pack.Character(route.Who) == nil; {
		case gone, given[name] != "" && (name != all || r.Told.Mind):
		case provider == minds.Offline:
			given[name] = provider
		case anew:
		case name == all:
			missing = append(missing, "--mind "+provider)
		case route == minds.Route{Kind: minds.Review}:
			missing = append(missing, "--reviewer "+provider)
		default:
			missing = append(missing, "--route "+name+"="+provider)
		}
	}
	if len(missing) > 0 {
		return wrong("mind", "this run is on a model, and only a provider that the command names is called: add %s to go on so, or --mind offline to go on without", strings.Join(missing, " "))
	}
	return nil
}

func routesOf(s store.Setup) (minds.Routes, error) {
	routes := minds.Routes{}
	for name, provider := range s.Routes {
		route, err := minds.ParseRoute(name)
		if err != nil {
			return nil, err
		}
		routes[route] = provider
	}
	return routes, nil
}

// describe fills in what follows from the pack and the providers.
func (r *run) describe(s *store.Setup) error {
	p := r.Pack
	if s.Pack = p.Name; p.Builtin == "" {
		digest := sha256.New()
		for _, file := range p.Files {
			fmt.Fprintf(digest, "%q %d\n%s", file.Name, len(file.Text), file.Text)
		}
		s.Digest = fmt.Sprintf("%.6x", digest.Sum(nil))
	}
	s.Talk, s.Memories = byLine, cmp.Or(s.Chosen.Memories, p.MemoryCap, world.DefaultStreamCap)
	if (rules.Settings{Scenes: s.Chosen.Talk == byScene, Lines: s.Chosen.Talk == byLine}).Scenic(p) {
		s.Talk = byScene
	}
	routes, err := routesOf(*s)
	s.Models = map[string]store.Model{}
	for _, name := range routes.Providers() {
		s.Models[name] = store.Model{Name: r.Hiring.Specs[name].Model, Effort: r.Hiring.Specs[name].Effort}
		s.MaxInputTokens, s.MaxOutputTokens = r.Hiring.Budget.MaxInputTokens, r.Hiring.Budget.MaxOutputTokens
	}
	return err
}
