package picture

import (
	"image"
	"slices"

	"grokbox/world"
)

// The director's pace, in ticks. A cut sends every cell again, and a calm picture has few.
const (
	leastTake = 50  // no line cuts sooner than this after a cut
	calmTake  = 90  // and one said to nobody waits longer
	leastExit = 28  // nor does anyone's leaving cut sooner than this
	talkPause = 20  // a talk keeps the camera for this long after a line
	lineTake  = 130 // and then, if nothing else happens, it stays for this long
	idleTake  = 130 // in a lull, somebody at their work
	wideTake  = 55  // or the whole town
	wideEvery = 500 // but no oftener than this
	walkShown = 70  // a shot is framed to hold this much of a walk
)

// leash is how many tiles people may stray from where a shot found them, and still be in it.
var leash = image.Pt(4, 1)

// reels are the hours at which the director starts afresh, so that it need never look further back.
// At most of them the light changes, which is as costly as a cut.
var reels = [...]world.Hour{5, 11, 17, 22}

// take is what the camera is on.
type take struct {
	on    world.Group
	wide  bool       // it shows the whole town, or as much as it can around them
	talk  world.ID   // that it follows
	since world.Tick // the cut
	busy  world.Tick // until when its talk goes on
	lull  world.Tick // when it runs out
	left  world.Tick // when its people have gone, if that is sooner
}

// director goes through a reel of the log, and cuts as it would have at the time. So it needs no
// memory, and every viewer and relay sees the same shot.
type director struct {
	*world.Snapshot
	take
	end, lastWide world.Tick
}

func direct(snap *world.Snapshot) take {
	start, end := reelOf(snap.Tick)
	d := director{Snapshot: snap, end: end, lastWide: start}
	first, _ := slices.BinarySearchFunc(snap.Log, start, func(e world.Entry, t world.Tick) int { return int(e.Tick - t) })
	d.open(start, snap.Log[:first])
	for i := first; i < len(snap.Log); i++ {
		if !d.hear(&snap.Log[i]) {
			return d.take
		}
	}
	d.runTo(snap.Tick)
	return d.take
}

func reelOf(now world.Tick) (start, end world.Tick) {
	start, end = now-world.TicksPerDay, now+world.TicksPerDay
	for _, hour := range reels {
		struck := hour.Last(now)
		start, end = max(start, struck), min(end, struck+world.TicksPerDay)
	}
	return start, end
}

// open begins a reel with the talk that is under way, or else with the whole town.
func (d *director) open(start world.Tick, before []world.Entry) {
	d.cut(take{wide: true, since: start, lull: start + wideTake})
	for i := len(before) - 1; i >= 0 && before[i].Tick > start-lineTake; i-- {
		if e := &before[i]; inTalk(e) && overAt(e)+talkPause > start {
			d.cutTo(e, start)
			return
		}
	}
}

func inTalk(e *world.Entry) bool { return e.Kind == world.KindSay && e.To != world.Nobody }

func overAt(e *world.Entry) world.Tick { return e.Tick + world.ReadingTime(e.Text) }

// hear cuts to an entry if it matters more than the take. It reports false if that cut is yet to come.
func (d *director) hear(e *world.Entry) bool {
	if e.Kind != world.KindSay && e.Kind != world.KindReflect && e.Kind != world.KindStory || d.Person(e.Who) == nil {
		return true
	}
	d.runTo(e.Tick)
	ours := inTalk(e) && !d.wide && e.Talk == d.talk
	at := max(e.Tick, d.since+leastTake)
	if e.Kind == world.KindSay && !inTalk(e) && !d.wide {
		at = max(at, d.since+calmTake)
	}
	switch {
	case ours && d.on.Has(e.Who) || !inTalk(e) && !d.wide && len(d.on) == 1 && d.on[0] == e.Who && d.left == d.lull:
		d.extend(e)
	case e.Tick < d.busy && !ours, at > overAt(e)+talkPause, at+leastTake > d.end:
	case at > d.Tick:
		return false
	default:
		d.cutTo(e, at)
	}
	return true
}

