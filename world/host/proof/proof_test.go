package proof_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"grokbox/minds/offline"
	"grokbox/minds/prompt"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/host/proof"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/tomlfile"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// live runs a pack on the offline mind, words every cue for a model too, and returns all that happened.
func live(p *pack.Pack, hours world.Tick) (all []world.Event) {
	mind, _ := offline.New(p)
	town, prompts, snap := rules.New(p, 1, rules.Settings{}), prompt.New(p), &world.Snapshot{State: &world.State{}}
	for town.Now() < world.Opening+hours*world.TicksPerHour {
		events, cues := town.Step()
		for _, cue := range cues {
			prompts.For(&cue)
			town.Answer(cue.ID, mind.Think(cue))
		}
		snap, all = snap.Next(town.Now(), events), append(all, events...)
	}
	tui.RumorTrees(snap, 80)
	return all
}

// try fails unless a pack is refused with a place for each problem, or else runs.
func try(t rapid.TB, hours world.Tick, files ...pack.File) {
	p, err := proof.Of(files...)
	if err == nil {
		live(p, hours)
		return
	}
	var problems tomlfile.Problems
	problems.Add(err)
	for _, err := range problems {
		if problem, ok := errors.AsType[tomlfile.Problem](err); !ok || problem.Where == "" || err.Error() != world.Clean(err.Error()) {
			t.Fatalf("this has no place, or is not safe to print: %q", err)
		}
	}
}

func FuzzPack(f *testing.F) {
	f.Add(towns.Starter("Harbor")[0].Text, "name;bio\nCy;Waits.", "", "")
	for _, own := range oddities["map"] {
		f.Add(own+"\n"+worldtest.TOML(2)+oddities["person"][1]+"\n"+oddities["stories"][1], "name,bio", "[greet]\nHello, {to}.", "= rock\nkkkkkkkk")
	}
	f.Fuzz(func(t *testing.T, toml, csv, lines, art string) {
		try(t, 4, pack.File{Name: pack.MainFile, Text: toml}, pack.File{Name: pack.PeopleFile, Text: csv},
			pack.File{Name: "lines/a.txt", Text: lines}, pack.File{Name: "art/a.txt", Text: art})
	})
}

func field(rows ...string) string {
	return "layout = '''\n" + strings.Join(rows, "\n") + strings.Repeat("\n........", 8-len(rows)) + "'''\n"
}

// oddities are parts of a pack that are allowed, or nearly, and that no default is like.
var oddities = map[string][]string{
	"map": {
		"", field("........"), field("bbbbbbbb", "DDDDDDDD", "TTTTTTT."),
		field("WBYZSNHq") + "places = [{ key = 'inn', indoors = true, rest = true }]",
		field(".#......", "##......") + "places = [{ key = 'inn', area = [7, 7, 7, 7], doing = 'sleep' }, { key = 'loop', stops = [[7, 7]] }]",
		field("........") + "places = [{ key = 'loop', stops = [[1, 1], [1, 1]] }, { key = 'inn', area = [0, 0, 7, 7], stands = [[0, 0]], doing = 'gather' }]",
		field(strings.Split(strings.Repeat("DDDDDDDD,", 7)+"bbbbbbbb", ",")...), "places = [{ key = 'square', doing = 'sleep' }]", "map = 'town'",
	},
	"top": {"", "language = 'French'", "memory_cap = 20\nopen = true", "script = { alone = true }", "meetings = ['inn']", "mishear = { '' = '', a = '' }", "population = { stage = 2 }", "circles = { a = { hour = 12, every = 1 } }\nromance = true"},
	"person": {
		"", "day = [{ hour = 0, doing = 'patrol' }]", "day = [{ hour = 23.99, doing = 'sleep' }]\nplans = []", "home = 'inn'\nwork = 'inn'", "work = 'loop'", "circles = ['a']\nfamily = { Ada = '' }\nage = 0",
		"day = [{ hour = 1, place = 'loop', doing = 'sleep' }, { hour = 1, doing = 'tend' }, { hour = 12, doing = 'tinker' }]",
		"traits = { pause = -9, eager = 9223372036854775807, leaning = { rumor = -9223372036854775808, duty = 9223372036854775807 } }",
		"bed = { x = 7, y = 7 }\narrives = { x = 7, y = 7 }", "plans = [{ ask = 0, from = 0, until = 24 }]\nreflects = 12", "key = 'all'\nmemories = ['', '{who}', '…']\ntrade = '{'",
	},
	"stories": {
		"", "[stories]\ncorn = { who = 'ada', place = 'inn' }\nbench = { who = 'ada', place = 'inn' }\nrules = { who = 'ada' }\nnames = {}\nkeepsakes = { who = 'ada' }",
		"[stories]\ndoors = { who = 'ada', place = 'loop' }", "[stories]\ncorn = { who = 'ada', place = 'inn' }\n[chores]\nharvest = { text = '{detail}' }",
		"[stories]\nbench = { who = 'ada', place = 'inn' }\n[chores]\nbench-wrong = { text = '.' }\nno-label = { text = '{detail}', details = [''] }",
	},
	"lore": {
		"", "[[themes]]\nwords = 'a'", "[[happenings]]\ntext = '{detail}'", "[[happenings]]\ntag = 'corn'\ntext = '.'\ndetails = ['']",
		"[sentences]\nsaw = '{place}'\nand = '}'", "[temperaments.'']\n[roles.'']", "[routines]\nearly = { day = [{ hour = 0 }] }",
	},
}

