package budget

import "time"

// The nine breakers. Each catches a fault that would otherwise spend money
// within the caps and buy nothing.
const (
	DuplicateInference Reason = "duplicate-inference"
	CueRecursion       Reason = "same-cue-recursion"
	CueExplosion       Reason = "cue-explosion"
	ExcessiveRetries   Reason = "excessive-retries"
	ProviderFailure    Reason = "provider-failure"
	SpeakerFanOut      Reason = "speaker-fan-out"
	CacheThrash        Reason = "cache-thrash"
	ContextExplosion   Reason = "context-explosion"  // blocks until reset
	PremiumEscalation  Reason = "premium-escalation" // blocks until reset
)

var breakerNames = []Reason{
	DuplicateInference, CueRecursion, CueExplosion, ExcessiveRetries, ProviderFailure,
	SpeakerFanOut, CacheThrash, ContextExplosion, PremiumEscalation,
}

const (
	// remembered is how many cues and keys are kept: hours of a busy town.
	remembered = 4096
	// duplicateSpan is how long an answer is too fresh for any cache to have dropped it.
	duplicateSpan = time.Minute
	// maxDepth allows a review of a line, and no review of that review.
	maxDepth = 1
	// maxCuesPerMinute is several times what four bots ask at a busy noon.
	maxCuesPerMinute = 240
	// maxRetry is how often one failed reflection may be asked again.
	maxRetry = 2
	// maxRetriesPerDay lets all four use their retries in one town day.
	maxRetriesPerDay = 4 * maxRetry
	// maxSpeakers is the town's own rule for a talk.
	maxSpeakers = 3
	// maxCacheMisses is more lost entries than chance explains in a town day.
	maxCacheMisses = 5
	// maxOffences is how many requests over a ceiling or the gate make a pattern.
	maxOffences = 3
	// townDay is the span over which patterns are looked for.
	townDay = 6 * time.Minute
)

// breakers holds what the breakers have seen since the start.
type breakers struct {
	cues      *recent[int] // the depth of each cue that had its call
	keys      *recent[keyState]
	providers map[string]*providerHealth
	tripped   map[Reason]trip // the latest trip of each

	asked, retried, missed, oversized, escalated tally
}

type keyState struct {
	inFlight, cached bool
	cachedAt         time.Duration
}

type trip struct {
	at     time.Duration
	detail string
}

func newBreakers() *breakers {
	return &breakers{
		cues:      newRecent[int](remembered),
		keys:      newRecent[keyState](remembered),
		providers: map[string]*providerHealth{},
		tripped:   map[Reason]trip{},
		asked:     tally{limit: maxCuesPerMinute + 1, span: time.Minute},
		retried:   tally{limit: maxRetriesPerDay + 1, span: townDay},
		missed:    tally{limit: maxCacheMisses, span: townDay},
		oversized: tally{limit: maxOffences, span: townDay},
		escalated: tally{limit: maxOffences, span: townDay},
	}
}

// check applies the seven breakers that clear by themselves. A hurried run
// packs many town days into a minute, so rates mean nothing there, and a rest
// would cost it days: it waits for a failing provider instead.
func (b *breakers) check(req Request, now time.Duration, hurried bool) *Refusal {
	refusal := b.firstToTrip(req, now, hurried)
	if refusal != nil {
		b.tripped[refusal.Reason] = trip{now, refusal.Detail}
	}
	return refusal
}

func (b *breakers) firstToTrip(req Request, now time.Duration, hurried bool) *Refusal {
	key, _ := b.keys.get(req.Key)
	switch {
	case key.inFlight || key.cached && now-key.cachedAt < duplicateSpan:
		return refuse(DuplicateInference, "a request was the same as one in flight or just answered")
	case b.depth(req) > maxDepth:
		return refuse(CueRecursion, "a cue led back to itself, or to a chain of further cues")
	case !hurried && b.asked.add(now):
		return refuse(CueExplosion, "the town asked for more than %d calls in a minute", maxCuesPerMinute)
	case req.Retry > maxRetry || req.Retry > 0 && !hurried && b.retried.add(now):
		return refuse(ExcessiveRetries, "failed cues were asked again too often")
	case !hurried && b.provider(req.Provider).resting(now):
		return b.provider(req.Provider).refusal(req.Provider, now)
	case req.Speakers > maxSpeakers:
		return refuse(SpeakerFanOut, "a talk had more than %d speakers", maxSpeakers)
	case key.cached && b.missed.add(now):
		return refuse(CacheThrash, "the reply cache keeps losing answers: check that cache.db can be written")
	}
	return nil
}

// depth counts the cues between a request and the town.
func (b *breakers) depth(req Request) int {
	switch req.Parent {
	case "":
		return 0
	case req.Cue:
		return maxDepth + 1
	}
	parent, _ := b.cues.get(req.Parent)
	return parent + 1
}

func (b *breakers) admitted(call *Call) {
	req := call.request
	b.cues.put(req.Cue, b.depth(req))
	b.keys.put(req.Key, keyState{inFlight: true})
	b.provider(req.Provider).admitted(call)
}

// judge feeds the end of a call to the breakers. A call that we withdrew says
// nothing about its provider.
func (g *Governor) judge(call *Call, outcome Outcome, withdrawn bool) {
	req, now := call.request, g.now()
	g.breakers.keys.put(req.Key, keyState{cached: outcome.Result == Answered, cachedAt: now})
	g.judgeProvider(call, outcome, withdrawn, now)
	g.judgeBill(call, outcome)
}

func (g *Governor) tellBreaker(refusal *Refusal, provider string) {
	about := topic{NoticeBreaker, string(refusal.Reason)}
	if refusal.Reason == ProviderFailure {
		about.subject += " " + provider
		if g.breakers.provider(provider).broke {
			return // the operator has had the more useful notice about credit
		}
	}
	g.tell(about, string(refusal.Reason)+": "+refusal.Detail)
}