func (d *director) cutTo(e *world.Entry, at world.Tick) {
	on := world.Group{e.Who}
	if who := d.Person(e.Who); who != nil && inTalk(e) {
		on = on.With(e.To)
		// Somebody may be silent all through, and is still part of it.
		line, _ := world.Find(who.Mind.Lines, func(line world.Line) bool { return line.Tick == e.Tick })
		on = on.With(line.Hearers...)
	}
	d.take = take{on: on, talk: e.Talk, since: at}
	d.extend(e)
}

func (d *director) extend(e *world.Entry) {
	if d.lull = overAt(e) + lineTake; inTalk(e) {
		d.busy = overAt(e) + talkPause
	}
	d.cut(d.take)
}

func (d *director) cut(to take) {
	if d.take = to; d.wide {
		d.left, d.lastWide = d.lull, d.since
		return
	}
	d.left = d.since + leastExit
	for _, key := range d.on {
		if who := d.Person(key); who != nil {
			d.left = max(d.left, d.leaves(who))
		}
	}
}

// leaves returns when somebody is out of the take's shot, or else when that runs out. A shot that is
// framed for a long walk ends with it, since a closer one will then do.
func (d *director) leaves(who *world.Person) world.Tick {
	body, until := d.BodyAt(who, d.since)
	way := tilesOf(&body.Walk, d.since, d.since+walkShown)
	if way.Dx() > leash.X || way.Dy() > leash.Y+1 {
		return min(d.since+walkShown, d.lull)
	}
	within := image.Rectangle{way.Min.Sub(leash), way.Max.Add(leash).Add(image.Pt(1, 1))}
	for t := d.since; t < d.lull; {
		if t >= until {
			body, until = d.BodyAt(who, t)
		}
		if !image.Point(body.Walk.Tile(t)).In(within) {
			return t
		}
		if body.Walk.Moving(t) {
			t++
		} else {
			t = until
		}
	}
	return d.lull
}

// tilesOf is the corners of the tiles that a walk passes between two ticks.
func tilesOf(walk *world.Walk, from, until world.Tick) image.Rectangle {
	at := image.Point(walk.Tile(from))
	way := image.Rectangle{at, at}
	for t := from; t < until && walk.Moving(t); t += 2 {
		way = including(way, image.Point(walk.Tile(t+2)))
	}
	return way
}

// runTo fills any lull before a tick with the whole town and with people at their work.
func (d *director) runTo(now world.Tick) {
	for d.left <= now && d.left+leastExit <= d.end {
		if at := d.left; at >= d.lastWide+wideEvery && at+wideEvery/2 < d.end {
			d.cut(take{on: d.on, wide: true, since: at, lull: at + wideTake})
		} else {
			d.cut(take{on: world.Group{d.worthWatching(at)}, since: at, lull: at + idleTake})
		}
	}
}

// worthWatching picks somebody by chance, and likelier one who is up, is not about to go anywhere
// and has not just been seen. Others may come and go without changing the pick.
func (d *director) worthWatching(when world.Tick) (best world.Key) {
	const chance, awake, settled, fresh = 100, 90, 70, 40
	most := -1
	for _, who := range d.Stage {
		body, _ := d.BodyAt(who, when)
		score := scatter(who.Number, int(when)) % chance
		if body.Doing != world.Sleeping {
			score += awake
		}
		if !body.Walk.Moving(when + talkPause) {
			score += settled
		}
		if !d.on.Has(who.Key) {
			score += fresh
		}
		if score > most {
			best, most = who.Key, score
		}
	}
	return best
}

// Liveliest is whom the director is on, or was last. It is nil if the stage is empty.
func Liveliest(snap *world.Snapshot) *world.Person {
	return (&moment{Snapshot: snap, take: direct(snap)}).lead()
}
