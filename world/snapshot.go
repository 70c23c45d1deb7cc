package world

import "time"

// How much of the past a snapshot carries: a few days of log, a good deal of chronicle, and a real
// week of major events.
const (
	LogTail       = 300
	ChronicleTail = 60
	MajorTail     = 120
)

// Snapshot is the town at one tick, as an audience may see it. Nothing in it ever changes.
type Snapshot struct {
	Tick    Tick   `json:"tick"`
	Live    bool   `json:"live"` // the picture is current
	Viewers int    `json:"viewers"`
	Source  Source `json:"source"` // the kind of mind that the town is running on now
	// Epoch is when tick 0 was by the wall clock. A lab run's town has none.
	Epoch time.Time `json:"epoch,omitzero"`

	// Edition changes when the snapshot does not simply follow from the one before and Events:
	// after a strike, a restart or a seek. Whatever was derived from earlier ones is then stale.
	Edition int64 `json:"edition"`

	*State    `json:"state"` // the same pointer for as long as nothing happens
	Log       []Entry        `json:"log"`       // the newest entries, oldest first
	Chronicle []Entry        `json:"chronicle"` // the same for the chronicle
	Majors    []Entry        `json:"majors"`    // and for its major events
	Heaviest  []Entry        `json:"heaviest"`  // what a digest of all time is chosen from
	Events    []Event        `json:"-"`         // what happened since the snapshot before
	Trail     []Footstep     `json:"-"`         // where bodies have lately been, oldest first
}

// Next returns the snapshot at a later tick, given the events in between.
func (s *Snapshot) Next(now Tick, events []Event) *Snapshot {
	next := *s
	next.Tick, next.Events = now, events
	if len(events) == 0 {
		return &next
	}
	state := *s.State
	var logged []Entry
	for i := range events {
		next.Trail = trailed(next.Trail, &state, &events[i])
		state.Apply(&events[i])
		if entry, ok := events[i].Entry(); ok {
			logged = append(logged, entry)
		}
	}
	next.State = &state
	next.Log = extended(s.Log, logged, LogTail)
	next.Chronicle = extended(s.Chronicle, Only(logged, func(e Entry) bool { return e.Kind == KindStory }), ChronicleTail)
	if majors := Only(logged, func(e Entry) bool { return e.Weight >= Major }); majors != nil {
		next.Majors, next.Heaviest = extended(s.Majors, majors, MajorTail), heaviest(Appended(s.Heaviest, majors...), MostDigested)
	}
	return &next
}

// Tail returns the list that holds the newest answers to a query.
func (s *Snapshot) Tail(q LogQuery) []Entry {
	switch {
	case q.Chronicle && q.Major:
		return s.Majors
	case q.Chronicle:
		return s.Chronicle
	}
	return s.Log
}

// Answer returns as much of the answer to a query as the snapshot carries, and whether that is all of it.
func (s *Snapshot) Answer(q LogQuery) (entries []Entry, whole bool) {
	if q == DigestQuery(0) {
		return s.Heaviest, len(s.Heaviest) > 0
	}
	tail := s.Tail(q)
	entries = Only(tail, q.Matcher())
	whole = len(tail) > 0 && (tail[0].Beat == BeatOpened || tail[0].ID <= q.After || max(q.Day, q.FromDay) > tail[0].Day)
	switch {
	case q.Limit < 1:
		return nil, false
	case q.Heaviest:
		return heaviest(entries, q.Limit), whole
	case q.After != 0:
		return entries[:min(len(entries), q.Limit)], whole
	}
	return Newest(entries, q.Limit), whole || len(entries) >= q.Limit
}

// extended returns the last keep entries of both lists, and the old list itself if nothing is new.
func extended(old, added []Entry, keep int) []Entry {
	if len(added) == 0 {
		return old
	}
	return Newest(Appended(old, added...), keep)
}

// RealTime returns when a tick is by the wall clock. In a town with no epoch only differences mean anything.
func (s *Snapshot) RealTime(tick Tick) time.Time {
	return s.Epoch.Add(time.Duration(tick) * TickLength)
}
