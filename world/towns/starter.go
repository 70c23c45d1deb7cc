package towns

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grokbox/world"
	"grokbox/world/pack"
)

// NameFor returns a name for the town in a folder: "Old Harbor" for old-harbor.
func NameFor(dir string) string {
	words := strings.FieldsFunc(world.Clean(filepath.Base(dir)), func(r rune) bool { return strings.ContainsRune("-_ /", r) })
	name := strings.Join(world.Mapped(words, func(word string) string { return world.WithFirst(word, unicode.ToTitle) }), " ")
	return cmp.Or(world.Clip(name, pack.MaxName), "Town")
}

// Starter returns a small commented pack.
func Starter(name string) []pack.File { return CopyOf("starter", name) }

var nameLine = regexp.MustCompile(`(?m)^name = ".*"`)

// CopyOf returns the files of a built-in pack, with another name for the town. It panics if there is none.
func CopyOf(builtin, name string) []pack.File {
	files, err := pack.Read(folder(builtin))
	if err != nil {
		panic(err)
	}
	at := nameLine.FindStringIndex(files[0].Text)
	files[0].Text = files[0].Text[:at[0]] + "name = " + strconv.Quote(name) + files[0].Text[at[1]:]
	return files
}

// Speaking returns a new pack in another language, with the English that the defaults would show, to translate.
func Speaking(language string, files []pack.File) []pack.File {
	at := nameLine.FindStringIndex(files[0].Text)[1]
	files[0].Text = files[0].Text[:at] + "\nlanguage = " + strconv.Quote(world.Clean(language)) + languageHint.ReplaceAllString(files[0].Text[at:], "")
	sentences, _ := fs.ReadFile(data, "default/sentences.toml") // it is embedded
	files = append(files, pack.File{Name: "sentences.toml", Text: string(sentences)})
	if slices.ContainsFunc(files, func(f pack.File) bool { return f.Name == "map.toml" }) {
		return files
	}
	places := "# The places of the default maps. Translate all but the keys.\nplaces = [\n" + strings.Join(world.Mapped(largestMap().Sites, func(site world.Site) string {
		return fmt.Sprintf("  { key = %q, name = %q, at = %q, label = %q },\n", site.Key, site.Name, site.At, site.Label)
	}), "")
	return append(files, pack.File{Name: "map.toml", Text: strings.ReplaceAll(places, `, label = ""`, "") + "]\n"})
}

var languageHint = regexp.MustCompile(`(?m)^# language = .*\n`)

func largestMap() *world.Map {
	files := Starter("Town")
	files[0].Text = "map = 'town'\n" + files[0].Text
	p, err := Of(files...)
	if err != nil {
		panic(err) // a broken build
	}
	return p.Map
}