func TestOddPacksRunOrAreRefused(t *testing.T) {
	hours := world.Tick(1)
	if os.Getenv("GROKBOX_SOAK") != "" {
		hours = 60
	}
	rapid.Check(t, func(t *rapid.T) {
		odd := func(part string) string { return rapid.SampledFrom(oddities[part]).Draw(t, part) + "\n" }
		cast := worldtest.TOML(rapid.SampledFrom([]int{2, 2, 3, 5, world.MaxStage}).Draw(t, "people"))
		try(t, hours, pack.File{Name: pack.MainFile, Text: odd("top") + odd("map") + cast + odd("person") + odd("stories") + odd("lore")})
	})
}

func TestAMistakeInTheLinesOrArtIsFoundWithTheOthers(t *testing.T) {
	dir := t.TempDir()
	if err := towns.Write(dir, []pack.File{{Name: pack.MainFile, Text: worldtest.TOML(2) + "home = 'moon'"}, {Name: "lines/own.txt", Text: "# Ours.\n[no such moment]"}, {Name: "art/own.txt", Text: "= rock 0x0"}}); err != nil {
		t.Fatal(err)
	}
	_, err := proof.Open(dir)
	for _, where := range []string{"/town.toml:11: ", "/lines/own.txt:2: ", "/art/own.txt:1: "} {
		if err == nil || !strings.Contains(err.Error(), dir+where) {
			t.Errorf("%s is not in %v", where, err)
		}
	}
}

func TestEveryDefaultMapAndCopyIsSound(t *testing.T) {
	packs := [][]pack.File{towns.Starter("A \"B\"")}
	for _, name := range towns.Builtins() {
		packs = append(packs, towns.CopyOf(name, "Copy"))
	}
	for _, size := range []int{5, 12, world.MaxStage} {
		packs = append(packs, []pack.File{{Name: pack.MainFile, Text: worldtest.TOML(size)}})
	}
	for _, files := range packs {
		if p, err := proof.Of(files...); err != nil || len(p.Doubts) > 0 {
			t.Errorf("%.60q: %v %v", files[0].Text, err, p)
		}
	}
}

// The files that `new --language` writes are put into capitals, so any small letter is English that they missed.
func TestATranslationLeavesNoEnglish(t *testing.T) {
	files := towns.Speaking("SHOUTING", []pack.File{{Name: pack.MainFile, Text: worldtest.TOML(9)}})
	value, slot := regexp.MustCompile(`(?m)(^\w+|name|at|label|bio) = ("[^"]*"|'[^']*')`), regexp.MustCompile(`\{[A-Z]+\}`)
	for i := range files {
		files[i].Text = slot.ReplaceAllStringFunc(value.ReplaceAllStringFunc(files[i].Text, strings.ToUpper), strings.ToLower)
	}
	p, err := proof.Of(files...)
	if err != nil || len(p.Doubts) != 1 { // that it has no lines
		t.Fatal(p.Doubts, err)
	}
	shown := 0
	for _, e := range live(p, 24) {
		entry, _ := e.Entry()
		text := entry.Text
		if e.Memory != nil {
			text += e.Memory.Text
		}
		if e.Body != nil {
			text += e.Body.Intent
		}
		if shown += len(text); text != strings.ToUpper(text) {
			t.Errorf("in English: %s", text)
		}
	}
	if shown == 0 {
		t.Error("nothing was shown")
	}
}
