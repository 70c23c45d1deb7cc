package pack

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"io"
	"iter"
	"maps"
	"strings"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/tomlfile"
)

// Resident is somebody as a town's rows keep them, until they are wanted on stage.
type Resident struct {
	*world.Profile
	Work     world.Place `json:"work,omitempty"`
	Memories []string    `json:"memories,omitempty"` // what they start with, oldest first
}

// PastInStream is how many of the memories that somebody starts with are in their stream. All are on file.
const PastInStream = 12

// Past returns one of the memories that a resident starts with.
func (r *Resident) Past(id world.ID, text string, now world.Tick) world.Memory {
	const importance = 6
	return world.Memory{ID: id, Kind: world.Observed, Tick: now, Importance: importance, Circle: world.Group{r.Key}, Text: text, Tag: world.TagPast}
}

// Unnumbered returns the memories of a resident who has yet to come on stage. No event has numbered
// them, so they count up to -1.
func (r *Resident) Unnumbered() (memories []world.Memory) {
	for i, text := range r.Memories {
		memories = append(memories, r.Past(world.ID(i-len(r.Memories)), text, world.Opening))
	}
	return memories
}

// Person returns a resident who has yet to come on stage.
func (r *Resident) Person() *world.Person {
	return &world.Person{Profile: r.Profile, Mind: world.Mind{Bonds: world.Mapped(r.Ties, world.Tie.Bond), Memories: world.Newest(r.Unnumbered(), PastInStream)}}
}

// census is what it takes to list everyone whom a pack writes.
type census struct {
	loader  *loader
	held    []*Character // those of the TOML, and the first of the CSV
	heldCSV int          // how many of them are the CSV's
	csv     File
}

// Stamp changes whenever [Pack.Written] would. It is empty for a pack that has only the head of its
// people.csv, as the one that a town keeps does: that town's rows are the rest.
func (p *Pack) Stamp() string {
	csv := p.census.csv
	if csv.Name == peopleHead && csv.Whole == nil {
		return ""
	}
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	for _, c := range p.census.held {
		_ = encoder.Encode(c.Resident) // it is plain data
	}
	if _, _ = io.WriteString(hash, csv.Text); csv.Whole != nil {
		fmt.Fprint(hash, csv.Whole.size, csv.Whole.modified.UnixNano())
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Written yields everyone whom the pack's files name, in order, and holds only one at a time. After
// a mistake it yields nobody more, and ends with an error of one or more of [tomlfile.Problem].
func (p *Pack) Written() iter.Seq2[*Resident, error] {
	return func(yield func(*Resident, error) bool) {
		c, more := &p.census, true
		for _, held := range c.held {
			if !yield(&held.Resident, nil) {
				return
			}
		}
		l := *c.loader
		l.Problems, l.names, l.tempers.dealt = nil, maps.Clone(l.names), maps.Clone(l.tempers.dealt)
		row := 0
		l.readCSV(c.csv.reader(), func(written person) bool {
			if row++; row <= c.heldCSV {
				return true
			}
			number := len(c.held) + row - c.heldCSV
			if number > MaxPeople {
				l.Addf(written.at, "a town may have %d people", MaxPeople)
				return false
			}
			if r := l.resident(&written, number); r != nil && len(l.Problems) == 0 {
				more = yield(r, nil)
			}
			return more
		})
		if more && len(l.Problems) > 0 {
			yield(nil, l.Err())
		}
	}
}

// Count returns how many people a new town would have, or what is wrong with them. It reads all of
// people.csv, where [Load] reads only the head of a long one, so that a start is quick.
func (p *Pack) Count() (count int, err error) {
	if p.Stamp() == "" {
		return len(p.census.held), nil
	}
	for _, err = range p.Written() {
		count++
	}
	if p.Population != nil {
		count = max(count, p.Population.Size)
	}
	return count, err
}

func (f File) reader() io.Reader {
	if f.Whole != nil {
		return files.Decode(io.NewSectionReader(f.Whole.file, 0, f.Whole.size))
	}
	return strings.NewReader(f.Text)
}

// names gives the number of whoever has each key or name. It holds hashes, since there may be millions.
type names map[uint64]int32

var nameSeed = maphash.MakeSeed()

// claim gives a person their key and name, or says who has one already.
func (l *loader) claim(p *person, number int) {
	for _, name := range []world.Key{p.Key, world.KeyOf(p.Name)} {
		hash := maphash.String(nameSeed, string(name))
		if first, taken := l.names[hash]; taken && int(first) != number && name != world.Nobody {
			l.Addf(p.at.In("name"), "there is already somebody called %s, at %s: give one of them another name", p.Name, l.spotOf(int(first)))
			return
		}
		l.names[hash] = int32(number)
	}
}

// spotOf returns where the person with a number is written.
func (l *loader) spotOf(number int) (at tomlfile.Spot) {
	if number <= len(l.doc.People) {
		return l.doc.People[number-1].at
	}
	again, n := *l, len(l.doc.People)-l.census.heldCSV
	again.Problems = nil
	again.readCSV(l.census.csv.reader(), func(p person) bool {
		at, n, again.Problems = p.at, n+1, nil
		return n < number
	})
	return at
}
