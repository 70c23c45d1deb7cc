package world_test

import (
	"reflect"
	"slices"
	"testing"

	"grokbox/world"
)

// harmless are the types and fields whose strings are code's or the pack's own labels, and never a mind's words.
var harmless = []string{
	"Key", "Place", "Tag", "Kind", "Beat", "Source", "Move", "Topic", "CueKind", "MemoryKind", "Activity", "Mood", "Outcome", "Season", "Weather",
	"Setting", "Body", "Look", "Tie", "Memory.Of", "Manner", "Custom.Deed",
	"Event.Name", "Event.ToName", "Entry.Name", "Entry.ToName", "Entry.Time", "Telling.Name", "Bond.Name", "Promise.Names", "Landmark.Key",
	"Profile.Name", "Profile.Badge", "Profile.Trade", "Profile.Voice", "Profile.Temperament", "Profile.Interests", "Profile.Roles", "Profile.Circles",
}

// eachText calls visit on every string in v that is not harmless. If grow is set, it first gives
// every pointer and list one item.
func eachText(v reflect.Value, path string, grow bool, visit func(path string, text reflect.Value)) {
	if slices.Contains(harmless, v.Type().Name()) {
		if grow && v.Type().Name() == "Tag" {
			v.SetString(string(world.TagTalk)) // whose detail is somebody's words
		}
		return
	}
	switch v.Kind() {
	case reflect.String:
		visit(path, v)
	case reflect.Pointer:
		if grow {
			v.Set(reflect.New(v.Type().Elem()))
		}
		eachText(v.Elem(), path, grow, visit)
	case reflect.Slice, reflect.Array:
		if grow && v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		for i := range v.Len() {
			eachText(v.Index(i), path, grow, visit)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && !slices.Contains(harmless, v.Type().Name()+"."+field.Name) {
				eachText(value, path+"."+field.Name, grow, visit)
			}
		}
	case reflect.Map, reflect.Interface:
		visit(path+" (teach this test its type)", reflect.ValueOf(new("")).Elem())
	}
}

func walksEveryText[T any](t *testing.T, edit func(world.Editor, T) T) {
	const rude = "zounds and gadzooks"
	var whole T
	var paths []string
	name := reflect.TypeFor[T]().Name()
	eachText(reflect.ValueOf(&whole).Elem(), name, true, func(path string, _ reflect.Value) { paths = append(paths, path) })
	for _, marked := range paths {
		eachText(reflect.ValueOf(&whole).Elem(), name, false, func(path string, text reflect.Value) {
			if text.SetString("plain"); path == marked {
				text.SetString(rude)
			}
		})
		holds := func(value *T) (found bool) {
			eachText(reflect.ValueOf(value).Elem(), name, false, func(_ string, text reflect.Value) { found = found || text.String() == rude })
			return found
		}
		if public := edit(world.Strikes{rude}.Hide(), whole); holds(&public) || !holds(&whole) {
			t.Errorf("%s cannot be found or struck, or is written through: walk it in excerpt.go, or declare it harmless", marked)
		}
	}
}

func TestEveryTextIsWalkedOrDeclaredHarmless(t *testing.T) {
	walksEveryText(t, world.Editor.Event)
	walksEveryText(t, world.Editor.State)
	walksEveryText(t, world.Editor.Dossier)
	walksEveryText(t, world.Editor.Entry)
}

func TestAShortStrikeSparesOtherTexts(t *testing.T) {
	strike := world.Lineage{}
	for _, name := range []string{"Ash", "灰町"} {
		world.Reader(strike.Strike).Event(world.Event{Line: &world.Line{Text: "No.", Subject: world.Subject{Topic: world.AboutName, Words: name}}})
	}
	for text, hidden := range map[string]bool{
		"No.": true, `Talked with Bolt. "No."`: true, "No, not now.": false,
		"I still call it Ash, you know.": true, "The washing is out.": false, "ここは灰町です": true,
	} {
		if got := strike.Phrases().Text(text); (got == world.Struck) != hidden {
			t.Errorf("%q became %q", text, got)
		}
	}
}
