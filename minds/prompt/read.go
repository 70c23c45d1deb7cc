package prompt

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grokbox/minds/decency"
	"grokbox/world"
)

// Why a reply could not be used, beside those of package decency. None of them repeats
// the reply, which is untrusted.
var (
	ErrNoTurn     = errors.New("the reply holds no turn, or several")
	ErrOutOfVoice = errors.New("the reply is not the person's own speech")
	ErrEcho       = errors.New("the reply repeats what has been said")
	ErrNoWords    = errors.New("the reply leaves out the words that were asked for")
	ErrUngrounded = errors.New("the reflection cites no memory that the person has")
)

// reader reads the reply to one cue.
type reader struct {
	*Town
	people map[string]world.Key // by name
	cue    *world.Cue
	names  []string       // of those who might be given a line, the longest first
	filter decency.Filter // which allows the town's own words
}

func (t *Town) readerOf(cue *world.Cue) reader {
	rd := reader{Town: t, cue: cue, people: map[string]world.Key{cue.Self.Name: cue.Who}}
	for _, c := range t.pack.Cast() {
		rd.people[c.Name], rd.people[cmp.Or(c.Badge, c.Name)] = c.Key, c.Key
	}
	for _, other := range cue.Others {
		rd.people[other.Name] = other.With
	}
	rd.names = slices.SortedFunc(maps.Keys(rd.people), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	rd.filter = decency.Allowing(append([]string{t.told, t.persona(cue), t.places}, rd.names...)...)
	return rd
}

// called returns whom a name means, or Nobody. Those who are in the talk may go by a part of theirs.
func (rd reader) called(name string) world.Key {
	key := world.KeyOf(name)
	for _, known := range rd.names {
		if who := rd.people[known]; key == who || key == world.KeyOf(known) {
			return who
		}
	}
	who, _ := world.Find(rd.cue.Present.With(rd.cue.Who), func(who world.Key) bool {
		return slices.Contains(world.Words(rd.cue.NameOf(who)), string(key))
	})
	return who
}

// Read checks a model's reply to cue and returns its turn. It uses what is plainly usable and
// drops any lesser part that is not. It fails if the part that was asked for is unfit, or if
// any part may not be shown.
func (t *Town) Read(cue *world.Cue, text string) (world.Turn, error) {
	rd := t.readerOf(cue)
	switch cue.Kind {
	case world.CueScene:
		return rd.scene(text)
	case world.CueConverse:
		return rd.answers(text)
	}
	found := scan(text, func(r reply) bool { return r.has("say") || r.has("do") || r.has("words") || r.has("choice") })
	found = slices.DeleteFunc(found, func(r reply) bool { return rd.speaker(r, cue.Who) != cue.Who })
	if len(found) != 1 { // of several, any may be a draft or another's
		return world.Turn{}, ErrNoTurn
	}
	turn, err := rd.turn(found[0], cue.Who, nil)
	if err == nil {
		err = answers(cue, found[0], turn)
	}
	if err != nil {
		return world.Turn{}, err
	}
	return turn, nil
}

// speaker returns whom the reply gives its line to, or unnamed if it does not say.
func (rd reader) speaker(r reply, unnamed world.Key) world.Key {
	name := cmp.Or(r.text("who"), r.text("speaker"))
	if name == "" {
		return unnamed
	}
	return rd.called(name) // or Nobody, who has no lines
}

// answers checks that turn has what its kind of cue cannot do without.
func answers(cue *world.Cue, r reply, turn world.Turn) error {
	switch cue.Kind {
	case world.CueTalk, world.CueMutter: // silence is a turn, but it has to be meant
		if !r.has("say") {
			return ErrNoWords
		}
	case world.CueSeed:
		if turn.Subject.Words == "" {
			return ErrNoWords
		}
	case world.CueChoose:
		if turn.Choice == 0 && (!cue.Choice.Naming() || turn.Subject.Words == "") {
			return ErrNoWords
		}
	case world.CueReflect, world.CueInterview:
		if turn.Say == "" {
			return ErrNoWords
		}
		if cue.Kind == world.CueReflect && len(turn.Sources) == 0 && len(cue.Memories) > 0 {
			return ErrUngrounded
		}
	}
	return nil
}

// scene keeps the lines up to the first that is unfit, or not plainly by someone who is there.
// They may come under "lines" or bare.
func (rd reader) scene(text string) (world.Turn, error) {
	found := scan(text, func(r reply) bool { return len(r.lines) > 0 || r.has("say") || silent(r) })
	if len(found) == 0 || len(found) > 1 && rd.speaker(found[1], world.Nobody) == world.Nobody { // a second draft
		return world.Turn{}, ErrNoTurn
	}
	if silent(found[0]) && !strings.Contains(text, `"say"`) {
		return world.Turn{Source: world.FromModel}, nil
	}
	if len(found[0].lines) > 0 {
		found = found[0].lines
	}
	var lines []world.SceneLine
	unnamed := rd.cue.Who
	for _, line := range found[:min(len(found), 1+world.MaxSceneLines)] {
		who := rd.speaker(line, unnamed)
		if !rd.cue.Voiced().Has(who) {
			break
		}
		turn, err := rd.turn(line, who, lines)
		if err != nil && len(lines) == 0 {
			return world.Turn{}, err
		}
		if turn.Say == "" {
			break
		}
		lines, unnamed = append(lines, world.SceneLine{Who: who, Turn: turn}), world.Nobody
	}
	if len(lines) == 0 {
		return world.Turn{}, ErrNoWords
	}
	if lines[0].Who != rd.cue.Who { // it is paid for, and as good a talk
		return world.Turn{Source: world.FromModel, Scene: lines}, nil
	}
	first := lines[0].Turn
	first.Scene = lines[1:]
	return first, nil
}

// silent reports whether a scene is meant to have no lines.
func silent(r reply) bool {
	return r.has("lines") && len(r.lines)+len(r.values["lines"]) == 0 && !r.has("say")
}

// turn reads who's turn, which in a scene follows the earlier lines.
func (rd reader) turn(r reply, who world.Key, earlier []world.SceneLine) (world.Turn, error) {
	cue := rd.cue
	say, fit := rd.own(who, r.text("say"), world.MaxLine)
	switch {
	case !fit:
		return world.Turn{}, ErrOutOfVoice
	case !rd.echoes(say, earlier):
	case cue.Kind == world.CuePlan, cue.Kind == world.CueReach, cue.Kind == world.CueSeed, cue.Kind == world.CueChoose: // the line is an aside
		say = ""
	default:
		return world.Turn{}, ErrEcho
	}
	turn := world.Turn{Source: world.FromModel, Say: say, Sources: r.sources(cue)}
	turn.Thought, _ = rd.own(who, r.text("thought"), world.MaxThought)
	if move := world.Move(word(r.text("move"))); slices.Contains(world.Moves[:], move) {
		turn.Move = move
	}
	turn.Feeling = min(max(number(r.text("feeling")), -world.MaxFeeling), world.MaxFeeling)
	if turn.Subject = rd.subject(r, who, turn.Move); cue.Choice != nil {
		turn.Choice = chosen(cue.Choice, r)
	}
	turn.Retold = rd.retold(r, who, turn.Subject)
	if turn.Subject.Topic == world.AboutPromise && turn.Subject.ID == 0 {
		turn.Move = meetingMove(cue, turn.Subject, turn.Move)
	}
	if !placeholder.MatchString(r.text("do")) {
		for _, use := range r.values["do"] {
			rd.useTool(&turn, who, use)
		}
	}
	for _, text := range shown(turn) {
		if err := rd.filter.Check(text); err != nil {
			return world.Turn{}, err
		}
	}
	return turn, nil
}

// sources returns the cited memories that the person really has.
func (r reply) sources(cue *world.Cue) []world.ID {
	var ids []world.ID
	for _, cited := range strings.FieldsFunc(r.text("sources"), func(r rune) bool { return r == ' ' || r == ',' }) {
		memory, held := labelled(cue, memoryLetter+strings.TrimLeft(cited, "Mm"))
		if held && !slices.Contains(ids, memory.ID) {
			ids = append(ids, memory.ID)
		}
	}
	return ids
}

// word returns text as a bare key: "The Well." becomes "the well".
func word(text string) string { return strings.ToLower(strings.Trim(text, ` .,:;"'()`)) }

// number returns the whole number that text is, or 0.
func number(text string) int {
	whole, _, _ := strings.Cut(text, ".")
	n, _ := strconv.Atoi(word(whole))
	return n
}
