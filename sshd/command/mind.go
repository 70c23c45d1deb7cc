package command

import (
	"io"

	"github.com/spf13/cobra"

	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/operator"
)

var mind = spec{
	use: "mind NAME", short: "Read somebody's mind",
	args: cobra.ExactArgs(1), public: true, needs: Needs{Town: true},
	bind: plain(runMind),
}

var rumors = spec{
	use: "rumors", short: "Show who told whom what, and how the words changed",
	public: true, needs: Needs{Town: true},
	bind: plain(runRumors),
}

type mindReading struct {
	bodyStatus
	Role       string           `json:"role"`
	Bio        string           `json:"bio"`
	Reflection world.Reflection `json:"reflection,omitzero"`
	Thought    world.Thought    `json:"thought,omitzero"`
	Lines      []world.Line     `json:"lines"`
	Memories   []memoryReading  `json:"memories"`
	Beliefs    []world.Belief   `json:"beliefs"`
	Bonds      []bondReading    `json:"bonds"`
}

type memoryReading struct {
	world.Memory
	Day   int    `json:"day"`
	Time  string `json:"time"`
	Scope string `json:"scope"`
}

type bondReading struct {
	world.Bond
	Feeling string `json:"feeling"`
}

func runMind(s *session, args []string) error {
	snap, err := s.snapshot()
	if err != nil {
		return err
	}
	who, err := snap.Called(args[0])
	if err != nil {
		return operator.Mistaken(err)
	}
	return show(s, readMind(snap, who), func(w io.Writer) { _, _ = io.WriteString(w, tui.MindText(snap, who.Key, pageWidth)) })
}

func readMind(snap *world.Snapshot, who *world.Person) mindReading {
	m := &who.Mind
	reading := mindReading{
		bodyStatus: bodyOf(snap, who), Role: who.Trade, Bio: who.Bio, Reflection: m.Reflection, Thought: m.Thought,
		Lines: orEmpty(m.Lines), Beliefs: orEmpty(m.Beliefs), Memories: []memoryReading{},
	}
	for _, memory := range m.Memories {
		reading.Memories = append(reading.Memories, memoryReading{memory, memory.Tick.Day(), memory.Tick.Clock(), memory.Scope()})
	}
	for _, bond := range snap.BondsOf(who) {
		reading.Bonds = append(reading.Bonds, bondReading{bond, bond.Feeling()})
	}
	return reading
}

func runRumors(s *session, _ []string) error {
	snap, err := s.snapshot()
	if err != nil {
		return err
	}
	return show(s, orEmpty(snap.Rumors), func(w io.Writer) { _, _ = io.WriteString(w, tui.RumorTrees(snap, pageWidth)) })
}
