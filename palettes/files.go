package palettes

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pelletier/go-toml/v2"
)

//go:embed inks.toml colors art
var files embed.FS

var (
	inks     = must(loadInks(files))
	schemes  = must(loadSchemes(files))
	drawings = must(loadArt(files))
)

// must stops the program on a mistake in an embedded file, which no build that passes its tests has.
func must[T any](v T, err error) T {
	if err != nil {
		panic("palettes/" + err.Error())
	}
	return v
}

// readTOML decodes a file, and refuses a key that T has no place for.
func readTOML[T any](fsys fs.FS, path string) (v T, err error) {
	file, err := fsys.Open(path)
	if err != nil {
		return v, err
	}
	err = errors.Join(toml.NewDecoder(file).DisallowUnknownFields().Decode(&v), file.Close())
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		return v, fmt.Errorf("%s:\n%s", path, syntax.String())
	}
	return v, err
}
