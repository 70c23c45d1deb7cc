package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
	"grokbox/world/pack"
)

// The files by which the parts of a Generative Agents folder are known.
const (
	personaFile = "scratch.json"
	mazeFile    = "maze_meta_info.json"
)

// agentParts are the paths of such files. They may come from several folders.
type agentParts struct{ personas, mazes, whispers []string }

// findIn looks through a folder, which may be anything from one persona's to the whole repository.
func (a *agentParts) findIn(dir string) (found bool, err error) {
	const deepest, mostEntries = 8, 500_000
	entries := 0
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // what cannot be opened holds nothing for us
		}
		var list *[]string
		switch name := entry.Name(); {
		case entries > mostEntries:
			return fmt.Errorf("%s holds too much to look through: name the folder of the people themselves", dir)
		case entry.IsDir() && path != "." && (name[0] == '.' || name == "__MACOSX" || strings.Count(path, "/") >= deepest):
			return fs.SkipDir
		case name == personaFile:
			list = &a.personas
		case name == mazeFile:
			list = &a.mazes
		case strings.HasPrefix(name, "agent_history") && strings.HasSuffix(name, ".csv"):
			list = &a.whispers
		}
		if entries++; list != nil {
			*list, found = append(*list, filepath.Join(dir, path)), true
		}
		return nil
	})
	return found, err
}

// persona is what a scratch.json says of who somebody is. The rest of it tunes their own program.
type persona struct {
	Name      string      `json:"name"`
	Age       json.Number `json:"age"`
	Innate    string      `json:"innate"`
	Learned   string      `json:"learned"`
	Currently string      `json:"currently"`
	Lifestyle string      `json:"lifestyle"`
	Duties    string      `json:"daily_plan_req"`
	Lives     string      `json:"living_area"` // world:sector:arena

	*person `json:"-"`
	hints   []string // whispers, as they were written
}

func (t *town) readAgents() error {
	personas, err := t.readPersonas()
	if err != nil {
		return err
	}
	if err := t.readWhispers(personas); err != nil {
		return err
	}
	switch mazes := distinct(t.agents.mazes); {
	case len(mazes) > 1:
		return fmt.Errorf("there are %d mazes: name one of %s", len(mazes), strings.Join(world.Mapped(mazes, filepath.Dir), ", "))
	case len(mazes) == 1:
		if t.maze, err = readMaze(mazes[0]); err != nil {
			return err
		}
		if t.settle(personas); t.maze.unnamed > 0 {
			t.notef("Left out the marks on %d tiles, whose numbers have no name in special_blocks.", t.maze.unnamed)
		}
		t.notef("The maze is redrawn in our own tiles, with %d named places. Left out: its pictures, and the names of single rooms and objects.", len(t.maze.places))
	case len(personas) > 0:
		t.notef("No maze was given, so they have a default map. To keep their own, add the maze's folder as another --from.")
	}
	for _, a := range personas {
		a.day = a.habits(t.maze)
	}
	if len(personas) > 0 {
		t.notef("Days follow the hours and places that each persona's habits name. Left out: the date, where each stood, spatial memory and the tuning figures.")
	}
	return nil
}

// distinct drops a path that was found twice.
func distinct(paths []string) []string {
	seen := map[string]bool{}
	return world.Only(paths, func(path string) bool {
		path, _ = filepath.Abs(path)
		defer func() { seen[path] = true }()
		return !seen[path]
	})
}

func (t *town) readPersonas() (personas []*persona, err error) {
	runs := map[string]bool{}
	for _, path := range distinct(t.agents.personas) {
		if above := filepath.Join(path, "..", "..", ".."); filepath.Base(above) == "personas" {
			runs[filepath.Dir(above)] = true
		}
	}
	if len(runs) > 1 {
		return nil, fmt.Errorf("there are %d simulations: name one, and the maze as another --from\n%s", len(runs), strings.Join(slices.Sorted(maps.Keys(runs)), "\n"))
	}
	for _, path := range distinct(t.agents.personas) {
		a := &persona{person: &person{}}
		if err := readJSON(path, a); err != nil {
			return nil, err
		}
		if a.name, err = t.claim(plain(a.Name)); err != nil {
			return nil, failed(path, err)
		}
		if years, err := a.Age.Float64(); a.Age != "" && (err != nil || years < 0 || years > pack.MaxAge) {
			return nil, fmt.Errorf("%s: the age %s is not a number of years", path, a.Age)
		} else if a.Age != "" {
			a.age = max(int(math.Floor(years)), 1)
		}
		a.introduce()
		if err := a.readStream(filepath.Join(filepath.Dir(path), "associative_memory", "nodes.json")); err != nil {
			return nil, err
		}
		personas, t.people = append(personas, a), append(t.people, a.person)
	}
	return personas, nil
}

var tradePattern = lazily(`^[^.]*? is an? ([\pL' -]{3,40}?)(?: who| at | of | and | studying| in |[.,]|$)`)

