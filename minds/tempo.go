package minds

import (
	"cmp"
	"time"

	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/world"
)

const (
	// brisk is a lag that no watcher notices, and that the town need not be fitted to.
	brisk = time.Second
	// A paid call may take so many times the usual. A longer reply, or the first, may take longer still:
	// nobody stands waiting for a reflection, and it may be routed to a model that reasons.
	paidLags, patience = 4, 3
	// A town waits for a free call so many times the usual, which leaves room for a queue, or so long for the first.
	freeLags, firstWait = 6, 45 * time.Second
	// leeway is for all that a cue goes through beside its call.
	leeway = 2 * time.Second
)

// waitedOut reports whether a provider's calls are left to run, since hanging up would save nothing.
func waitedOut(client *provider.Client) bool {
	return client.Tier == money.Free && client.Deadline == 0
}

// deadline returns how long a call may take before it is ended.
func (m *Minds) deadline(client *provider.Client, kind world.CueKind) time.Duration {
	if waitedOut(client) {
		return provider.LoadTime
	}
	lag, _, _ := m.speeds[client.Name].measured()
	deadline := cmp.Or(client.Deadline, max(provider.DefaultDeadline, paidLags*lag))
	switch {
	case kind == world.CueReflect, kind == world.CueScene, kind == world.CueConverse, kind == world.CueInterview, lag == 0 && client.Deadline == 0:
		return patience * deadline
	}
	return deadline
}

// Tempo says how quickly a person's cues of one kind are answered, for the town to fit itself to.
func (m *Minds) Tempo(who world.Key, kind world.CueKind) (tempo world.Tempo) {
	routes := m.routing.Load()
	if !routes.modelled || !m.Modelled(who, kind) {
		return tempo
	}
	failing := m.Source() == world.FromFallback // and the offline mind is quick
	for _, name := range []string{routes.provider(who, Review), routes.provider(who, kind)} {
		client := m.providers[name]
		if client == nil {
			continue
		}
		lag, atOnce, trial := m.speeds[name].measured()
		wait := m.deadline(client, kind)
		if waitedOut(client) {
			wait = cmp.Or(min(freeLags*lag, wait), firstWait)
		}
		if tempo.Patience += world.Tick((wait + leeway) / world.TickLength); failing || 0 < lag && lag < brisk {
			continue
		}
		tempo.Lag += world.Tick(lag / world.TickLength)
		if client.Tier == money.Free { // a service that charges has room for any town
			if tempo.Server, tempo.AtOnce = name, atOnce; trial {
				tempo.AtOnce++
			}
		}
	}
	return tempo
}
