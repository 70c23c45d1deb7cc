package offline

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"grokbox/world/files"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"

	"grokbox/world"
)

// script is every line that a town has. docs/writing.md gives its format.
type script struct {
	pack     *pack.Pack
	speakers map[string]speaker
	pools    map[string][]*line // by heading
	touching map[string][]*line // small talk, by talking point
	general  bool               // some line uses what introduce gives
	history  map[historical]int
	own      int // how many of its lines are the pack's own
	shapes   map[uint32]*line
	coining  map[uint32]*line       // by the fingerprint of the words in its brackets
	omens    map[world.Tag][]string // the wordings of a theme that grow from happenings
}

// speaker numbers a person, temperament or role that the script gives lines to. The zero value is anyone.
type speaker int32

// voice is the speakers whose lines one person may use, or who may use one line.
type voice []speaker

var anyone = voice{0}

func (s *script) voiceOf(who world.Key, temperament string, roles []string) voice {
	v := append(make(voice, 1, 3+len(roles)), s.speakers[string(who)], s.speakers[s.keyOf(temperament)])
	for _, role := range roles {
		v = append(v, s.speakers[s.keyOf(role)])
	}
	return v
}

// keyOf returns a temperament or role as the script spells it, which is mostly as the pack does.
func (s *script) keyOf(name string) string {
	if _, spelled := s.speakers[name]; spelled || name == "" {
		return name
	}
	return string(world.KeyOf(name))
}

func readScript(p *pack.Pack) (*script, error) {
	s := &script{
		pack: p, speakers: map[string]speaker{"anyone": 0}, history: map[historical]int{},
		pools: map[string][]*line{}, touching: map[string][]*line{}, shapes: map[uint32]*line{}, coining: map[uint32]*line{}, omens: map[world.Tag][]string{},
	}
	var problems tomlfile.Problems
	own, err := p.Script.Own()
	problems.Add(err)
	marked := map[head]*marks{}
	for n, file := range slices.Concat(p.Script.Defaults, own) {
		r := reader{script: s, marked: marked, stock: n < len(p.Script.Defaults)}
		for i, row := range files.Lines(file.Text) {
			if err := r.read(strings.TrimRight(row, " \t")); err != nil {
				problems.Addf(tomlfile.Line(file.Name, i+1), "%v", err)
				break // the lines that follow may hang on this one
			}
		}
	}
	s.indexSmallTalk()
	s.hush()
	return s, problems.Err()
}

// reader holds the place in one file.
type reader struct {
	*script
	marked     map[head]*marks
	stock      bool // the file is a default one, and may name what this town lacks
	heading    string
	conditions string  // the heading's
	above      []*line // the lines that the next one may be indented under, outermost first
	stage      []*line // the unindented lines since the heading or the last divider
	answered   []*line // those of the stage before that have no replies of their own
	divided    bool
}

const indent = "  "

func (r *reader) read(row string) error {
	text := strings.TrimLeft(row, " \t")
	switch {
	case text == "" || text[0] == '#':
	case strings.HasPrefix(row, "=="):
		return r.begin(strings.Fields(row[2:]))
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

// begin starts a pool. Conditions after its heading are those of every line in it but the replies.
func (r *reader) begin(words []string) error {
	isCondition := func(word string) bool { return strings.Contains(word, "=") }
	conditions := world.Only(words, isCondition)
	*r = reader{
		script: r.script, marked: r.marked, stock: r.stock,
		heading: strings.Join(slices.DeleteFunc(words, isCondition), " "), conditions: strings.Join(conditions, " "),
	}
	_, err := r.marksOf(head{written: "anyone", conditions: r.conditions, stock: r.stock})
	return err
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
	if theme, found := strings.CutPrefix(r.heading, "version "); found {
		row = strings.ReplaceAll(row, "{at}", r.pack.Map.Site(r.pack.Theme(world.Tag(theme)).Place).At)
	}
	l, err := r.parseLine(row, depth == 0 && !r.divided)
	if err != nil {
		return err
	}
	// "No." may answer many lines, so a shape also depends on what the line stands under.
	under := r.heading
	if depth > 0 {
		under = strconv.FormatUint(uint64(r.above[depth-1].shape), 10)
	} else if r.stock {
		under = "default " + under // a pack may have copied the line
	}
	if l.shape = world.Fingerprint(under + " " + row); r.shapes[l.shape] != nil {
		return errors.New("this line is here twice: reword or remove one")
	}
	if r.shapes[l.shape] = l; !r.stock {
		r.own++
	}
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
