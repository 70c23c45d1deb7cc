package tomlfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Spot is where something was written. A decoder forgets lines, so a spot finds its own, and only
// when a problem has to name it.
type Spot struct {
	file *File
	path string // "people.2.home."
	text string // what to look for, from the key's line on
	line int    // if it is known
}

// At returns the spot of a key at the top of the file.
func (f *File) At(key string) Spot { return Spot{file: f}.In(key) }

// Line returns a spot in a file of any kind.
func Line(name string, line int) Spot { return Spot{file: &File{Name: name}, line: line} }

// Has reports whether the file gives a key at its top.
func (f *File) Has(key string) bool { return f.At(key).search() > 0 }

// In returns the spot of a key in the table at s.
func (s Spot) In(key string) Spot {
	s.path += strings.ToLower(key) + "."
	return s
}

// Nth returns the spot of an item, from 0, in the list at s.
func (s Spot) Nth(i int) Spot { return s.In(strconv.Itoa(i)) }

// Holding returns the spot of some text in the value at s, which may run over many lines.
func (s Spot) Holding(text string) Spot {
	s.text = text
	return s
}

func (s Spot) String() string {
	if s.line == 0 {
		s.line = s.search()
	}
	if s.line == 0 {
		return s.file.Name
	}
	return fmt.Sprintf("%s:%d", s.file.Name, s.line)
}

var (
	heading = regexp.MustCompile(`^\s*(\[\[?)([^\[\],={}]+)\]\]?\s*(#.*)?$`)
	setting = regexp.MustCompile(`^\s*([\pL\d_. -]+|"[^"]*")\s*=`)
	bare    = strings.NewReplacer(`"`, "", " .", ".", ". ", ".")
)

// search returns the line that gives most of the spot's path, or 0.
func (s Spot) search() (found int) {
	var table string
	longest, quoted, items := 0, false, map[string]int{}
	for i, line := range s.file.lines {
		path := ""
		if match := heading.FindStringSubmatch(line); match != nil && !quoted {
			if table = keyPath(match[2]); match[1] == "[[" {
				items[table]++
				table += strconv.Itoa(items[table]-1) + "."
			}
			path = table
		} else if match := setting.FindStringSubmatch(line); match != nil && !quoted {
			path = table + keyPath(match[1])
		}
		quoted = quoted != ((strings.Count(line, `"""`)+strings.Count(line, `'''`))%2 == 1)
		if n := min(len(path), len(s.path)); n > longest && path[:n] == s.path[:n] {
			longest, found = n, i+1
		}
	}
	for i := found; s.text != "" && found > 0 && i <= len(s.file.lines); i++ {
		if strings.Contains(s.file.lines[i-1], s.text) {
			return i
		}
	}
	return found
}

func keyPath(key string) string { return strings.ToLower(bare.Replace(strings.TrimSpace(key))) + "." }
