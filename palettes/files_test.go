package palettes

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

func embedded(t *testing.T, path string) string {
	t.Helper()
	text, err := fs.ReadFile(files, path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func TestArtIsReadSideBySide(t *testing.T) {
	all, mistakes := parseArt("# a note\n= pot 2x1\nr.r  kk\n.,.\n\n= pot 2x1\n")
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	pot := all["pot"]
	if want := (&Drawing{3, 2, []Dot{{0, 0, 'r'}, {2, 0, 'r'}, {1, 1, Shadow}}}); !reflect.DeepEqual(pot.At(8, 2), want) {
		t.Errorf("got %v, want %v", pot.At(8, 2), want)
	}
	if pot.Wide != 2 || pot.Takes() != 2 || pot.At(4, 0).H != 1 || pot.At(3, 0).H != 0 || pot.At(8, 1).H != 0 {
		t.Errorf("got %+v", pot)
	}
}

func TestFilesSavedOnWindowsAreTheSame(t *testing.T) {
	saved := fstest.MapFS{}
	paths, _ := fs.Glob(files, "*/*")
	for _, path := range paths {
		saved[path] = &fstest.MapFile{Data: []byte("\ufeff" + strings.ReplaceAll(embedded(t, path), "\n", " \r\n"))}
	}
	if art, err := loadArt(saved); err != nil || !reflect.DeepEqual(art, builtin()) {
		t.Errorf("the drawings differ (error: %v)", err)
	}
	if colors, err := loadSchemes(saved); err != nil || !reflect.DeepEqual(colors, schemes) {
		t.Errorf("the palettes differ (error: %v)", err)
	}
}

func TestAMistakeInArtNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"kk":                                "a.txt:1: a drawing needs",
		"= a 2by2":                          "a.txt:1: a heading is",
		"= a\nkk\nkkk":                      "a.txt:3: scale 8: this row is 3 wide",
		"= a\nk é":                          `a.txt:2: scale 4: no ink has the letter 'é'`,
		"= a\nk\nk k":                       "a.txt:3: the drawing for scale 4 must start on the first line",
		"= a\nk k k k k k":                  "a.txt:2: 6 columns",
		"= a\n= a 2x2":                      `a.txt:2: "a" stands on 1x1`,
		"= a 9x1":                           "a.txt:1: a heading is",
		"\n= ground.a\nk":                   "a.txt:2: ground fills its tile",
		"= a\nk k k k kkkkkkkkk":            "a.txt:2: scale 1: a drawing is at most 8",
		strings.Repeat("= a\n", maxTakes+1): "may have 10000 drawings",
		"= a\n" + strings.Repeat("k", 65):   "at most 64",
	} {
		_, err := loadArt(fstest.MapFS{"art/a.txt": {Data: []byte(text)}})
		wantError(t, err, want)
	}
}

func TestAMistakeInAPaletteIsNamed(t *testing.T) {
	meadow := embedded(t, "colors/1-meadow.toml")
	for text, want := range map[string]string{
		`base = "Marsh"`:  `base "Marsh"`,
		`title = "Marsh"`: "title",
		`name = "Marsh"`:  "role background",
		"base = 'Meadow'\ninks.gras = '000000/0/0'":           "no ink named gras",
		"base = 'Meadow'\ninks.grass = 'green'":               `ink grass: "green" is neither`,
		"base = 'Meadow'\ninks.grass = '000000/256/0'":        "ink grass",
		"base = 'Meadow'\ninks.grass = '000000/0/16'":         "ink grass",
		"base = 'Meadow'\ninks.sky = '000000/0/0 000000/0/0'": "ink sky: give one colour, or three",
	} {
		_, err := loadSchemes(fstest.MapFS{"colors/1.toml": {Data: []byte(meadow)}, "colors/2.toml": {Data: []byte(text)}})
		wantError(t, err, "colors/2.toml")
		wantError(t, err, want)
	}
}

func TestAMistakeInTheInksIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`inks = [{letter = "a", name = "ash"}, {letter = "a", name = "amber"}]`: "amber needs one ASCII letter",
		`inks = [{letter = ".", name = "dust"}]`:                                "dust needs one ASCII letter",
		`inks = [{letter = "a", name = "ash", shade = "b"}]`:                    "the shade of ash",
	} {
		_, err := loadInks(fstest.MapFS{"inks.toml": {Data: []byte(text)}})
		wantError(t, err, want)
	}
}

func TestAPacksArtIsLaidOverTheBuiltInNameByName(t *testing.T) {
	album, mistakes := AlbumWith("# art/one.txt\n= bush\nr\n= rock\nr\n\n# art/two.txt\n= kiosk\nb\n= rock\nr\nrr\n")
	if len(mistakes) != 1 {
		t.Fatalf("got %v, want one mistake", mistakes)
	}
	wantError(t, mistakes[0], "art/two.txt:5: scale 8: this row is 2 wide")
	if album["bush"].At(8, 0).W != 1 || album["kiosk"] == nil || album["rock"] != builtin()["rock"] || builtin()["kiosk"] != nil {
		t.Error("want the pack's bush and kiosk, the built-in rock for its spoilt one, and the built-in art as it was")
	}
}

func FuzzArt(f *testing.F) {
	f.Add("= pot 2x1\nr.r kk\n.,.\n= pot 2x1")
	f.Fuzz(func(t *testing.T, text string) {
		all, _ := parseArt(text)
		for name, art := range all {
			for _, scale := range Scales {
				d := art.At(scale, 0)
				for _, dot := range d.Dots {
					if dot.X < 0 || dot.Y < 0 || int(dot.X) >= d.W || int(dot.Y) >= d.H || dot.Ink != Shadow && !inks.has(rune(dot.Ink)) {
						t.Fatalf("%s is %dx%d but has %v", name, d.W, d.H, dot)
					}
				}
			}
		}
	})
}

func FuzzColor(f *testing.F) {
	f.Add("ffd64a/220/11 000000/0/0 ffffff/255/15")
	f.Fuzz(func(t *testing.T, text string) {
		hours, err := schemeFile{}.hours(text)
		for _, swatch := range hours {
			for depth, color := range swatch {
				if err == nil && color.Depth() != Depth(depth) {
					t.Fatalf("%q gives %x at %s", text, color, Depth(depth))
				}
			}
		}
	})
}
