package offline

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"grokbox/world"
)

//go:embed lines/*.txt
var scriptFiles embed.FS

// theScript is read on first use. A bad script is a broken build, so it panics.
var theScript = sync.OnceValue(func() *script {
	s, err := readScript(scriptFiles)
	if err != nil {
		panic("minds/offline/" + err.Error())
	}
	return s
})

// script is every line that the four have. docs/writing.md gives its format.
type script struct {
	pools   map[string][]*line // by heading
	shapes  map[uint32]*line
	coining map[uint32]*line       // by the fingerprint of the words in its brackets
	omens   map[world.Tag][]string // the wordings of a theme that grow from happenings
}

func readScript(files fs.FS) (*script, error) {
	s := &script{pools: map[string][]*line{}, shapes: map[uint32]*line{}, coining: map[uint32]*line{}, omens: map[world.Tag][]string{}}
	names, err := fs.Glob(files, "lines/*.txt")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		r := reader{script: s}
		for i, row := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
			if err := r.read(strings.TrimRight(row, " \t\r")); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
			}
		}
	}
	return s, nil
}

// reader holds the place in one file.
type reader struct {
	*script
	heading  string
	above    []*line // the lines that the next one may be indented under, outermost first
	stage    []*line // the unindented lines since the heading or the last divider
	answered []*line // those of the stage before that have no replies of their own
	divided  bool
}

const indent = "  "

func (r *reader) read(row string) error {
	text := strings.TrimLeft(row, " \t")
	switch {
	case text == "" || text[0] == '#':
	case strings.HasPrefix(row, "=="):
		*r = reader{script: r.script, heading: strings.TrimSpace(row[2:])}
	case r.heading == "":
		return errors.New(`this comes before any heading: put one such as "== chat" above it`)
	case row == "--":
		r.divide()
	default:
		spaces := len(row) - len(text)
		if row[:spaces] != strings.Repeat(indent, spaces/len(indent)) || spaces/len(indent) > len(r.above) {
			return errors.New("indent a reply by two spaces more than the line that it answers")
		}
		return r.add(text, spaces/len(indent))
	}
	return nil
}

func (r *reader) divide() {
	r.answered = nil
	for _, l := range r.stage {
		if len(l.replies) == 0 {
			r.answered = append(r.answered, l)
		}
	}
	r.above, r.stage, r.divided = nil, nil, true
}

func (r *reader) add(row string, depth int) error {
	l, err := parseLine(row)
	if err != nil {
		return err
	}
	// "No." may answer many lines, so a shape also depends on what the line stands under.
	under := r.heading
	if depth > 0 {
		under = fmt.Sprint(r.above[depth-1].shape)
	}
	if l.shape = world.Fingerprint(under + " " + row); r.shapes[l.shape] != nil {
		return errors.New("this line is here twice: reword or remove one")
	}
	r.shapes[l.shape] = l
	if l.words != "" {
		r.coining[world.Fingerprint(l.words)] = l
	}
	if l.theme != "" {
		r.omens[l.theme] = append(r.omens[l.theme], l.parts[0])
	}

	switch {
	case depth > 0:
		r.above[depth-1].replies = append(r.above[depth-1].replies, l)
	case r.divided:
		for _, earlier := range r.answered {
			earlier.replies = append(earlier.replies, l)
		}
	default:
		r.pools[r.heading] = append(r.pools[r.heading], l)
	}
	if depth == 0 {
		r.stage = append(r.stage, l)
	}
	r.above = append(r.above[:depth], l)
	return nil
}
