// Package private reads and replaces the small text files in a town's data folder.
package private

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxText is room for thousands of keys, and stops a wrong path from filling memory.
const maxText = 4 << 20

// Text reads r as UTF-8, or as whatever its byte-order mark says.
func Text(r io.Reader) (string, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxText+1))
	if len(text) > maxText {
		return "", fmt.Errorf("it is over %d MiB, so it must be the wrong file", maxText>>20)
	}
	return string(text), err
}

// Read returns a file's text. A file that does not exist is empty.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	text, err := Text(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

var lineEnd = regexp.MustCompile(`\r*\n|\r`)

// Lines splits text at the line ends of any system.
func Lines(text string) []string {
	if text = strings.TrimRight(text, "\r\n"); text == "" {
		return nil
	}
	return lineEnd.Split(text, -1)
}

// Write replaces a file all at once, readable only by the owner of its folder.
func Write(path, text string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // gone already, once renamed
	_, err = draft.WriteString(text)
	if err := errors.Join(err, handOver(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// handOver keeps a file that was written under sudo readable by the service that owns the folder.
func handOver(file *os.File) error {
	if os.Geteuid() != 0 {
		return nil
	}
	folder, err := os.Stat(filepath.Dir(file.Name()))
	if err != nil {
		return err
	}
	owner := folder.Sys().(*syscall.Stat_t)
	return file.Chown(int(owner.Uid), int(owner.Gid))
}
