package picture

import (
	"slices"

	"grokbox/world"
)

// The director's pace, in ticks. A cut sends every cell again, and a calm picture has few.
const (
	leastTake = 50  // nothing cuts sooner than this after a cut
	talkPause = 20  // a talk keeps the camera for this long after a line
	lineTake  = 150 // and then, if nothing else happens, it stays for this long
	wideTake  = 60  // in a lull, the whole town
	idleTake  = 110 // and then one person at their work, by turns
	walkShown = 60  // a shot is framed to hold this much of a walk
	exitTicks = 14  // it takes to see that somebody is leaving
)

// errand is the steps from which a walk is going somewhere else.
const errand = 7

// reels are the hours at which the director starts afresh with the whole town, so that it need never
// look further back in the log. At most of them the light changes, which is as costly as a cut.
var reels = [...]world.Hour{5, 10, 17, 22}

// take is what the camera is on.
type take struct {
	on      world.Group
	wide    bool       // it shows the whole town, or as much as it can around them
	leaving bool       // they are walking out of the shot
	since   world.Tick // the cut
	framed  world.Tick // the moment that the shot is framed for
	busy    world.Tick // until when its talk goes on
	lull    world.Tick // when it runs out
}

// direct goes through the log from the start of the reel, and cuts as it would have at the time.
// So it needs no memory, and every viewer, relay and replay sees the same shot.
func direct(snap *world.Snapshot) take {
	start, end := reelOf(snap.Tick)
	now := take{wide: true, since: start, framed: start, lull: start}
	before := now
	first, _ := slices.BinarySearchFunc(snap.Log, start, func(e world.Entry, t world.Tick) int { return int(e.Tick - t) })
	for i := first; i < len(snap.Log); i++ {
		e := &snap.Log[i]
		if e.Who == world.Nobody || e.Kind != world.KindSay && e.Kind != world.KindReflect && e.Kind != world.KindStory {
			continue
		}
		over, talk := e.Tick+world.ReadingTime(e.Text), e.Kind == world.KindSay && e.To != world.Nobody
		if talk && !e.Opens && e.Tick < now.busy && now.on.Has(e.Who) && now.on.Has(e.To) {
			now.busy, now.lull = over+talkPause, over+lineTake
			continue
		}
		cut := max(e.Tick, now.at(snap, e.Tick).since+leastTake)
		ours := talk && (now.on.Has(e.Who) || now.on.Has(e.To))
		if e.Tick < now.busy && !ours || cut > over+talkPause || cut+leastTake > end {
			continue
		}
		if cut > snap.Tick {
			break
		}
		before, now = now, take{on: castOf(snap, e), since: cut, framed: cut, lull: over + lineTake}
		if talk {
			now.busy = over + talkPause
		}
	}
	// A cut away from those who left has to be held too.
	if left, ok := before.left(snap); ok && left < now.since && snap.Tick < left+leastTake {
		now.wide = true
	}
	shown := now.at(snap, min(snap.Tick, end-leastTake))
	if left, ok := shown.left(snap); ok {
		shown.leaving, shown.wide = true, shown.wide || snap.Tick >= left
	}
	return shown
}

func reelOf(now world.Tick) (start, end world.Tick) {
	start, end = now-world.TicksPerDay, now+world.TicksPerDay
	for _, hour := range reels {
		struck := hour.Last(now)
		start, end = max(start, struck), min(end, struck+world.TicksPerDay)
	}
	return start, end
}

// castOf is the speaker of a line, and then those who heard it.
func castOf(snap *world.Snapshot, e *world.Entry) world.Group {
	cast := world.Group{e.Who}
	if who := snap.Person(e.Who); who != nil && e.Kind == world.KindSay {
		line, _ := world.Find(who.Mind.Lines, func(line world.Line) bool { return line.Tick == e.Tick })
		return cast.With(e.To).With(line.Hearers...)
	}
	return cast
}

// at is the take itself or, once it has run out, the one that fills the lull.
func (t take) at(snap *world.Snapshot, now world.Tick) take {
	if now < t.lull {
		return t
	}
	const round = wideTake + idleTake
	t.since = now - (now-t.lull)%round
	if t.wide = now < t.since+wideTake; !t.wide {
		t.since += wideTake
		t.on, t.framed = world.Group{worthWatching(snap, t.since)}, t.since
	}
	return t
}

// worthWatching picks somebody by chance, and one who is up if anyone is. Others may come and go
// without changing the pick.
func worthWatching(snap *world.Snapshot, when world.Tick) (best world.Key) {
	const awake = 1 << 30
	most := -1
	for _, who := range snap.Stage {
		score := scatter(who.Number, int(when))
		if who.Body.Doing != world.Sleeping {
			score += awake
		}
		if score > most {
			best, most = who.Key, score
		}
	}
	return best
}

// left returns when the last of a take's people is out of its shot, if all are on their way.
func (t take) left(snap *world.Snapshot) (left world.Tick, ok bool) {
	left = t.since + leastTake*2/3
	for _, key := range t.on {
		who := snap.Person(key)
		if who == nil {
			continue
		}
		switch walk := &who.Body.Walk; {
		case len(walk.Steps) < errand || walk.Start <= t.framed && walk.Arrives() <= t.framed+walkShown:
			return 0, false
		case walk.Start > t.framed:
			left = max(left, walk.Start+exitTicks)
		default:
			left = max(left, t.framed+walkShown)
		}
	}
	return left, !t.wide
}

// Liveliest is whom the director is on, or was last. It is nil if the stage is empty.
func Liveliest(snap *world.Snapshot) *world.Person {
	return (&moment{Snapshot: snap, take: direct(snap)}).lead()
}
