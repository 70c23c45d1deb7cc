package text_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
)

func TestFlowKeepsEveryWordWithinTheWidth(t *testing.T) {
	word := rapid.SampledFrom([]string{"a", "corn", "x", "👩\u200d🌾", "half-believed", "井戸端会議", "cafe\u0301", "प्रिया", "unpronounceablylongnameforaplace"})
	rapid.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOfN(word, 1, 20).Draw(t, "words"), " ")
		page, indent := text.Page{Width: rapid.IntRange(30, 60).Draw(t, "width")}, rapid.IntRange(0, 8).Draw(t, "indent")
		lead := strings.Repeat("#", indent+rapid.IntRange(0, 20).Draw(t, "head"))
		page.Flow(text.Line{text.Dim(lead)}, text.Line{text.Dim(text.Spaces(indent))}, text.Plain(body))
		for _, line := range page.Lines {
			if grid.Width(line.String()) > page.Width {
				t.Fatalf("too wide:\n%s", &page)
			}
		}
		squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if squeeze(page.String()) != squeeze(text.Line{text.Plain(lead + body)}.String()) {
			t.Fatalf("words changed:\n%s", &page)
		}
	})
}

func TestFrameCaptionsAndClips(t *testing.T) {
	g, ink := grid.New(18, 3), text.Ink{}
	inside := ink.Frame(g, palettes.Border, text.Line{text.Plain("Log")}, text.Line{text.Dim("esc")})
	ink.Write(inside, 0, 0, text.Join(text.Gauge(0.5, 4, palettes.Good), text.Line{text.Plain(" the well is dry")}))
	if want := "╭ Log ────── esc ╮\n│ ■■·· the well… │\n╰────────────────╯"; g.String() != want {
		t.Errorf("got\n%s\nwant\n%s", g, want)
	}
}

func TestFlowBreaksBetweenSpansAndBetweenWideCharacters(t *testing.T) {
	page := text.Page{Width: 14}
	page.Flow(nil, text.Line{text.Dim("  ")}, text.Plain("Ada Lovelace"), text.Dim(" told "), text.Plain("Old Tom 井戸端会議は長い。"))
	if want := "Ada Lovelace\n  told Old Tom\n  井戸端会議は\n  長い。\n"; page.String() != want {
		t.Errorf("got\n%swant\n%s", &page, want)
	}
}

func TestShortNamesTellPeopleApart(t *testing.T) {
	short := map[string]string{
		"Old Tom": "Old Tom", "Dr. Henrietta Okafor": "Okafor", "Isabella Rodriguez": "Isabella", "Wolfeschlegelstein": "Wolfeschl…",
		"Maximiliana Smith": "M. Smith", "Maximiliana Jones": "Jones", "Bartholomew Smith": "Bartholom…", "アレクサンドリア・山田": "アレクサ…",
	}
	var stage []*world.Person
	for name := range short {
		stage = append(stage, &world.Person{Profile: &world.Profile{Name: name}})
	}
	for name, want := range short {
		if got := text.Short(name, 10, stage); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
