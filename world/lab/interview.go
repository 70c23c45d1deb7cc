package lab

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/recall"
)

const (
	// window is how much of the exchange goes with each question: the last three, with their answers.
	window = 6
	// MaxQuestion keeps a full window well under the ceiling on a request, in characters.
	MaxQuestion = world.MaxAsked
)

// ErrLongQuestion refuses a question that is longer than MaxQuestion.
var ErrLongQuestion = fmt.Errorf("a question may have at most %d characters", MaxQuestion)

// Subject is a copy of one person at one moment. It holds no way back to the town.
type Subject struct {
	*world.Profile
	At world.Tick

	// File reads their older memories. It may be nil.
	File func(context.Context, world.FileQuery) (world.Filed, error)

	state    world.State
	exchange []world.Heard
}

// Copy takes somebody out of the state that the record has at a tick.
func Copy(state world.State, who *world.Profile, at world.Tick) *Subject {
	return &Subject{Profile: who, At: at, state: state}
}

// Reply is a question, its answer, and what the answer drew on.
type Reply struct {
	Question string         `json:"question"`
	Who      world.Key      `json:"who"`
	Name     string         `json:"name"`
	Text     string         `json:"text"` // empty if the person said nothing
	Thought  string         `json:"thought"`
	Source   world.Source   `json:"source"`
	Memories []world.Memory `json:"memories"`
}

// Ask puts a question to the copy, by way of a mind.
func (s *Subject) Ask(ctx context.Context, question string, think func(context.Context, world.Cue) (world.Turn, error)) (Reply, error) {
	if utf8.RuneCountInString(question) > MaxQuestion {
		return Reply{}, ErrLongQuestion
	}
	cue := recall.Interview(&s.state, s.Key, s.At, question, s.exchange)
	if s.File != nil {
		if _, err := recall.Deepen(s.state.Setting.Language, &cue, func(q world.FileQuery) (world.Filed, error) { return s.File(ctx, q) }); err != nil {
			return Reply{}, err
		}
	}
	turn, err := think(ctx, cue)
	if err != nil {
		return Reply{}, err
	}
	reply := Reply{
		Question: cue.Question, Who: s.Key, Name: s.Name, Text: world.Clean(turn.Say), Thought: world.Clean(turn.Thought),
		Source: turn.Source, Memories: []world.Memory{},
	}
	for _, id := range turn.Sources {
		if memory, held := cue.Memory(id); held {
			reply.Memories = append(reply.Memories, memory)
		}
	}
	s.exchange = append(s.exchange[max(len(s.exchange)+2-window, 0):],
		world.Heard{Text: reply.Question, Move: world.Ask}, world.Heard{Who: s.Key, Text: reply.Text, Move: turn.Move, Shape: turn.Shape})
	return reply, nil
}

// String sets the answer out for reading.
func (r Reply) String() string {
	var text strings.Builder
	if r.Text == "" {
		r.Text = "(says nothing)"
	}
	fmt.Fprintf(&text, "%s (%s): %s\n", r.Name, r.Source, r.Text)
	if r.Thought != "" {
		fmt.Fprintf(&text, "  thinking: %s\n", r.Thought)
	}
	for _, m := range r.Memories {
		fmt.Fprintf(&text, "  recalling day %d %s (%s): %s\n", m.Tick.Day(), m.Tick.Clock(), m.Kind, m.Text)
	}
	return text.String()
}
