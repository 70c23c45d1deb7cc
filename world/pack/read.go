package pack

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"grokbox/world/files"
	"grokbox/world/tomlfile"
)

// The files of a pack. Only the first is needed.
const (
	MainFile    = "town.toml"
	peopleFile  = "people.csv"
	peopleHead  = "people.csv (head)" // what is held of a long one
	linesFolder = "lines"
	artFolder   = "art"
)

var tomlFiles = []string{MainFile, "map.toml", "rumors.toml", "happenings.toml", "sentences.toml"}

// Read returns the pack's files from a folder, and passes over all else that is there.
func Read(folder fs.FS) ([]File, error) {
	var found []File
	for _, name := range append(tomlFiles, peopleFile) {
		most := maxTOML
		if name == peopleFile {
			most = maxCSV
		}
		if _, err := fs.Lstat(folder, name); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		file, err := readFile(folder, name, most)
		if err != nil {
			return nil, err
		}
		found = append(found, file)
	}
	for _, name := range []string{linesFolder, artFolder} {
		some, err := readFolder(folder, name)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	return found, nil
}

func readFolder(folder fs.FS, name string) ([]File, error) {
	entries, err := fs.ReadDir(folder, name)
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
	if whole, ok := file.(io.ReaderAt); ok && name == peopleFile && info.Size() > headSize {
		head, err := io.ReadAll(files.Decode(io.NewSectionReader(whole, 0, headSize)))
		return File{Name: peopleHead, Text: string(head), Whole: &Whole{whole, info.Size(), info.ModTime()}}, err
	}
	defer file.Close() //nolint:errcheck // only read
	text, err := files.Text(file, most)
	return File{Name: name, Text: text}, err
}
