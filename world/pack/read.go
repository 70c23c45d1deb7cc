package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"grokbox/world/files"
	"grokbox/world/tomlfile"
)

// The files of a pack. Only the first is needed.
const (
	MainFile    = "town.toml"
	peopleFile  = "people.csv"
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

func readFile(folder fs.FS, name string, most int) (File, error) {
	text, err := readText(folder, name, most)
	if err != nil {
		return File{}, tomlfile.Problem{Where: name, Advice: pathless(err).Error()}
	}
	return File{name, text}, nil
}

func readText(folder fs.FS, name string, most int) (string, error) {
	switch info, err := fs.Stat(folder, name); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return "", errors.New("it must be an ordinary file")
	case info.Size() > int64(most):
		return "", fmt.Errorf("it is over the limit of %d MiB", most>>20)
	}
	file, err := folder.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	return files.Text(file, most)
}
