package files

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Replace leaves at path either all that fill wrote, readable by this user alone, or what was there before.
func Replace(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return writeWhole(path, 0o600, fill)
}

// CreateWhole leaves at path either a new file with all that fill wrote, or nothing. It refuses to write over one.
func CreateWhole(path string, fill func(io.Writer) error) error {
	if err := Vacant(path); err != nil {
		return err
	}
	return writeWhole(path, 0o666, func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		return errors.Join(fill(buffered), buffered.Flush(), Vacant(path)) // filling may take minutes
	})
}

func writeWhole(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	// A file with no name is gone the moment that its writer is, however that ends.
	if file, name := nameless(filepath.Dir(path), mode); file != nil {
		defer file.Close() //nolint:errcheck // Sync has reported
		if err := errors.Join(fill(file), file.Sync()); err != nil {
			return err
		}
		return moveIn(path, name)
	}
	return moveIn(path, func(draft string) error {
		file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		return errors.Join(fill(file), file.Sync(), file.Close())
	})
}

// moveIn has create make a file beside path, and renames it.
func moveIn(path string, create func(draft string) error) error {
	return WithDrafts(filepath.Dir(path), func(drafts string) error {
		draft := filepath.Join(drafts, filepath.Base(path))
		if err := create(draft); err != nil {
			return err
		}
		if err := os.Rename(draft, path); err != nil {
			return err
		}
		// So that a power cut cannot undo it. A folder may allow writing and not this.
		if folder, err := os.Open(filepath.Dir(path)); err == nil {
			_, _ = folder.Sync(), folder.Close()
		}
		return nil
	})
}

// ReplaceList is [Replace] for a file of one item a line.
func ReplaceList[T any](path string, items []T) error {
	var text strings.Builder
	for _, item := range items {
		fmt.Fprintln(&text, item)
	}
	return Replace(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text.String())
		return err
	})
}
