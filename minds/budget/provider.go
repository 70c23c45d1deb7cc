package budget

import "time"

const (
	// A provider is rested after four failures in a row. A reply that arrives
	// but cannot be used counts a third as much: small models give many.
	maxStrikes      = 12
	failureStrikes  = 3
	unusableStrikes = 1

	// The rest doubles with every failed probe.
	firstRest   = 15 * time.Second
	longestRest = 5 * time.Minute
)

// providerHealth is the provider-failure breaker of one provider: stop
// calling, probe with one call, recover.
type providerHealth struct {
	strikes int
	rest    time.Duration // 0 while the provider is healthy
	until   time.Duration
	asked   time.Duration // the end of a rest that the service asked for
	probe   *Call
	broke   bool // it last failed for want of credit
}

func (b *breakers) provider(name string) *providerHealth {
	if b.providers[name] == nil {
		b.providers[name] = new(providerHealth)
	}
	return b.providers[name]
}

func (p *providerHealth) resting(now time.Duration) bool {
	return now < p.asked || p.rest > 0 && (now < p.until || p.probe != nil)
}

func (p *providerHealth) admitted(call *Call) {
	if p.rest > 0 {
		p.probe = call
	}
}

func (p *providerHealth) refusal(name string, now time.Duration) *Refusal {
	if now < p.asked {
		return refuse(ProviderFailure, "%s has asked for a rest, and gets no call until that is over", name)
	}
	return refuse(ProviderFailure, "%s keeps failing, so it gets only a probe now and then until it answers", name)
}

func (g *Governor) judgeProvider(call *Call, outcome Outcome, withdrawn bool, now time.Duration) {
	name, result := call.request.Provider, outcome.Result
	p := g.breakers.provider(name)
	p.asked = max(p.asked, now+outcome.RetryAfter)
	probed := p.probe == call
	if probed {
		p.probe = nil
	}
	switch {
	case withdrawn:
		return
	case result == Answered:
		if p.rest > 0 {
			g.note(governorActor, "recover", name+" answers again")
		}
		*p = providerHealth{asked: p.asked} // this call may have gone out before that was asked
		return
	case result == NoCredit:
		p.strikes = maxStrikes
		g.tell(topic{NoticeCredit, name}, name+" has no credit left: add some to the account, and calls resume by themselves")
	case result == Unusable:
		p.strikes += unusableStrikes
	default:
		p.strikes += failureStrikes
	}
	p.broke = result == NoCredit

	switch {
	case probed:
		p.rest = min(2*p.rest, longestRest)
	case p.rest == 0 && p.strikes >= maxStrikes:
		p.rest = firstRest
		g.noteTrip(p.refusal(name, now), name)
	default:
		return
	}
	p.until = now + p.rest
}
