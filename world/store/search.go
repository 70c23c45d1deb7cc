package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

const (
	// daysSearched is about a night's worth. A search reads on past them only until it finds something.
	daysSearched = 100
	// filedSearched bounds what a common word brings from the file.
	filedSearched = 10_000
)

// Search returns the public texts that hold some words in any letter case. A text comes once for each
// place in which it stands.
func (v *View) Search(ctx context.Context, words string) ([]world.Excerpt, error) {
	found, err := v.excerpts(ctx, strings.ToLower(words))
	return found, explain(v.path, err)
}

func (v *View) excerpts(ctx context.Context, words string) (found []world.Excerpt, err error) {
	strikes, err := v.phrases(ctx)
	if err != nil {
		return nil, err
	}
	var read world.Editor = func(x world.Excerpt) string {
		if !strings.Contains(strings.ToLower(x.Text), words) {
			return x.Text
		}
		if x.Text = strikes.Text(x.Text); x.Text != world.Struck {
			found = append(found, x)
		}
		return x.Text
	}
	if err := v.readLasting(ctx, read, `text LIKE ?`, like(words)); err != nil {
		return nil, err
	}
	if err := v.readChronicle(ctx, read, like(words)); err != nil {
		return nil, err
	}
	if err := v.readResidents(ctx, read, like(words), func() bool { return len(found) < filedSearched }); err != nil {
		return nil, err
	}
	searched := 0
	for day, err := range v.storedDays(ctx, 0, math.MaxInt, true) {
		if searched++; err != nil || searched > daysSearched && len(found) > 0 {
			return found, err
		}
		lines, err := v.lines(&day)
		if err != nil {
			return nil, err
		}
		events, err := day.decode(mentioning(lines, words), nil)
		if err != nil {
			return nil, err
		}
		for _, e := range events {
			before := len(found)
			// What an event only repeats is found where it began, unless somebody brings it on stage.
			if read.Event(e); !slices.Contains(arrivals, e.Kind) {
				found = append(found[:before], world.Only(found[before:], func(x world.Excerpt) bool { return x.ID != 0 })...)
			}
		}
	}
	return found, nil
}

// arrivals are the events that may carry texts from outside the recorded days.
var arrivals = []world.Kind{world.KindEnter, world.KindProfile}

// readLasting reads the texts that outlive their days: those in the first and last states, in dormant
// minds, and in the filed memories that a condition picks.
func (v *View) readLasting(ctx context.Context, read world.Editor, filed string, args ...any) error {
	about, err := v.about(ctx)
	if err != nil || !about.Opened() {
		return err
	}
	first, err := v.dayBegins(ctx, about.FirstDay)
	if err != nil {
		return err
	}
	last, _, _, err := v.state(ctx, about.Tick)
	if err != nil {
		return err
	}
	read.State(last)
	read.State(first)
	if err := v.eachDormant(ctx, func(d world.Dossier) { read.Dossier(d) }); err != nil {
		return err
	}
	return v.eachFiled(ctx, func(who world.Key, m world.Memory) { read.Memories(who, []world.Memory{m}) },
		filed+` ORDER BY id DESC LIMIT ?`, append(args, filedSearched)...)
}

func (v *View) readArrivals(ctx context.Context, read world.Editor) error {
	for day, err := range v.storedDays(ctx, 0, math.MaxInt, true) {
		if err != nil {
			return err
		}
		events, err := v.events(&day, arrivals)
		if err != nil {
			return err
		}
		for _, e := range events {
			read.Event(e)
		}
	}
	return nil
}

// readResidents reads what the pack says of people, of whom some have never been on stage, and parted pairs' landmarks.
func (v *View) readResidents(ctx context.Context, read world.Editor, pattern string, more func() bool) error {
	marks, err := decodeAll[world.Landmark](ctx, v, `SELECT landmark FROM landmarks WHERE landmark LIKE ?`, pattern)
	if read.Dossier(world.Dossier{Landmarks: marks}); err != nil {
		return err
	}
	return v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var text sql.RawBytes
		if err := rows.Scan(&text); err != nil {
			return false, err
		}
		r, err := decodeResident(text)
		if read.Profile(r.Profile); err == nil {
			read.Memories(r.Key, r.Unnumbered())
		}
		return more(), err
	}, `SELECT resident FROM people WHERE resident LIKE ?`, pattern)
}

func (v *View) readChronicle(ctx context.Context, read world.Editor, pattern string) error {
	return v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var text []byte
		if err := rows.Scan(&text); err != nil {
			return false, err
		}
		e, err := decode[world.Event](text)
		read.Event(e)
		return true, err
	}, `SELECT event FROM chronicle WHERE event LIKE ? ORDER BY id DESC LIMIT ?`, pattern, world.MaxLogQuery)
}

// like returns a pattern that matches at least the texts, plain or in JSON, that hold words. LIKE knows
// the case of ASCII letters only.
func like(words string) string {
	const longest = 200
	letters := []rune(words)
	return "%" + strings.Map(func(r rune) rune {
		if r == ' ' || unicode.IsDigit(r) || unicode.IsLetter(r) && (r <= unicode.MaxASCII || unicode.SimpleFold(r) == r) {
			return r
		}
		return '%'
	}, string(letters[:min(len(letters), longest)])) + "%"
}

// mentioning returns the lines of events that may hold one of some phrases, which are in lower case.
func mentioning(lines []byte, phrases ...string) (kept []byte) {
	escaped := world.Mapped(phrases, func(phrase string) []byte {
		text, _ := json.Marshal(strings.Trim(phrase, `"`)) // strings always encode
		return text[1 : len(text)-1]
	})
	for line := range bytes.Lines(lines) {
		if isOneOf(line, wordless) {
			continue
		}
		if lower := bytes.ToLower(line); slices.ContainsFunc(escaped, func(phrase []byte) bool { return bytes.Contains(lower, phrase) }) {
			kept = append(kept, line...)
		}
	}
	return kept
}

// wordless events are most of a day.
var wordless = []world.Kind{world.KindBody, world.KindBonds}
