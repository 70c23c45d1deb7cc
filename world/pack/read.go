package pack

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/tomlfile"
)

// The files of a pack. Only the first is needed.
const (
	MainFile    = "town.toml"
	PeopleFile  = "people.csv"
	peopleHead  = "people.csv (head)" // what is held of a long one
	linesFolder = "lines"
	artFolder   = "art"
)

var tomlFiles = []string{MainFile, "people.toml", "map.toml", "rumors.toml", "happenings.toml", "interludes.toml", "sentences.toml", "population.toml", "turning.toml"}

// Read returns the pack's files from a folder, and passes over all else that is there.
func Read(folder fs.FS) ([]File, error) { return read(folder, linesFolder, artFolder) }

// LoadBuiltin returns a pack that is part of the program. Its lines are most of it, and few commands
// need them, so they stay where they are until [Script.Own] is called.
func LoadBuiltin(name string, folder, defaults fs.FS) (*Pack, error) {
	found, err := read(folder, artFolder)
	if err != nil {
		return nil, err
	}
	p, err := Load(found, defaults)
	if err != nil {
		return nil, err
	}
	p.Builtin, p.Files, p.Script.unread = name, nil, folder
	return p, nil
}

// Own returns the files of the pack's own lines.
func (s *Script) Own() ([]File, error) {
	if s.Files == nil && s.unread != nil {
		return readFolder(s.unread, linesFolder)
	}
	return s.Files, nil
}

func read(folder fs.FS, subfolders ...string) ([]File, error) {
	var found []File
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, tomlfile.Problem{Advice: pathless(err).Error()}
	}
	for _, name := range append(tomlFiles, PeopleFile) {
		most := maxTOML
		if name == PeopleFile {
			most = MaxCSV
		}
		spelled := world.Only(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) })
		if len(spelled) == 0 {
			continue
		} else if len(spelled) > 1 {
			return nil, tomlfile.Problem{Where: spelled[0].Name(), Advice: spelled[1].Name() + " is there too: keep one of the two"}
		}
		file, err := readFile(folder, spelled[0].Name(), most)
		if err != nil {
			return nil, err
		}
		file.Name = strings.ToLower(file.Name)
		found = append(found, file)
	}
	for _, name := range subfolders {
		some, err := readFolder(folder, name)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	return found, nil
}

// Strays returns a doubt about each file in a folder that looks as if it were meant to be read, and is not.
func Strays(folder fs.FS) (doubts []tomlfile.Problem) {
	known := world.Appended(tomlFiles, PeopleFile)
	entries, _ := fs.ReadDir(folder, ".") // Read says why it cannot be
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if strayName.MatchString(name) && !slices.Contains(known, name) && len(doubts) < maxDoubts {
			doubts = append(doubts, tomlfile.Problem{Where: entry.Name(), Advice: "a pack has no file of this name, so it is not read: " + tomlfile.Suggest(name, known)})
		}
	}
	return doubts
}

var strayName = regexp.MustCompile(`^[^.].*\.(toml|csv|tsv|xlsx)(\.txt)?$`)

func readFolder(folder fs.FS, name string) ([]File, error) {
	var entries []fs.DirEntry
	info, err := fs.Stat(folder, name)
	if err == nil && !info.IsDir() { // opening a pipe would wait for ever
		err = errors.New("it is a file")
	} else if err == nil {
		entries, err = fs.ReadDir(folder, name)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, tomlfile.Problem{Where: name, Advice: fmt.Sprintf("%v: it must be a folder inside the pack's", pathless(err))}
	}
	var found []File
	room := maxFolder
	for _, entry := range entries {
		// Editors and archivers leave hidden files of the same ending.
		if !strings.EqualFold(path.Ext(entry.Name()), ".txt") || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		file, err := readFile(folder, path.Join(name, entry.Name()), maxFolder)
		if err != nil {
			return nil, err
		}
		if found, room = append(found, file), room-len(file.Text); len(found) > maxFiles || room < 0 {
			return nil, tomlfile.Problem{Where: name, Advice: fmt.Sprintf("it may hold %d files, of %d MiB in all", maxFiles, maxFolder>>20)}
		}
	}
	return found, nil
}

// Whole is a file that is too long to hold. It stays open, to be read through if it has changed.
type Whole struct {
	file     io.ReaderAt
	size     int64
	modified time.Time
}

// headSize is how much of people.csv a pack holds: room for a full stage with the longest bios.
const headSize = 512 << 10

func readFile(folder fs.FS, name string, most int) (File, error) {
	file, err := openFile(folder, name, most)
	if err != nil {
		return File{}, tomlfile.Problem{Where: name, Advice: pathless(err).Error()}
	}
	return file, nil
}

func openFile(folder fs.FS, name string, most int) (File, error) {
	info, err := fs.Stat(folder, name)
	switch {
	case err != nil:
		return File{}, err
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return File{}, errors.New("it must be an ordinary file")
	case info.Size() > int64(most):
		return File{}, fmt.Errorf("it is over the limit of %d MiB", most>>20)
	}
	file, err := folder.Open(name)
	if err != nil {
		return File{}, err
	}
	if whole, ok := file.(io.ReaderAt); ok && strings.EqualFold(name, PeopleFile) && info.Size() > headSize {
		head, err := io.ReadAll(files.Decode(io.NewSectionReader(whole, 0, headSize)))
		return File{Name: peopleHead, Text: string(head), Whole: &Whole{whole, info.Size(), info.ModTime()}}, err
	}
	defer file.Close() //nolint:errcheck // only read
	text, err := files.Text(file, most)
	return File{Name: name, Text: text}, err
}
