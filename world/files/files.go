// Package files reads text files as people save them, and replaces private files all at once.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxText is room for thousands of keys or questions, and stops a wrong path from filling memory.
const MaxText = 4 << 20

// Decode reads r as UTF-8, or as whatever its byte-order mark says.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// Text decodes all of r, and refuses more than most bytes.
func Text(r io.Reader, most int) (string, error) {
	text, err := io.ReadAll(io.LimitReader(Decode(r), int64(most)+1))
	if len(text) > most {
		return "", fmt.Errorf("it is over %d KiB, so it must be the wrong file", most>>10)
	}
	return string(text), err
}

// Read is [Text] for the file at path. Its error is an [*fs.PathError].
func Read(path string, most int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	text, err := Text(file, most)
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named {
		err = &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return text, err
}

// List returns the lines of a file that is empty for as long as it does not exist.
func List(path string) ([]string, error) {
	text, err := Read(path, MaxText)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return Lines(text), err
}

var lineEnd = regexp.MustCompile(`\r*\n|\r`)

// Lines splits text at the line ends of any system.
func Lines(text string) []string {
	if text = strings.TrimRight(text, "\r\n"); text == "" {
		return nil
	}
	if !strings.Contains(text, "\r") { // as most are, and far quicker
		return strings.Split(text, "\n")
	}
	return lineEnd.Split(text, -1)
}

// Create makes a file, and never writes over one that is there.
func Create(path string, mode fs.FileMode) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrExist) {
		return nil, taken(path)
	}
	return file, err
}

// Vacant returns an error if anything is at path.
func Vacant(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return taken(path)
	}
	return nil
}

func taken(path string) error {
	return fmt.Errorf("%s is already there: remove it, or choose another name", path)
}
