package world

// trailKept is how far back a snapshot knows where bodies were.
const trailKept = 8 * TicksPerHour

// Footstep is a body as it was until it set out to do something else.
type Footstep struct {
	Who   Key
	Until Tick
	Body  *Body
}

// trailed returns a trail with the body that an event is about to replace.
func trailed(trail []Footstep, s *State, e *Event) []Footstep {
	if e.Kind != KindBody {
		return trail
	}
	p := s.Person(e.Who)
	if p == nil || p.Body.Doing == e.Body.Doing && (p.Body.Walk == e.Body.Walk || p.Body.Walk.Steps+e.Body.Walk.Steps == "") {
		return trail
	}
	for len(trail) > 0 && trail[0].Until < e.Tick-trailKept {
		trail = trail[1:]
	}
	return Appended(trail, Footstep{e.Who, e.Tick, new(p.Body)})
}

// BodyAt returns somebody's body as it was at a recent tick, and the tick until which it was so.
// Where the trail does not reach, as just after a seek, that is the oldest that is known.
func (s *Snapshot) BodyAt(p *Person, at Tick) (body *Body, until Tick) {
	body, until = &p.Body, s.Tick+TicksPerDay
	for i := len(s.Trail) - 1; i >= 0 && s.Trail[i].Until > at; i-- {
		if step := &s.Trail[i]; step.Who == p.Key {
			body, until = step.Body, step.Until
		}
	}
	return body, until
}
