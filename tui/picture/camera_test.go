package picture_test

import (
	"image"
	"slices"
	"testing"

	"grokbox/palettes"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/worldtest"
)

func TestFitGivesFewSizesAndEachHoldsEveryWall(t *testing.T) {
	s := at(12, "square").put(worldtest.Spark, "cabin").put(worldtest.Bolt, "cottage").put(worldtest.Root, "farmhouse").put(worldtest.Glitch, "lab")
	sizes := map[image.Point]bool{}
	for cols := 44; cols <= 240; cols++ {
		for rows := 13; rows <= 66; rows++ {
			size, scale := picture.Fit(original.Map, image.Pt(cols, rows))
			if size.X > cols || size.Y > rows || scale == 0 {
				t.Fatalf("%dx%d gets %v at scale %d", cols, rows, size, scale)
			}
			if sizes[size] {
				continue
			}
			sizes[size] = true
			f, _ := painter.Geometry(size, picture.Camera{Whole: true}, s.Snapshot)
			walls, seen := image.Rect(3, 2, 45, 28), image.Rect(f.At.X, 2*f.At.Y, f.At.X+size.X, 2*(f.At.Y+size.Y))
			if f.Scale != scale || !(image.Rectangle{walls.Min.Mul(int(scale)), walls.Max.Mul(int(scale))}).In(seen) {
				t.Errorf("%v at scale %d shows %v at scale %d", size, scale, seen, f.Scale)
			}
		}
	}
	if len(sizes) > 24 {
		t.Errorf("%d sizes", len(sizes))
	}
}

func TestZoomStepsThroughEveryScaleAndStops(t *testing.T) {
	scale := picture.MinScale.Out()
	for _, want := range []picture.Scale{2, 3, 4, 8, 8} {
		if scale = scale.In(); scale != want {
			t.Fatalf("zoomed in to %d, want %d", scale, want)
		}
	}
	if scale.Out() != 4 {
		t.Errorf("zoomed out to %d, want 4", scale.Out())
	}
}

// footage is the shots of some snapshots, and what they showed.
type footage struct {
	lengths             []int // of each shot, in ticks, shortest first
	ticks, whole, close int
	talk, talkSeen      int // ticks with a talk's line up, and with one of those in a close shot
	empty               int // ticks with nobody in view
}

// stride is the ticks from one look at a day to the next, which keeps the tests quick.
const stride = 5

func shoot(snaps []*world.Snapshot, v view) (f footage) {
	var last picture.Framing
	for _, snap := range world.Only(snaps, func(s *world.Snapshot) bool { return s.Tick%stride == 0 }) {
		now, placed := painter.Geometry(v.size, v.camera, snap)
		if now != last {
			f.lengths = append(f.lengths, 0)
		}
		f.lengths[len(f.lengths)-1] += stride
		last = now
		count := func(n *int, holds bool) {
			if holds {
				*n += stride
			}
		}
		talks := func(who *world.Person) bool {
			bubble, ok := who.Mind.Bubble(snap.Tick)
			return ok && len(bubble.Hearers) > 0
		}
		seen := func(who *world.Person) bool { return placed[who.Key] != nil && !placed[who.Key].Tag.Empty() }
		f.ticks += stride
		count(&f.whole, now.Whole)
		count(&f.close, now.Scale == picture.MaxScale)
		count(&f.talk, slices.ContainsFunc(snap.Stage, talks))
		count(&f.talkSeen, now.Scale >= 3 && slices.ContainsFunc(snap.Stage, func(who *world.Person) bool { return talks(who) && seen(who) }))
		count(&f.empty, !slices.ContainsFunc(snap.Stage, seen))
	}
	slices.Sort(f.lengths)
	return f
}

func TestTheDirectorIsCalmAndIsOnWhatMatters(t *testing.T) {
	for _, snaps := range [][]*world.Snapshot{days(), crowdedDay(t)} {
		for _, size := range []image.Point{small, medium} {
			f := shoot(snaps, directed(size))
			brief, _ := slices.BinarySearch(f.lengths, 25)
			t.Logf("%s at %v: %d shots, %d under 2.5 s, mean %.1f s; whole %d%%, closest %d%%, empty %d%%; %d%% of talk seen close", snaps[0].Setting.Name, size,
				len(f.lengths), brief, float64(f.ticks)/10/float64(len(f.lengths)), 100*f.whole/f.ticks, 100*f.close/f.ticks, 100*f.empty/f.ticks, 100*f.talkSeen/f.talk)
			if f.ticks/len(f.lengths) < 65 || brief > len(f.lengths)/8 || f.empty > f.ticks/30 || f.talkSeen < f.talk*3/5 || f.close < f.ticks*2/5 {
				t.Error("want long shots, few of them brief or empty, and most talk seen close")
			}
			if len(snaps[0].Stage) == len(worldtest.Four) && f.whole < f.ticks/30 {
				t.Error("the whole town is hardly ever shown")
			}
		}
	}
}

