package importer_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grokbox/world"
	"grokbox/world/host/proof"
	"grokbox/world/importer"
	"grokbox/world/pack"
)

// plan has a house and a cafe, whose walls are capitals, and a park. The house has a bed.
var plan = strings.Fields(`
	..................
	.HHHHHHH..CCCCCCC.
	.HbhhhhH..CcccccC.
	.HhhhhhH..CcccccC.
	.HhhhhhH..CcccccC.
	.HhhhhhH..CcccccC.
	.HHHhHHH..CCCcCCC.
	..................
	.....pppppp.......
	.....pppppp.......`)

func village(plan []string) tree {
	layer := func(numbers map[rune]int) string {
		return strings.Join(world.Mapped([]rune(strings.Join(plan, "")), func(r rune) string { return fmt.Sprint(numbers[r]) }), ", ")
	}
	const maze, people = "assets/quay/matrix/", "storage/base/personas/"
	return tree{
		maze + "maze_meta_info.json":                   fmt.Sprintf(`{"maze_width": %d, "maze_height": %d}`, len(plan[0]), len(plan)),
		maze + "maze/collision_maze.csv":               layer(map[rune]int{'H': 9, 'C': 9}),
		maze + "maze/sector_maze.csv":                  layer(map[rune]int{'H': 1, 'h': 1, 'b': 1, 'C': 2, 'c': 2, 'p': 3}),
		maze + "maze/arena_maze.csv":                   layer(map[rune]int{'h': 4, 'b': 4, 'c': 5, 'p': 6}),
		maze + "maze/game_object_maze.csv":             layer(map[rune]int{'b': 7}),
		maze + "special_blocks/sector_blocks.csv":      "1, quay, Orr family's house \r\n2, quay, The Gull Cafe\r\n3, quay, Tide Park",
		maze + "special_blocks/arena_blocks.csv":       "4, quay, Orr family's house, main room\n5, quay, The Gull Cafe, cafe\n6, quay, Tide Park, park",
		maze + "special_blocks/game_object_blocks.csv": "7, quay, <all>, bed",
		"assets/quay/agent_history_init_n1.csv":        "Name,Whisper\nAda Orr,You are alone",
		"assets/quay/agent_history_init_n2.csv":        "Name,Whisper\nAda Orr,\"You and your son, Cy Orr, get on; You've kept what he gave you\"\nCy Orr,You frequent Tide Park",
		people + "Ada Orr/bootstrap_memory/scratch.json": `{"name": "Ada Orr", "age": 44, "innate": "blunt, fair", "learned": "Ada Orr is a cafe owner who never sits.",
			"currently": "Ada Orr is planning her launch.", "lifestyle": "Ada goes to bed around midnight, awakes up around 6:30am.",
			"daily_plan_req": "Ada opens Gull Cafe at 8am and closes at 5 pm.", "living_area": "quay:Orr family's house:main room"}`,
		people + "Cy Orr/bootstrap_memory/scratch.json":                  `{"name": "Cy Orr", "age": "15", "living_area": "quay:Orr family's house:main room"}`,
		people + "Cy Orr/bootstrap_memory/associative_memory/nodes.json": `{"node_2": {"node_count": 2, "description": "bed is idle"}, "node_1": {"node_count": 1, "description": "the kettle is hot"}}`,
	}
}

func TestAGenerativeAgentsFolderBecomesATown(t *testing.T) {
	dir := village(plan).write(t)
	p, _ := imported(t, dir)
	ada, cy := p.Character("ada-orr"), p.Character("cy-orr")
	if want := []string{"My son, Cy Orr and I get on.", "I've kept what he gave me.", "I am planning my launch."}; !cmp.Equal(ada.Memories, want) {
		t.Error(cmp.Diff(want, ada.Memories))
	}
	if son, _ := ada.Tie(cy.Key); son.As != "son" || ada.Age != 44 || ada.Trade != "cafe owner" || ada.Temperament != "gruff" || cy.Age != 15 || !slices.Equal(cy.Memories, []string{"I frequent Tide Park.", "the kettle is hot."}) {
		t.Errorf("Ada is %+v, and Cy is %+v", ada.Profile, cy.Resident)
	}
	for _, c := range p.People {
		if c.Home != "orr-family-house" || p.Map.TileAt(c.Bed) != world.Bed || p.Map.RoomAt(c.Bed) != c.Home || ada.Bed == cy.Bed {
			t.Errorf("%s sleeps at %v in %s", c.Name, c.Bed, c.Home)
		}
	}
	for hour, want := range map[world.Hour]pack.Slot{
		1: {Hour: 0, Place: ada.Home, Doing: world.Sleeping}, 7: {Hour: 6.5, Place: ada.Home, Doing: world.Eating}, 16: {Hour: 8, Place: "gull-cafe", Doing: world.Working},
	} {
		if got := *ada.SlotAt(hour.Ticks()); got != want {
			t.Errorf("at %v Ada has %v", hour, got)
		}
	}
	if cafe := p.Map.Site("gull-cafe"); cafe.Doing != world.Eating || !cafe.Indoors || cy.SlotAt(world.Hour(12).Ticks()).Place != "tide-park" {
		t.Errorf("the cafe is %+v, and Cy's day is %v", cafe, cy.Day)
	}

	if parts, _ := imported(t, dir+"/assets/quay", dir+"/storage/base"); !slices.Equal(parts.Files, p.Files) {
		t.Error("its parts make another town")
	}
	if alone, notes := imported(t, dir+"/storage/base"); alone.Map.Has("gull-cafe") || !strings.Contains(notes, "No maze was given") {
		t.Error(notes)
	}
}

func TestAnyMazeIsRefusedOrLoads(t *testing.T) {
	mazes := 15
	if os.Getenv("GROKBOX_SOAK") != "" {
		mazes = 2000
	}
	dice := rand.New(rand.NewPCG(1, 2))
	for range mazes {
		scrawled := slices.Clone(plan)
		for range dice.IntN(30) {
			x, y := dice.IntN(len(plan[0])), dice.IntN(len(plan))
			scrawled[y] = scrawled[y][:x] + string(".HhbCcp"[dice.IntN(7)]) + scrawled[y][x+1:]
		}
		if files, _, err := importer.Import("Harbor", village(scrawled).write(t)); err == nil {
			if _, err := proof.Of(files...); err != nil {
				t.Fatalf("%v\n%s\n%.700s", err, strings.Join(scrawled, "\n"), files[1].Text)
			}
		}
	}
}
