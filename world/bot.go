package world

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"
)

// Bot is one of the four. The zero value is nobody.
type Bot uint8

// The four, in the order that cards and keys use.
const (
	Nobody Bot = iota
	Spark
	Bolt
	Root
	Glitch
)

// Bots lists the four.
var Bots = [...]Bot{Spark, Bolt, Root, Glitch}

var (
	botKeys  = [...]string{"", "spark", "bolt", "root", "glitch"}
	botNames = [...]string{"", "Spark", "Bolt", "Root", "Glitch"}
)

// ParseBot reads a name or an id ("spark", "SPARK-01") in any letter case.
func ParseBot(name string) (Bot, error) {
	key := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(name)), "-01")
	for _, bot := range Bots {
		if bot.String() == key {
			return bot, nil
		}
	}
	return Nobody, fmt.Errorf("nobody here is called %q: the four are spark, bolt, root and glitch", name)
}

// String returns the key that files, commands and JSON use: "spark".
func (b Bot) String() string { return botKeys[b] }

// Name returns the name as prose writes it: "Spark".
func (b Bot) Name() string { return botNames[b] }

// MarshalText implements encoding.TextMarshaler.
func (b Bot) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler. Empty text is nobody.
func (b *Bot) UnmarshalText(text []byte) (err error) {
	if *b = Nobody; len(text) > 0 {
		*b, err = ParseBot(string(text))
	}
	return err
}

// PerBot holds one T for each of the four.
type PerBot[T any] [len(Bots)]T

// Of returns a bot's T. The bot must not be Nobody.
func (p *PerBot[T]) Of(bot Bot) *T { return &p[bot-1] }

// Group is a set of bots.
type Group uint8

// Everyone holds all four.
const Everyone Group = 1<<len(Bots) - 1

// GroupOf returns the group of the given bots.
func GroupOf(bots ...Bot) Group {
	var group Group
	for _, bot := range bots {
		group |= 1 << bot >> 1
	}
	return group
}

// Has reports whether bot is in the group.
func (g Group) Has(bot Bot) bool { return g&GroupOf(bot) != 0 }

// With returns the group and bot.
func (g Group) With(bot Bot) Group { return g | GroupOf(bot) }

// Without returns the group less bot.
func (g Group) Without(bot Bot) Group { return g &^ GroupOf(bot) }

// Len returns how many are in the group.
func (g Group) Len() int { return bits.OnesCount8(uint8(g)) }

// First returns the group's first bot, or Nobody.
func (g Group) First() Bot {
	for bot := range g.All() {
		return bot
	}
	return Nobody
}

// All yields the group's bots in order.
func (g Group) All() iter.Seq[Bot] {
	return func(yield func(Bot) bool) {
		for _, bot := range Bots {
			if g.Has(bot) && !yield(bot) {
				return
			}
		}
	}
}

// Names returns the group as prose: "Spark, Bolt and Root".
func (g Group) Names() string {
	var names []string
	for bot := range g.All() {
		names = append(names, bot.Name())
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