func TestAViewerWhoArrivesLateSeesTheSameShot(t *testing.T) {
	for i, snap := range days()[:world.TicksPerDay/4] {
		if watched, _ := painter.Geometry(small, picture.Camera{}, snap); i%97 == 0 {
			if fresh, _ := new(picture.Painter).Geometry(small, picture.Camera{}, snap); fresh != watched {
				t.Fatalf("tick %d: %+v, but %+v for one who has watched all along", snap.Tick, fresh, watched)
			}
		}
	}
}

func TestTheWholeTownIsNeverCutFromWhenPinnedOrLarge(t *testing.T) {
	for _, v := range []view{{small, picture.Camera{Whole: true}}, directed(image.Pt(144, 42))} {
		if f := shoot(days()[:world.TicksPerDay], v); len(f.lengths) != 1 || f.whole != f.ticks {
			t.Errorf("%v has %d shots", v, len(f.lengths))
		}
	}
}

func TestTheCameraKeepsWhomItFollowsInViewAndCutsRatherThanPans(t *testing.T) {
	for _, v := range []view{{image.Pt(120, 30), picture.Camera{Zoom: 8}}, {image.Pt(48, 16), picture.Camera{Zoom: 8}}, directed(small), {image.Pt(48, 14), picture.Camera{Zoom: 2}}} {
		v.camera.Follow = worldtest.Bolt
		cuts, walked, last := 0, 0, picture.Framing{}
		for _, snap := range days()[17*world.TicksPerHour:][:6*world.TicksPerHour] { // the round
			shot, placed := painter.Geometry(v.size, v.camera, snap)
			if snap.Person(worldtest.Bolt).Body.Walk.Moving(snap.Tick) {
				walked++
			}
			if shot != last {
				cuts++
			}
			if last = shot; placed[worldtest.Bolt] == nil || !placed[worldtest.Bolt].Body.In(image.Rectangle{Max: v.size}) {
				t.Fatalf("tick %d: Bolt is outside %+v", snap.Tick, v)
			}
		}
		if cuts < 2 || cuts > walked/4 {
			t.Errorf("%+v cut %d times in %d ticks of walking", v, cuts, walked)
		}
	}
}

func TestLiveliest(t *testing.T) {
	talk := at(12, "square").say(worldtest.Bolt, "Report, at some length, on all the doors.", worldtest.Root)
	for name, c := range map[string]struct {
		scene scene
		want  world.Key
	}{
		"a talk over a mutter":      {talk.after(30).say(worldtest.Glitch, "Hm.").after(25), worldtest.Bolt},
		"a mutter over an old talk": {talk.after(150).say(worldtest.Glitch, "Hm."), worldtest.Glitch},
		"the one who is awake":      {talk.after(600).sleep(worldtest.Spark).sleep(worldtest.Bolt).sleep(worldtest.Root), worldtest.Glitch},
	} {
		if got := picture.Liveliest(c.scene.after(20).Snapshot).Key; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAClickFindsTheBodyUnderIt(t *testing.T) {
	s := at(12, "square")
	for _, scale := range palettes.Scales[:4] {
		v := view{image.Pt(100, 30), picture.Camera{Zoom: picture.Scale(scale), Follow: worldtest.Spark}}
		for who, p := range placement(v, s) {
			if got, _ := painter.BodyAt(p.Body.Min.Add(p.Body.Max).Div(2), v.size, v.camera, s.Snapshot); got != who {
				t.Errorf("scale %d: a click on %s found %q", scale, who, got)
			}
		}
		if got, ok := painter.BodyAt(image.Point{}, v.size, v.camera, s.Snapshot); ok {
			t.Errorf("scale %d: a click on the corner found %s", scale, got)
		}
	}
}