func (a *persona) introduce() {
	learned, currently := sentences(stopped(plain(a.Learned))), sentences(stopped(plain(a.Currently)))
	a.describe(slices.Concat(learned, currently))
	if len(learned) > 0 { // what somebody is planning is for them to tell
		a.bio, _ = fill(learned, bioRoom)
	}
	a.voice = world.Clip(stopped(world.WithFirst(plain(a.Innate), unicode.ToUpper)), voiceRoom)
	if match := tradePattern().FindStringSubmatch(a.bio); match != nil {
		a.trade = match[1]
	}
	for _, sentence := range currently {
		a.remember([]string{ownWords(sentence, a.name)})
	}
}

// readStream takes the memories of a simulation that has run. A base one has none.
func (a *persona) readStream(path string) error {
	type node struct {
		Count       int    `json:"node_count"`
		Description string `json:"description"`
	}
	var nodes map[string]node
	if err := readJSON(path, &nodes); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, n := range slices.SortedFunc(maps.Values(nodes), func(a, b node) int { return cmp.Or(a.Count-b.Count, strings.Compare(a.Description, b.Description)) }) {
		if !strings.HasSuffix(n.Description, " is idle") {
			a.remember(sentences(stopped(plain(n.Description))))
		}
	}
	return nil
}

// readWhispers gives out the memories of the list that fits the personas best. The repository has one for each cast.
func (t *town) readWhispers(personas []*persona) error {
	byName := map[world.Key]*persona{}
	for _, a := range personas {
		byName[world.KeyOf(a.Name)] = a
	}
	var best []*pack.Row
	var chosen string
	bestFit := math.MinInt
	for _, path := range distinct(t.agents.whispers) {
		var rows []*pack.Row
		fit := 0
		if err := withTable(path, func(table *pack.CSV) error {
			for row, err := range table.Rows() {
				if err != nil {
					return err
				}
				if rows, fit = append(rows, row), fit-1; byName[world.KeyOf(row.Cells[pack.Name])] != nil {
					fit += 2
				}
			}
			return nil
		}); err != nil {
			return err
		}
		if fit > bestFit {
			best, chosen, bestFit = rows, path, fit
		}
	}
	if len(distinct(t.agents.whispers)) > 1 {
		t.notef("The starting memories are those of %s, which fits best.", chosen)
	} else if chosen == "" && len(personas) > 0 {
		t.notef("No agent_history_init CSV was given, so nobody starts with its memories. To have them, add it as another --from.")
	}
	for _, row := range best {
		a := byName[world.KeyOf(row.Cells[pack.Name])]
		if a == nil {
			t.notef("Left out the memories at %s, since there is no persona called %s.", row.At, row.Cells[pack.Name])
			continue
		}
		recent := a.memories
		a.memories = nil
		for whisper := range strings.FieldsFuncSeq(plain(row.Cells[pack.Memories]), func(r rune) bool { return r == ';' || r == '|' }) {
			a.hints = append(a.hints, whisper)
			a.remember(sentences(stopped(firstPerson(strings.TrimSpace(whisper)))))
		}
		a.memories = append(a.memories, recent...)
	}
	return nil
}

// settle gives each persona their home, a bed in their own room, and the housemates of their surname for a family.
func (t *town) settle(personas []*persona) {
	households := map[*place][]*persona{}
	for _, a := range personas {
		address := append(strings.Split(a.Lives, ":"), "", "")
		home := t.maze.placeCalled(address[1])
		if home == nil {
			t.notef("%s lives at %q, which is not on the maze, and so is given another home.", a.name, world.Clip(a.Lives, world.MaxWords))
			continue
		}
		a.home, a.bed, households[home] = home.key, t.maze.makeBed(home, address[2]), append(households[home], a)
	}
	for home, members := range households {
		surnames := slices.Compact(world.Mapped(members, surname))
		if home.lived = true; len(surnames) <= 2 {
			home.label = world.Clip(strings.Join(surnames, " & "), pack.MaxName)
		}
		for _, a := range members {
			for _, other := range members {
				if other != a && surname(other) == surname(a) && len(members) <= pack.MaxListed {
					a.family = append(a.family, fmt.Sprintf("%q = %q", other.name, a.kinship(other)))
				}
			}
		}
	}
	t.maze.furnish()
}

func surname(a *persona) string { return a.name[strings.LastIndexByte(a.name, ' ')+1:] }

// kinship returns what the whispers call a relative.
func (a *persona) kinship(other *persona) string {
	const kin = `your (wife|husband|son|daughter|mother|father|mom|dad|sister|brother)`
	name := regexp.QuoteMeta(other.name)
	if match := regexp.MustCompile(kin + `,? ` + name + `|` + name + ` is ` + kin).FindStringSubmatch(strings.Join(a.hints, ";")); match != nil {
		return match[1] + match[2]
	}
	return "relative"
}
