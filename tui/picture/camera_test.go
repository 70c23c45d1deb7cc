package picture_test

import (
	"image"
	"testing"

	"grokbox/palettes"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/worldtest"
)

func TestWholeTakesTheLargestScaleThatTrimmingAllows(t *testing.T) {
	for _, c := range []struct {
		cols, rows int
		want       picture.Shot
	}{
		{44, 13, picture.Shot{Scale: 1, X: 2, Y: 1, Cols: 44, Rows: 13}},
		{80, 18, picture.Shot{Scale: 1, Cols: 48, Rows: 15}},
		{90, 28, picture.Shot{Scale: 2, X: 3, Y: 1, Cols: 90, Rows: 28}},
		{120, 30, picture.Shot{Scale: 2, Cols: 96, Rows: 30}},
		{160, 42, picture.Shot{Scale: 3, Y: 1, Cols: 144, Rows: 42}},
		{200, 54, picture.Shot{Scale: 4, Y: 3, Cols: 192, Rows: 54}},
		{1000, 1000, picture.Shot{Scale: 8, Cols: 384, Rows: 120}},
		{43, 30, picture.Shot{}},
		{80, 12, picture.Shot{}},
	} {
		if c.want.Scale != 0 {
			c.want.Town = size
		}
		if got, ok := picture.Whole(size, c.cols, c.rows); got != c.want || ok != (c.want.Scale != 0) {
			t.Errorf("Whole(%d, %d) = %+v, %v; want %+v", c.cols, c.rows, got, ok, c.want)
		}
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

func TestTheCameraKeepsItsBodyInViewAndCutsRatherThanPans(t *testing.T) {
	for _, frame := range []picture.Shot{picture.Frame(size, 8, 120, 30), picture.Frame(size, 8, 48, 16), picture.Frame(size, 4, 80, 18), picture.Frame(size, 2, 48, 14)} {
		for _, bot := range worldtest.Four {
			cuts, walked, last := 0, 0, frame
			for _, snap := range day() {
				shot := frame.On(snap, snap.Person(bot))
				if snap.Person(bot).Body.Walk.Moving(snap.Tick) {
					walked++
				}
				if shot != last {
					cuts++
				}
				if last = shot; snap.Tick%5 != 0 {
					continue
				}
				if body := placement(shot, scene{snap})[bot].Body; !body.In(image.Rect(0, 0, shot.Cols, shot.Rows)) {
					t.Fatalf("tick %d: %s is at %v, outside %+v", snap.Tick, bot, body, shot)
				}
			}
			if cuts == 0 || cuts > walked/4 {
				t.Errorf("%+v cut %d times in %d ticks of %s's walking", frame, cuts, walked, bot)
			}
		}
	}
}

func TestTheCameraHoldsStillThroughATalk(t *testing.T) {
	for _, place := range []world.Place{"square", "inn", "rows"} {
		snap, frame := at(12, place).Snapshot, picture.Frame(size, 8, 120, 32)
		for _, bot := range worldtest.Four {
			if got, want := frame.On(snap, snap.Person(bot)), frame.On(snap, snap.Person(worldtest.Spark)); got != want {
				t.Errorf("%s: %s gets %+v, but Spark gets %+v", place, bot, got, want)
			}
		}
	}
}

func TestLiveliest(t *testing.T) {
	talk := at(12, "square").say(worldtest.Bolt, "Report.", worldtest.Root)
	for name, c := range map[string]struct {
		scene scene
		want  world.Key
	}{
		"the reply":                 {talk.after(30).say(worldtest.Root, "Corn.", worldtest.Bolt), worldtest.Root},
		"a talk over a mutter":      {talk.after(30).say(worldtest.Glitch, "Hm."), worldtest.Bolt},
		"a mutter over an old talk": {talk.after(300).say(worldtest.Glitch, "Hm."), worldtest.Glitch},
		"the one who is awake":      {talk.after(900).sleep(worldtest.Spark).sleep(worldtest.Bolt).sleep(worldtest.Root), worldtest.Glitch},
	} {
		if got := picture.Liveliest(c.scene.Snapshot).Key; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAClickFindsTheBodyUnderIt(t *testing.T) {
	s := at(12, "square")
	for _, scale := range palettes.Scales {
		shot := picture.Frame(size, picture.Scale(scale), 100, 30).On(s.Snapshot, s.Person(worldtest.Spark))
		for _, bot := range worldtest.Four {
			body := placement(shot, s)[bot].Body
			if got, _ := shot.BodyAt(s.Snapshot, (body.Min.X+body.Max.X)/2, (body.Min.Y+body.Max.Y-1)/2); got != bot {
				t.Errorf("scale %d: a click on %s found %q", scale, bot, got)
			}
		}
		if got, ok := shot.BodyAt(s.Snapshot, 0, 0); ok {
			t.Errorf("scale %d: a click on the corner found %s", scale, got)
		}
	}
}
