package world

// Fixture is something worth watching that people's routines bring about every day.
type Fixture struct {
	Hour Hour   `json:"hour"`
	Text string `json:"text"` // "a meal at the inn"
}

// Coming is what an audience can look forward to: a fixture, or else a promised meeting.
type Coming struct {
	Due     Tick
	Fixture string
	Meeting Promise
}

// Coming returns the first of what is due after a tick, if anything is.
func (s *State) Coming(now Tick) (next Coming, ok bool) {
	consider := func(c Coming) {
		if c.Due > now && (!ok || c.Due < next.Due) {
			next, ok = c, true
		}
	}
	for _, promise := range s.Promises {
		if promise.Outcome == Open {
			consider(Coming{Due: promise.Due, Meeting: promise})
		}
	}
	for _, fixture := range s.Setting.Timetable {
		consider(Coming{Due: fixture.Hour.Last(now) + TicksPerDay, Fixture: fixture.Text})
	}
	return next, ok
}
