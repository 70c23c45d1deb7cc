package world

// How much of the past a snapshot carries: a few days of log, and a good deal of chronicle.
const (
	LogTail       = 300
	ChronicleTail = 60
)

// Snapshot is the town at one tick, as an audience may see it. Nothing in it ever changes.
type Snapshot struct {
	Tick    Tick   `json:"tick"`
	Live    bool   `json:"live"` // the picture is current
	Viewers int    `json:"viewers"`
	Source  Source `json:"source"` // the kind of mind that the town is running on now

	// Edition changes when the snapshot does not simply follow from the one before and Events:
	// after a strike, a restart or a seek. Whatever was derived from earlier ones is then stale.
	Edition int64 `json:"edition"`

	*State    `json:"state"` // the same pointer for as long as nothing happens
	Log       []Entry        `json:"log"`       // the newest entries, oldest first
	Chronicle []Entry        `json:"chronicle"` // the same for the chronicle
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
	return &next
}

// extended returns the last keep entries of both lists, and the old list itself if nothing is new.
func extended(old, added []Entry, keep int) []Entry {
	if len(added) == 0 {
		return old
	}
	return Newest(Appended(old, added...), keep)
}
