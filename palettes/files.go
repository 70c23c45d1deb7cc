package palettes

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed inks.toml colors art
var files embed.FS

var (
	inks    = must(loadInks(files))
	schemes = must(loadSchemes(files))
)

// must stops the program on a mistake in an embedded file, which no build that passes its tests has.
func must[T any](v T, err error) T {
	if err != nil {
		panic("palettes/" + err.Error())
	}
	return v
}

// readText reads a file, less the byte order mark that some editors add.
func readText(fsys fs.FS, path string) (string, error) {
	data, err := fs.ReadFile(fsys, path)
	return strings.TrimPrefix(string(data), "\ufeff"), err
}

// readTOML decodes a file, and refuses a key that T has no place for.
func readTOML[T any](fsys fs.FS, path string) (v T, err error) {
	text, err := readText(fsys, path)
	if err != nil {
		return v, err
	}
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&v)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		return v, fmt.Errorf("%s:\n%s", path, syntax.String())
	}
	return v, err
}
