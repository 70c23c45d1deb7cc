package rules

import (
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// Past best friend, two climb and fall together, and only here. Each step takes a talk, the warmth
// of both, and time on the step before.
var courtship = map[world.Rung]struct {
	warmth int
	after  world.Tick
	mark   string // the key of its landmark
	suited int    // the percent of pairs who can ever get so far
}{
	world.RomanticInterest: {mark: "courting", suited: 50},
	world.Partner:          {warmth: 640, after: 10 * world.TicksPerDay, mark: "partners", suited: 38},
	world.Spouse:           {warmth: 660, after: 30 * world.TicksPerDay, mark: "wed", suited: 26},
}

// eligible reports whether the pack lets two be more than friends: both are adults, and no kin.
func (t *Town) eligible(a, b *world.Profile) bool {
	tie, _ := a.Tie(b.Key)
	kinInCommon := slices.ContainsFunc(a.Ties, func(mine world.Tie) bool {
		theirs, _ := b.Tie(mine.With)
		return mine.Kind == world.Related && theirs.Kind == world.Related
	})
	wedElsewhere := slices.ContainsFunc(slices.Concat(a.Ties, b.Ties), func(tie world.Tie) bool {
		return tie.Kind == world.Wed && tie.With != a.Key && tie.With != b.Key
	})
	return t.pack.Romance && a.Adult() && b.Adult() && (tie.Kind == world.Wed || tie.Kind != world.Related && !kinInCommon && !wedElsewhere)
}

// mayCourt reports whether two may yet climb past best friend, or higher than they have: they are
// eligible, free, of an age, and suited.
func (t *Town) mayCourt(a, b *actor) bool {
	attached := func(p *actor) bool {
		return slices.ContainsFunc(p.Mind.Bonds, func(bond world.Bond) bool {
			return bond.Rung > world.BestFriend && bond.With != a.Key && bond.With != b.Key
		})
	}
	if !t.eligible(a.Profile, b.Profile) || attached(a) || attached(b) || min(a.Age, b.Age) < max(a.Age, b.Age)/2+7 {
		return false
	}
	return world.DiceFor(t.progress.Seed, uint64(world.Fingerprint(string(min(a.Key, b.Key)+" "+max(a.Key, b.Key))))).
		Percent(courtship[max(a.Mind.Bond(b.Key).Rung, world.BestFriend)+1].suited)
}

// reviewCouples ends each romance on stage in which either has cooled.
func (t *Town) reviewCouples() {
	for _, a := range t.stage {
		for _, bond := range a.Mind.Bonds {
			if b := t.actor(bond.With); bond.Rung > world.BestFriend && b != nil {
				t.part(a, b)
			}
		}
	}
}

func (t *Town) part(a, b *actor) {
	tie, _ := a.Tie(b.Key)
	if bond := a.Mind.Bond(b.Key); bond.Rung > world.BestFriend && bond.Warmth() < rungAt[world.Friend] && tie.Kind != world.Wed {
		t.step(a, b, world.BestFriend, t.words.Parted, "parted")
	}
}

// court may move two who have just talked a step up together, or apart.
func (t *Town) court(a, b *actor) {
	if !t.pack.Romance {
		return
	}
	t.part(a, b)
	t.part(b, a)
	rung := a.Mind.Bond(b.Key).Mutual(b.Mind.Bond(a.Key)).Rung
	warmth := min(a.Mind.Bond(b.Key).Warmth(), b.Mind.Bond(a.Key).Warmth())
	last, _ := world.Find(t.state.Landmarks, (&world.Landmark{Pair: world.Group{a.Key, b.Key}, Key: courtship[rung].mark}).Same)
	next, higher := courtship[rung+1]
	switch w := t.words; {
	case !higher || !t.mayCourt(a, b):
	case warmth >= next.warmth && t.now-last.Tick >= next.after:
		t.step(a, b, rung+1, [...]pack.Sentence{w.Courting, w.Partners, w.Marry}[rung-world.BestFriend], next.mark)
	}
}

func (t *Town) step(a, b *actor, to world.Rung, sentence pack.Sentence, mark string) {
	pair := t.together(a, b)
	text := sentence.Fill(slots{Who: t.names(pair)})
	for _, p := range []*actor{a, b} {
		bond := p.Mind.Bond(pair.Besides(p.Key))
		bond.Rung = to
		t.emit(world.Event{Kind: world.KindBonds, Who: p.Key, Bonds: []world.Bond{ranked(bond)}})
		t.remember(p, world.Memory{Tag: world.TagCourtship, Importance: 9, About: bond.With, Circle: pair, Text: text})
	}
	t.emit(world.Event{Kind: world.KindLandmark, Landmark: &world.Landmark{Pair: pair, Key: mark, Tick: t.now, Text: text}})
	t.chronicle(world.Event{Beat: world.BeatCourtship, Who: a.Key, To: b.Key, Count: int(to), Text: text})
}

// vetted returns bonds without any romance that an edit to the pack has ruled out, or that the
// other no longer shares.
func (t *Town) vetted(p *world.Profile, bonds []world.Bond) []world.Bond {
	return world.Mapped(bonds, func(bond world.Bond) world.Bond {
		if bond.Rung <= world.BestFriend {
			return bond
		}
		other, theirs := t.characterOf(bond.With), t.actor(bond.With)
		tie, _ := p.Tie(bond.With)
		shares := tie.Kind == world.Wed
		if theirs != nil {
			shares = shares || theirs.Mind.Bond(p.Key).Rung == bond.Rung
		} else if d := t.offstage.Dormant(bond.With); d != nil {
			shares = shares || d.Mind.Bond(p.Key).Rung == bond.Rung
		}
		if other == nil || !shares || !t.eligible(p, other.Profile) {
			bond.Rung = world.BestFriend
		}
		return ranked(bond)
	})
}
