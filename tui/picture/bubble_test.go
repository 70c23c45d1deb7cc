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

// checkClear fails if a bubble is off the screen, or over a body or another bubble.
func checkClear(t rapid.TB, shot picture.Shot, placed map[world.Key]*picture.Placed) {
	t.Helper()
	for i, p := range placed {
		if !p.Bubble.In(image.Rect(0, 0, shot.Cols, shot.Rows)) {
			t.Fatalf("%+v: a bubble at %v is off the screen", shot, p.Bubble)
		}
		for j, other := range placed {
			if p.Bubble.Overlaps(other.Body) || i != j && p.Bubble.Overlaps(other.Bubble) {
				t.Fatalf("%+v: a bubble at %v hides part of %+v", shot, p.Bubble, other)
			}
		}
	}
}

func wordsIn(g grid.Grid) string {
	return strings.Join(strings.Fields(strings.NewReplacer("▀", "", "▄", "", "█", "").Replace(g.String())), " ")
}

func TestEveryLineOfADayIsShownWholeAndHidesNobody(t *testing.T) {
	for _, scale := range palettes.Scales {
		room := map[int][2]int{1: {48, 15}, 2: {88, 26}, 3: {132, 39}, 4: {176, 52}, 8: {120, 30}}[scale]
		lines := 0
		for i := 0; i < len(day()); i += 7 {
			snap := day()[i]
			shot := picture.Frame(size, picture.Scale(scale), room[0], room[1]).On(snap, picture.Liveliest(snap))
			placed := picture.Placement(shot, snap)
			checkClear(t, shot, placed)
			bot := picture.Liveliest(snap).Key
			bubble, ok := snap.Person(bot).Mind.Bubble(snap.Tick)
			if !ok {
				continue
			}
			lines++
			got := wordsIn(paint(shot, meadow, scene{snap}).Sub(placed[bot].Bubble))
			if want := strings.ToUpper(bubble.Text); got != want {
				t.Errorf("scale %d at tick %d: %s's bubble reads %q, want %q", scale, snap.Tick, bot, got, want)
			}
		}
		if lines < 100 {
			t.Fatalf("the day has only %d moments with a bubble", lines)
		}
	}
}

func TestAnyCrowdSayingAnythingKeepsClear(t *testing.T) {
	words := rapid.SliceOfN(rapid.OneOf(rapid.StringMatching(`[a-z]{1,12}`), rapid.StringMatching(`[井戸ß]{1,50}`), rapid.String()), 0, 20)
	rapid.Check(t, func(t *rapid.T) {
		s := at(12, "square")
		for _, bot := range worldtest.Four {
			from := world.Point{X: rapid.IntRange(18, 28).Draw(t, "x"), Y: rapid.IntRange(3, 18).Draw(t, "y")}
			s.walk(bot, from, rapid.StringMatching(`[NSEW]{0,4}`).Draw(t, "steps"))
			s.say(bot, strings.Join(words.Draw(t, "words"), " "))
		}
		s = s.after(world.Tick(rapid.IntRange(0, 20).Draw(t, "ticks")))
		scale := picture.Scale(rapid.SampledFrom(palettes.Scales[:]).Draw(t, "scale"))
		shot := picture.Frame(size, scale, rapid.IntRange(0, 130).Draw(t, "cols"), rapid.IntRange(0, 40).Draw(t, "rows")).On(s.Snapshot, s.Person(worldtest.Root))
		checkClear(t, shot, picture.Placement(shot, s.Snapshot))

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
		for _, bot := range worldtest.Four {
			s, shot := at(12, "square").say(bot, "Is anybody there?"), whole(scale)
			g, placed := paint(shot, meadow, s), *placement(shot, s)[bot]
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
			if !slices.ContainsFunc(reached, func(p image.Point) bool { return p.In(placed.Body.Inset(-1)) }) {
				t.Errorf("scale %d: nothing joins %s's bubble at %v to the body at %v", scale, bot, placed.Bubble, placed.Body)
			}
		}
	}
}

func TestABubbleStaysPutWhenAnEarlierOneCloses(t *testing.T) {
	first := at(12, "square").say(worldtest.Spark, "I was going to say something about the well, but...")
	second := first.after(40).say(worldtest.Bolt, "The well is in order. I checked it twice this morning.")
	before, after := picture.Placement(whole(4), second.Snapshot), picture.Placement(whole(4), second.after(20).Snapshot)
	if before[worldtest.Spark].Bubble.Empty() || !after[worldtest.Spark].Bubble.Empty() {
		t.Fatal("Spark's bubble should be up, and then gone")
	}
	if from, to := before[worldtest.Bolt].Bubble, after[worldtest.Bolt].Bubble; from != to {
		t.Errorf("Bolt's bubble jumped from %v to %v", from, to)
	}
}

func TestTheCloseUpTakesOverTheLiveliestLine(t *testing.T) {
	const line = "The corn has been very quiet since the business with the kettle, and I do not blame it"
	s := at(12, "square").say(worldtest.Root, line[:world.MaxBubble], worldtest.Bolt)
	for _, size := range []image.Point{{32, 15}, {30, 12}, {48, 8}, {50, 12}, {24, 6}} {
		g := grid.New(size.X, size.Y)
		painter.CloseUp(g, meadow, s.Snapshot)
		if got := wordsIn(g); !strings.Contains(got, "ROOT") || !strings.Contains(got, strings.ToUpper(line[:world.MaxBubble-1])) {
			t.Errorf("a close-up of %v reads %q", size, got)
		}
	}
	shot := whole(1)
	shot.Hushed = true
	if !placement(shot, s)[worldtest.Root].Hushed {
		t.Error("the map repeats the line that the close-up shows")
	}
}

func placement(shot picture.Shot, s scene) map[world.Key]*picture.Placed {
	return picture.Placement(shot, s.Snapshot)
}

func TestABubbleIsNotPutBeyondSomebodyElse(t *testing.T) {
	s := at(22, "inn").put(worldtest.Root, "rows").say(worldtest.Glitch, "Somebody left an arrow on the cobbles. In chalk. We don't have chalk.")
	s = s.after(42).say(worldtest.Spark, "I'd go and stand on it, in case it's for me...").after(20)
	s.walk(worldtest.Glitch, world.Point{X: 21, Y: 6}, "").walk(worldtest.Bolt, world.Point{X: 25, Y: 6}, "")
	for _, scale := range palettes.Scales[:4] {
		placed := placement(whole(scale), s)
		if bubble := placed[worldtest.Spark].Bubble; bubble.Min.Y >= placed[worldtest.Glitch].Body.Max.Y {
			t.Errorf("scale %d: Spark's bubble at %v hangs under Glitch", scale, bubble)
		}
	}
}
