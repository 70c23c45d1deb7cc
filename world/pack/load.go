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
	Climate   Climate         `toml:"climate"`

	People       []person               `toml:"people"`
	Population   Population             `toml:"population"`
	Train        *world.Train           `toml:"train"`
	Circles      map[string]Circle      `toml:"circles"`
	Acquainted   bool                   `toml:"acquainted"`
	Romance      bool                   `toml:"romance"`
	Thrift       Thrift                 `toml:"thrift"`
	Roles        map[string]Role        `toml:"roles"`
	Temperaments map[string]Temperament `toml:"temperaments"`
	Routines     map[string]Routine     `toml:"routines"`

	Map      string                  `toml:"map"` // a default one
	Layout   layout                  `toml:"layout"`
	Legend   map[string]world.Ground `toml:"legend"`
	Places   []place                 `toml:"places"`
	Meetings []world.Place           `toml:"meetings"`

	Themes     []world.Theme           `toml:"themes"`
	Mishear    map[string]string       `toml:"mishear"`
	Happenings []Happening             `toml:"happenings"`
	Chores     map[world.Tag]Happening `toml:"chores"`
	Interludes []Interlude             `toml:"interludes"`
	Customs    []string                `toml:"customs"`

	Turning []TurningPoint `toml:"turning"`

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
	english  Sentences
	unnamed  []world.Place // those of a default map that keep its names
	loaded   bool
	standIn  bool // the map is wrong, and a blank one has its place
}

// Load makes a pack of the files that [Read] found. What they leave out comes from defaults. Its
// error is one or more of [tomlfile.Problem]. With one there may still be a pack, mended far enough
// to look for mistakes in its lines and art, and never to be run.
func Load(files []File, defaults fs.FS) (*Pack, error) {
	l := &loader{Pack: &Pack{Setting: &world.Setting{}, Files: files}, defaults: defaults}
	if !l.decode() {
		return nil, l.Err()
	}
	for _, step := range []func(){l.name, l.checkSentences, l.gather, l.populate, l.survey, l.cast, l.ties, l.acquaint, l.lore, l.climate, l.interludes, l.circles, l.ways, l.generator, l.doubtLanguage, l.schedule, l.turning} {
		if step(); l.Full() {
			return nil, l.Err()
		}
	}
	if l.loaded = true; l.Population != nil && l.census.csv.Whole == nil {
		_, err := l.Count()
		l.Add(err)
	}
	return l.Pack, l.Err()
}

// decode lays the pack's tables over the default ones, and reports whether every file could be read.
func (l *loader) decode() (read bool) {
	l.doc = l.decodeDefault("tables.toml", "sentences.toml", "interludes.toml")
	l.english, read = l.doc.Sentences, true
	if len(l.Files) == 0 || l.Files[0].Name != MainFile {
		l.Addf(tomlfile.Line(MainFile, 0), "a pack needs this file: `grokbox new DIR` writes one")
		return false
	}
	for _, file := range l.Files {
		if strings.HasSuffix(file.Name, ".toml") {
			decoded, err := tomlfile.Decode(file.Name, file.Text, &l.doc)
			l.Add(err)
			l.files, read = append(l.files, decoded), read && decoded != nil
		}
	}
	if !read {
		return false
	}
	for field := range reflect.TypeFor[document]().Fields() {
		key, kind := field.Tag.Get("toml"), field.Type.Kind()
		if giving := world.Only(l.files, func(f *tomlfile.File) bool { return f.Has(key) }); len(giving) > 1 && kind != reflect.Map && kind != reflect.Struct {
			l.Addf(giving[1].At(key), "%s is also given in %s: keep it in one file", key, giving[0].Name)
			read = false
		}
	}
	clean(reflect.ValueOf(&l.doc).Elem())
	return read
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
	file, _ := world.Find(l.files, func(f *tomlfile.File) bool { return f.Has(key) })
	return cmp.Or(file, l.files[0]).At(key)
}

// entryAt is at for an entry of a table, which several files may add to.
func (l *loader) entryAt(table, key string) tomlfile.Spot {
	for _, file := range slices.Backward(l.files) {
		if at := file.At(table).In(key); at.Given() {
			return at
		}
	}
	return l.at(table).In(key)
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
	l.Roles, l.Temperaments, d.Routines = byName(d.Roles), byName(d.Temperaments), byName(d.Routines)
	if max(len(l.Roles), len(l.Temperaments)) > maxKinds {
		l.Addf(l.at("roles"), "there may be %d roles, and as many temperaments", maxKinds)
	}
	if d.Name == "" && l.unfaulted(l.at("name")) {
		l.Addf(l.at("name"), `the town needs a name: put name = "Harbor" at the top of the file`)
	}
	texts := map[string]limited{
		"name": {d.Name, MaxName}, "language": {d.Language, MaxName}, "premise": {d.Premise, MaxPassage},
		"told": {d.Told.Identity + d.Told.Manner + d.Told.Seed, 2 * MaxPassage},
	}
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		if text := texts[key]; text.over() {
			l.Addf(l.at(key), "%s %s", key, text.advice())
		}
	}
	if len(d.About) > maxPassages || slices.ContainsFunc(d.About, func(p world.Passage) bool { return limited{p.Heading + p.Text, MaxPassage}.over() }) {
		l.Addf(l.at("about"), "there may be %d passages, of %d characters each", maxPassages, MaxPassage)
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

// unfaulted reports whether a value that seems to be missing has not already been refused for its type.
func (l *loader) unfaulted(at tomlfile.Spot) bool {
	return !at.Given() || !slices.ContainsFunc(l.Problems, func(err error) bool { return strings.HasPrefix(err.Error(), at.String()+": ") })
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
