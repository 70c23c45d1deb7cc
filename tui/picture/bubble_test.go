package picture_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/worldtest"
)

// checkClear fails if a bubble is off the screen, or over another or the face of somebody who matters.
func checkClear(t rapid.TB, v view, placed map[world.Key]*picture.Placed) {
	t.Helper()
	for i, p := range placed {
		if !p.Bubble.In(image.Rectangle{Max: v.size}) {
			t.Fatalf("%+v: a bubble at %v is off the screen", v, p.Bubble)
		}
		for j, other := range placed {
			face := other.Body
			if face.Min.Y += face.Dy() / 3; other.Subject && p.Bubble.Overlaps(face) || i != j && p.Bubble.Overlaps(other.Bubble) {
				t.Fatalf("%+v: a bubble at %v hides part of %+v", v, p.Bubble, other)
			}
		}
	}
}

func TestEveryLineThatTheDirectorIsOnIsShownWholeAndHidesNoFace(t *testing.T) {
	for _, day := range [][]*world.Snapshot{days()[:world.TicksPerDay], crowdedDay(t)} {
		for _, v := range []view{directed(small), directed(medium), whole(3)} {
			lines, hushed := 0, 0
			for i := 0; i < len(day); i += 29 {
				s := scene{day[i]}
				placed := placement(v, s)
				checkClear(t, v, placed)
				for who, p := range placed {
					bubble, ok := s.Person(who).Mind.Bubble(s.Tick)
					if !ok || !p.Subject || p.Tag.Empty() {
						continue
					}
					if lines++; p.Hushed || p.Bubble.Empty() {
						hushed++
					} else if got, want := wordsIn(paint(v, meadow, s).Sub(p.Bubble)), strings.ToUpper(bubble.Text); got != want {
						t.Errorf("%v at tick %d: %s's bubble reads %q, want %q", v, s.Tick, who, got, want)
					}
				}
			}
			// A reply that opens before the last bubble has gone may have to wait for room.
			if lines < 25 || hushed > lines/12 {
				t.Errorf("%s at %v: of %d moments with a line, %d had no room for it", day[0].Setting.Name, v, lines, hushed)
			}
		}
	}
}

func wordsIn(g grid.Grid) string {
	return strings.Join(strings.Fields(strings.NewReplacer("▀", "", "▄", "", "█", "").Replace(g.String())), " ")
}

func TestAnyCrowdSayingAnythingKeepsClear(t *testing.T) {
	words := rapid.SliceOfN(rapid.OneOf(rapid.StringMatching(`[a-z]{1,12}`), rapid.StringMatching(`[井戸ß]{1,50}`), rapid.String()), 0, 20)
	rapid.Check(t, func(t *rapid.T) {
		s := at(12, "square")
		for _, who := range worldtest.Four {
			from := world.Point{X: rapid.IntRange(18, 28).Draw(t, "x"), Y: rapid.IntRange(3, 18).Draw(t, "y")}
			s.walk(who, from, rapid.StringMatching(`[NSEW]{0,4}`).Draw(t, "steps"))
			s.say(who, strings.Join(words.Draw(t, "words"), " "))
		}
		s = s.after(world.Tick(rapid.IntRange(0, 20).Draw(t, "ticks")))
		scale := picture.Scale(rapid.SampledFrom(palettes.Scales[:]).Draw(t, "scale"))
		shot := view{image.Pt(rapid.IntRange(0, 130).Draw(t, "cols"), rapid.IntRange(0, 40).Draw(t, "rows")), picture.Camera{Zoom: scale, Follow: worldtest.Root}}
		checkClear(t, shot, placement(shot, s))

		g := paint(shot, meadow, s)
		for y := range g.H {
			for x, cell := range g.Row(y) {
				wide := x > 0 && grid.Width(string(g.At(x-1, y).Rune)) == 2 && g.At(x-1, y).Rune != grid.Tail
				if wide != (cell.Rune == grid.Tail) || cell.Rune != grid.Tail && cell.Rune < ' ' {
					t.Fatalf("cell %d,%d is %q: a control code, or half of a wide character", x, y, cell.Rune)
				}
			}
		}
	})
}

func TestATailJoinsTheBubbleToItsSpeaker(t *testing.T) {
	paper := meadow.Colors(palettes.Day)[palettes.Face]
	for _, scale := range palettes.Scales {
		for _, who := range worldtest.Four {
			s, shot := at(12, "square").say(who, "Is anybody there?"), whole(scale)
			g, placed := paint(shot, meadow, s), *placement(shot, s)[who]
			// Spread from the bubble through cells that hold paper, or a name that the tail goes behind.
			reached := []image.Point{placed.Bubble.Min.Add(placed.Bubble.Max).Div(2)}
			for i := 0; i < len(reached); i++ {
				for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
					next := reached[i].Add(step)
					if cell := g.At(next.X, next.Y); (cell.Fg == paper || cell.Bg == paper || cell.Attr == grid.Bold) && !slices.Contains(reached, next) {
						reached = append(reached, next)
					}
				}
			}
			if !slices.ContainsFunc(reached, func(p image.Point) bool { return p.In(placed.Body.Inset(-2)) }) {
				t.Errorf("scale %d: nothing joins %s's bubble at %v to the body at %v", scale, who, placed.Bubble, placed.Body)
			}
		}
	}
}

func TestABubbleStaysPutWhenAnEarlierOneCloses(t *testing.T) {
	first := at(12, "square").say(worldtest.Spark, "I was going to say something about the well, but...")
	second := first.after(40).say(worldtest.Bolt, "The well is in order. I checked it twice this morning.")
	before, after := placement(whole(4), second), placement(whole(4), second.after(20))
	if before[worldtest.Spark].Bubble.Empty() || !after[worldtest.Spark].Bubble.Empty() {
		t.Fatal("Spark's bubble should be up, and then gone")
	}
	if from, to := before[worldtest.Bolt].Bubble, after[worldtest.Bolt].Bubble; from != to {
		t.Errorf("Bolt's bubble jumped from %v to %v", from, to)
	}
}

func TestASlowMindIsSeenThinkingUntilItSpeaks(t *testing.T) {
	s := at(12, "square")
	s.Person(worldtest.Root).Body.Thinking = s.Tick
	for later, want := range map[world.Tick]string{0: "•··", 17: "•••"} {
		if got := wordsIn(paint(whole(4), meadow, s.after(later)).Sub(placement(whole(4), s.after(later))[worldtest.Root].Bubble)); got != want {
			t.Errorf("after %d ticks the bubble reads %q", later, got)
		}
	}
	if said := s.after(30).say(worldtest.Root, "Beans.").after(60); !placement(whole(4), said)[worldtest.Root].Bubble.Empty() {
		t.Error("it is still thinking of a line that it has said")
	}
}
