package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"iter"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/pack"
)

// The table `terms` lists, for each word, the people who have it. Unlike SQLite's full-text index it
// can also give the nth of them, which is how the rules draw from a circle of any size.
//
// A row holds the low 16 bits of each number in one block, so making it takes little memory.
const blockSize = 1 << 16

// A word is also listed after a mark if it is part of a name, and a circle's whole name after another.
const (
	nameMark   = "@"
	circleMark = "#"
)

// indexer writes the terms of people who come in the order of their numbers.
type indexer struct {
	tx    *sql.Tx
	block int
	terms map[string]*[]byte
}

func (x *indexer) add(p *world.Profile) error {
	if block := p.Number / blockSize; block != x.block {
		if err := x.flush(); err != nil {
			return err
		}
		x.block = block
	}
	for _, term := range world.Terms(p.Searched()) {
		x.list(term, uint16(p.Number))
	}
	for _, term := range world.Terms(p.Name + " " + p.Badge) {
		x.list(nameMark+term, uint16(p.Number))
	}
	for _, circle := range p.Circles {
		x.list(circleMark+circle, uint16(p.Number))
	}
	return nil
}

func (x *indexer) list(term string, low uint16) {
	numbers := x.terms[term]
	if numbers == nil {
		numbers = new([]byte)
		x.terms[strings.Clone(term)] = numbers // or it would keep the whole bio
	}
	if n := len(*numbers); n == 0 || binary.BigEndian.Uint16((*numbers)[n-2:]) != low {
		*numbers = binary.BigEndian.AppendUint16(*numbers, low)
	}
}

func (x *indexer) flush() error {
	defer clear(x.terms)
	insert, err := x.tx.Prepare(`INSERT INTO terms (block, term, numbers) VALUES (?, ?, ?)`) // it ends with tx
	for _, term := range slices.Sorted(maps.Keys(x.terms)) {
		if err == nil {
			_, err = insert.Exec(x.block, term, *x.terms[term])
		}
	}
	return err
}

// blocks returns those that have anybody in them, as JSON.
func (c census) blocks() string {
	blocks := []int{}
	for _, run := range [][2]int{{1, c.written}, {pack.FirstMade, c.made}} {
		for block := run[0] / blockSize; block*blockSize < run[0]+run[1]; block++ {
			blocks = append(blocks, block)
		}
	}
	text, _ := json.Marshal(blocks) // they are numbers
	return string(text)
}

const inBlocks = `block IN (SELECT value FROM json_each(?))`

// numberSet has a bit for each person's number, by block.
type numberSet map[int]*[blockSize / 64]uint64

// having returns those who have every one of some terms after a mark, as a word or the start of one.
func (v *View) having(ctx context.Context, c census, mark string, terms []string) (all numberSet, err error) {
	for i, term := range terms {
		last, some := mark+term, numberSet{}
		if world.Begins(term) {
			last += "\U0010ffff"
		}
		err := v.each(ctx, func(rows *sql.Rows) (bool, error) {
			var block int
			var numbers sql.RawBytes
			err := rows.Scan(&block, &numbers)
			some.add(block, numbers)
			return true, err
		}, `SELECT block, numbers FROM terms WHERE `+inBlocks+` AND term BETWEEN ? AND ?`, c.blocks(), mark+term, last)
		if i > 0 {
			some.keep(all, true)
		}
		if all = some; err != nil || len(all) == 0 {
			return nil, err
		}
	}
	return all, nil
}

func (s numberSet) add(block int, numbers []byte) {
	set := s[block]
	if set == nil {
		set = new([blockSize / 64]uint64)
		s[block] = set
	}
	for ; len(numbers) >= 2; numbers = numbers[2:] {
		low := binary.BigEndian.Uint16(numbers)
		set[low/64] |= 1 << (low % 64)
	}
}

// keep leaves those that are also in another set, or those that are not.
func (s numberSet) keep(other numberSet, inBoth bool) {
	for block, set := range s {
		theirs := other[block]
		for i := range set {
			var both uint64
			if theirs != nil {
				both = set[i] & theirs[i]
			}
			if set[i] &^= both; inBoth {
				set[i] = both
			}
		}
	}
}

func (s numberSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, block := range slices.Sorted(maps.Keys(s)) {
			for i, word := range s[block] {
				for ; word != 0; word &= word - 1 {
					if !yield(block*blockSize + i*64 + bits.TrailingZeros64(word)) {
						return
					}
				}
			}
		}
	}
}

// member returns the number of one of a circle's members, or 0.
func (v *View) member(ctx context.Context, circle string, pick func(members int) int) (number int, err error) {
	c, err := v.census(ctx)
	switch {
	case err != nil || c.total() == 0:
		return 0, err
	case circle == "":
		return c.number(pick(c.total())), nil
	}
	type run struct{ block, members int }
	var runs []run
	members := 0
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var r run
		err := rows.Scan(&r.block, &r.members)
		runs, members = append(runs, r), members+r.members
		return true, err
	}, `SELECT block, length(numbers) / 2 FROM terms WHERE `+inBlocks+` AND term = ? ORDER BY block`, c.blocks(), circleMark+circle)
	if err != nil || members == 0 {
		return 0, err
	}
	n := pick(members)
	for ; n >= runs[0].members; runs = runs[1:] {
		n -= runs[0].members
	}
	var low []byte
	err = v.db.QueryRowContext(ctx, `SELECT substr(numbers, ?, 2) FROM terms WHERE block = ? AND term = ?`, 2*n+1, runs[0].block, circleMark+circle).Scan(&low)
	if err != nil {
		return 0, err
	}
	return runs[0].block*blockSize + int(binary.BigEndian.Uint16(low)), nil
}
