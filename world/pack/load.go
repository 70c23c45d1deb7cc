package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// document is a pack's TOML. Any of its files may hold any of it.
type document struct {
	Name      string          `toml:"name"`
	Premise   string          `toml:"premise"`
	Language  string          `toml:"language"`
	Open      bool            `toml:"open"`
	MemoryCap int             `toml:"memory_cap"`
	About     []world.Passage `toml:"about"`
	Stories   world.Stories   `toml:"stories"`

	People       []person               `toml:"people"`
	Population   Population             `toml:"population"`
	Roles        map[string]Role        `toml:"roles"`
	Temperaments map[string]Temperament `toml:"temperaments"`
	Routines     map[string]Routine     `toml:"routines"`

	Layout   layout                  `toml:"layout"`
	Legend   map[string]world.Ground `toml:"legend"`
	Places   []place                 `toml:"places"`
	Meetings []world.Place           `toml:"meetings"`

	Themes     []world.Theme           `toml:"themes"`
	Mishear    map[string]string       `toml:"mishear"`
	Happenings []Happening             `toml:"happenings"`
	Chores     map[world.Tag]Happening `toml:"chores"`

	Sentences Sentences `toml:"sentences"`
	Told      Told      `toml:"told"`
	Script    Script    `toml:"script"`
}

// loader holds a pack in the making.
type loader struct {
	*Pack
	tomlfile.Problems

	defaults fs.FS
	doc      document
	files    []*tomlfile.File // those that doc came from, town.toml first
	reached  map[world.Point]bool
	names    names
	tempers  tempers
}

// Load makes a pack of the files that [Read] found. What they leave out comes from defaults. Its
// error is one or more of [tomlfile.Problem].
func Load(files []File, defaults fs.FS) (*Pack, error) {
	l := &loader{Pack: &Pack{Setting: &world.Setting{}, Files: files}, defaults: defaults}
	// Each step leans on those before, so a mistake would only cause false ones.
	for _, step := range []func(){l.decode, l.name, l.gather, l.populate, l.survey, l.cast, l.lore} {
		if step(); len(l.Problems) > 0 {
			return nil, l.Err()
		}
	}
	if l.Population != nil && l.census.csv.Whole == nil {
		if err := l.CheckPeople(); err != nil {
			return nil, err
		}
	}
	return l.Pack, nil
}

// decode lays the pack's tables over the default ones.
func (l *loader) decode() {
	l.doc = l.decodeDefault("tables.toml", "sentences.toml")
	english := l.doc.Sentences
	for _, file := range l.Files {
		if strings.HasSuffix(file.Name, ".toml") {
			decoded, err := tomlfile.Decode(file.Name, file.Text, &l.doc)
			l.Add(err)
			l.files = append(l.files, decoded)
		}
	}
	if len(l.files) == 0 || l.files[0].Name != MainFile {
		l.Add(tomlfile.Problem{Where: MainFile, Advice: "a pack needs this file: `grokbox new DIR` writes one"})
		return
	}
	for _, list := range []string{"people", "places", "themes", "happenings", "about"} {
		if giving := world.Only(l.files, func(f *tomlfile.File) bool { return len(l.files) > 1 && f.Has(list) }); len(giving) > 1 {
			l.Addf(giving[1].At(list), "%s are also given in %s: keep them in one file", list, giving[0].Name)
		}
	}
	clean(reflect.ValueOf(&l.doc).Elem())
	l.checkSentences(&english)
}

// decodeDefault panics, since a broken default is a broken build.
func (l *loader) decodeDefault(names ...string) (doc document) {
	for _, name := range names {
		text, err := fs.ReadFile(l.defaults, name)
		if err == nil {
			_, err = tomlfile.Decode(name, string(text), &doc)
		}
		if err != nil {
			panic(fmt.Sprint("the default pack: ", err))
		}
	}
	return doc
}

// at returns where the pack gives one of the document's keys.
func (l *loader) at(key string) tomlfile.Spot {
	file, _ := world.Find(l.files, func(f *tomlfile.File) bool { return len(l.files) == 1 || f.Has(key) })
	return cmp.Or(file, l.files[0]).At(key)
}

// clean makes every text in a value safe to print.
func clean(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() != reflect.TypeFor[layout]() {
			v.SetString(world.Clean(v.String()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			clean(v.Elem())
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				clean(value)
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			clean(v.Index(i))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			copied := reflect.New(value.Type()).Elem()
			copied.Set(value)
			clean(copied)
			v.SetMapIndex(key, copied)
		}
	}
}

// name takes what the pack says of the town as a whole.
func (l *loader) name() {
	d := &l.doc
	l.Name, l.Premise, l.Open, l.About, l.MemoryCap = d.Name, d.Premise, d.Open, d.About, d.MemoryCap
	if !english(d.Language) {
		l.Language = d.Language
	}
	l.Sentences, l.Told, l.Script = &d.Sentences, d.Told, d.Script
	l.Roles, l.Temperaments = byName(d.Roles), byName(d.Temperaments)
	if d.Name == "" {
		l.Addf(l.at("name"), `the town needs a name: put name = "Harbor" at the top of the file`)
	}
	for key, text := range map[string]limited{
		"name": {d.Name, MaxName}, "language": {d.Language, MaxName}, "premise": {d.Premise, maxPassage},
		"told": {d.Told.Identity + d.Told.Manner + d.Told.Seed, 2 * maxPassage},
	} {
		if text.over() {
			l.Addf(l.at(key), "%s %s", key, text.advice())
		}
	}
	if len(d.About) > maxPassages || slices.ContainsFunc(d.About, func(p world.Passage) bool { return limited{p.Heading + p.Text, maxPassage}.over() }) {
		l.Addf(l.at("about"), "there may be %d passages, of %d characters each", maxPassages, maxPassage)
	}
	if d.MemoryCap != 0 && (d.MemoryCap < world.LeastStreamCap || d.MemoryCap > world.MostStreamCap) {
		l.Addf(l.at("memory_cap"), "memory_cap must be from %d to %d; leave it out for memories that last", world.LeastStreamCap, world.MostStreamCap)
	}
	for _, file := range l.Files {
		switch folder, _, _ := strings.Cut(file.Name, "/"); folder {
		case linesFolder:
			l.Script.Files = append(l.Script.Files, file)
		case artFolder:
			l.Art += "# " + file.Name + "\n" + file.Text + "\n"
		}
	}
	if !l.Script.Alone && l.Language == "" {
		var err error
		l.Script.Defaults, err = readFolder(l.defaults, linesFolder)
		l.Add(err)
	}
}

func english(language string) bool {
	words := append(world.Words(language), "english")
	return words[0] == "en" || slices.Contains(words[:max(len(words)-1, 1)], "english")
}

// byName forgives the letter case of a table's keys. What a pack spells its own way outranks a default.
func byName[T any](table map[string]T) map[string]T {
	named := map[string]T{}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(table))) {
		named[tidyName(name)] = table[name]
	}
	return named
}

func tidyName(name string) string { return strings.ToLower(world.Clean(name)) }

// pathless drops the path from an error that is about to be put after it.
func pathless(err error) error {
	if wrong, ok := errors.AsType[*fs.PathError](err); ok {
		return wrong.Err
	}
	return err
}
