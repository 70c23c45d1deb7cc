package world

import (
	"cmp"
	"slices"
)

const (
	// MostDigested is the longest digest, and how many of the heaviest events one is chosen from.
	MostDigested = 40
	// leastDigested is how far a quiet time's digest is filled out with what is not major.
	leastDigested = 3
	// An entry loses some weight for each other of its kind in the same time, and more for each that is told.
	commonCost, toldCost Weight = 1, 12
)

// DigestQuery asks for what a digest of the time since a tick is chosen from.
func DigestQuery(since Tick) LogQuery {
	q := LogQuery{Chronicle: true, Major: true, Heaviest: true, Limit: MostDigested}
	if since > Opening {
		q.FromDay = since.Day()
	}
	return q
}

// Digest returns at most n things that have mattered since a tick, the rarest and weightiest first,
// given the answer to [DigestQuery].
func (s *Snapshot) Digest(since Tick, majors []Entry, n int) (told []Entry) {
	left := Only(slices.Concat(majors, Only(s.Chronicle, func(e Entry) bool { return e.Weight < Major })),
		func(e Entry) bool { return e.Tick >= since && e.Text != Struck })
	kind := func(e Entry) string { return cmp.Or(string(e.Turned), string(e.Beat)) }
	costs := map[string]Weight{}
	for _, e := range left {
		if e.Weight >= Major {
			costs[kind(e)] += commonCost
		}
	}
	worth := func(e Entry) Weight {
		if e.Beat == BeatOpened { // which is no news to anyone
			return Major / 2
		}
		return e.Weight - costs[kind(e)]
	}
	for len(told) < n && len(left) > 0 {
		best := slices.MaxFunc(left, func(a, b Entry) int { return cmp.Or(cmp.Compare(worth(a), worth(b)), cmp.Compare(a.ID, b.ID)) })
		told, costs[kind(best)] = append(told, best), costs[kind(best)]+toldCost
		left = slices.DeleteFunc(left, func(e Entry) bool { return e.Text == best.Text || e.Weight < Major && len(told) >= leastDigested })
	}
	return told
}

// heaviest keeps so many entries, as [LogQuery.Heaviest] does.
func heaviest(entries []Entry, keep int) []Entry {
	kept := Newest(slices.SortedStableFunc(slices.Values(entries), func(a, b Entry) int { return cmp.Compare(a.Weight, b.Weight) }), keep)
	slices.SortFunc(kept, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
	return kept
}
