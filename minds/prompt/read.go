package prompt

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"grokbox/world"
)

// Why a reply could not be used. None of them repeats the reply, which is untrusted.
var (
	ErrNoTurn     = errors.New("the reply holds no turn")
	ErrOutOfVoice = errors.New("the reply is not the bot's own speech")
	ErrNoWords    = errors.New("the reply leaves out the words that were asked for")
	ErrUngrounded = errors.New("the reflection cites no memory that the bot has")
)

// Read checks a model's reply to cue and returns its turn. It uses what is plainly usable and
// drops any lesser part that is not; it fails only if the part that was asked for is unfit.
func Read(cue *world.Cue, text string) (world.Turn, error) {
	if cue.Kind == world.CueScene {
		return readScene(cue, text)
	}
	r, found := scan(text, func(r reply) bool { return r.has("say") || r.has("do") || r.has("words") })
	if !found {
		return world.Turn{}, ErrNoTurn
	}
	turn, err := r.turn(cue, cue.Who)
	if err != nil {
		return world.Turn{}, err
	}
	if err := answers(cue, r, turn); err != nil {
		return world.Turn{}, err
	}
	return turn, nil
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

// readScene keeps the lines up to the first that is unfit or by someone who is not there.
func readScene(cue *world.Cue, text string) (world.Turn, error) {
	r, found := scan(text, func(r reply) bool { return len(r.lines) > 0 || r.has("say") })
	if !found {
		return world.Turn{}, ErrNoTurn
	}
	if len(r.lines) == 0 {
		r.lines = []reply{r}
	}
	var lines []world.SceneLine
	for _, line := range r.lines[:min(len(r.lines), 1+world.MaxSceneLines)] {
		who := cue.Who
		if line.has("who") {
			who, _ = world.ParseBot(line.text("who")) // Nobody is in no scene
		}
		turn, err := line.turn(cue, who)
		if err != nil || turn.Say == "" || !voiced(cue).Has(who) || len(lines) == 0 && who != cue.Who {
			break
		}
		lines = append(lines, world.SceneLine{Who: who, Turn: turn})
	}
	if len(lines) == 0 {
		return world.Turn{}, ErrNoWords
	}
	first := lines[0].Turn
	first.Scene = lines[1:]
	return first, nil
}

func (r reply) turn(cue *world.Cue, who world.Bot) (world.Turn, error) {
	say, fit := own(who, r.text("say"), world.MaxLine)
	if !fit {
		return world.Turn{}, ErrOutOfVoice
	}
	turn := world.Turn{Source: world.FromModel, Say: say, Sources: r.sources(cue)}
	turn.Thought, _ = own(who, r.text("thought"), world.MaxThought)
	if move := world.Move(word(r.text("move"))); slices.Contains(world.Moves[:], move) {
		turn.Move = move
	}
	turn.Feeling = min(max(number(r.text("feeling")), -world.MaxFeeling), world.MaxFeeling)
	turn.Subject = r.subject(cue, who, turn.Move)
	if turn.Subject.Topic == world.AboutPromise && turn.Subject.ID == 0 {
		turn.Move = meetingMove(cue, turn.Subject, turn.Move)
	}
	if !placeholder.MatchString(r.text("do")) {
		for _, use := range r.values["do"] {
			useTool(&turn, who, use)
		}
	}
	return turn, nil
}

// sources returns the cited memories that the bot really has.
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
