// Package importer makes an ordinary pack of other programs' people: a Generative Agents folder,
// character cards and spreadsheets. What it reads is data, never an instruction.
package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"
)

const (
	// maxFile is room for a card's picture, or the memories of a long run. A CSV of people has a pack's limit.
	maxFile = 64 << 20
	// maxNotes keeps a thousand files from filling the screen.
	maxNotes = 40
)

// town is a pack in the making.
type town struct {
	name   string
	people []*person
	maze   *maze    // nil for a default map
	tables []string // the paths of CSVs of people
	agents agentParts

	seen   map[string]bool // the files that have been read
	names  map[world.Key]int
	notes  []string
	unsaid int
}

// Import returns the files of a pack with everyone who is found at some paths, and notes on what was
// changed or left out.
func Import(name string, paths ...string) (found []pack.File, notes []string, err error) {
	t := &town{name: name, seen: map[string]bool{}, names: map[world.Key]int{}}
	for _, path := range paths {
		if err := t.read(path); err != nil {
			return nil, nil, err
		}
	}
	if err := t.readAgents(); err != nil {
		return nil, nil, err
	}
	if found, err = t.files(); t.unsaid > 0 {
		t.notes = append(t.notes, fmt.Sprintf("And %d more such notes.", t.unsaid))
	}
	return found, t.notes, err
}

func (t *town) notef(format string, args ...any) {
	if len(t.notes) < maxNotes {
		t.notes = append(t.notes, fmt.Sprintf(format, args...))
	} else {
		t.unsaid++
	}
}

func (t *town) read(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return failed(path, err)
	} else if !info.IsDir() {
		return t.readFile(path)
	}
	if found, err := t.agents.findIn(path); found || err != nil {
		return err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return failed(path, err)
	}
	// A folder of cards has other things in it too, so one that cannot be read stops nothing.
	var unread tomlfile.Problems
	read := 0
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := t.readFile(filepath.Join(path, entry.Name())); err != nil {
			unread.Add(err)
			t.notef("Left out %v.", err)
		} else {
			read++
		}
	}
	if read == 0 {
		return errors.Join(fmt.Errorf("%s holds no Generative Agents personas, character cards or CSV of people", path), unread.Err())
	}
	return nil
}

// firstTime keeps a file that is named twice, as by itself and by its folder, from counting twice.
func (t *town) firstTime(path string) bool {
	path, _ = filepath.Abs(path)
	first := !t.seen[path]
	t.seen[path] = true
	return first
}

func (t *town) readFile(path string) error {
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case !t.firstTime(path):
		return nil
	case filepath.Base(path) == personaFile:
		t.agents.personas = append(t.agents.personas, path)
		return nil
	case ending == ".json" || ending == ".png" || ending == ".apng" || ending == ".charx":
		return t.readCard(path)
	case ending == ".csv" || ending == ".tsv" || ending == ".txt":
		return t.findTable(path)
	case ending == ".xlsx" || ending == ".xls" || ending == ".ods" || ending == ".numbers":
		return fmt.Errorf(`%s: this is a workbook: save it as "CSV UTF-8"`, path)
	case ending == ".webp" || ending == ".jpg" || ending == ".jpeg":
		return fmt.Errorf("%s: only a PNG picture can hold a card: export it as PNG or JSON", path)
	}
	return fmt.Errorf("%s: it is not a .json, .png, .charx or .csv file", path)
}

// failed names the file once.
func failed(path string, err error) error {
	if wrong, ok := errors.AsType[*os.PathError](err); ok {
		err = wrong.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func open(path string, most int64) (*os.File, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, failed(path, err)
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, fmt.Errorf("%s: it is not an ordinary file", path)
	case info.Size() > most:
		return nil, fmt.Errorf("%s: it is over the limit of %d MiB", path, most>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, failed(path, err)
	}
	return file, nil
}

func readAll(path string) ([]byte, error) {
	file, err := open(path, maxFile)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	return io.ReadAll(file)
}

func decodeText(path string, raw []byte) (string, error) {
	text, err := files.Text(bytes.NewReader(raw), maxFile)
	if err == nil && !utf8.Valid(raw) && strings.Contains(text, "\ufffd") {
		err = errors.New("some of its letters are not UTF-8: save it as UTF-8 text")
	}
	if err != nil {
		return "", failed(path, err)
	}
	return text, nil
}

func readText(path string) (string, error) {
	raw, err := readAll(path)
	if err != nil {
		return "", err
	}
	return decodeText(path, raw)
}

func readJSON[T any](path string, into *T) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	return decodeJSON(path, text, into)
}

func decodeJSON[T any](path, text string, into *T) error {
	at := func(offset int64) tomlfile.Spot { return tomlfile.Line(path, 1+strings.Count(text[:offset], "\n")) }
	err := json.Unmarshal([]byte(text), into)
	if wrong, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: this is not JSON: %w", at(wrong.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: %s cannot be a JSON %s", at(min(wrong.Offset, int64(len(text)))), cmp.Or(wrong.Field, "the whole file"), wrong.Value)
	}
	if err != nil {
		return failed(path, err)
	}
	return nil
}
