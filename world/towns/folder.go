package towns

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"
)

// DirOf returns a pack's folder, given that or its main file.
func DirOf(path string) string {
	if filepath.Base(path) == pack.MainFile {
		return filepath.Dir(path)
	}
	return path
}

// Read returns the files of the pack in a folder. No link leads it out of that folder.
func Read(dir string) ([]pack.File, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() { // opening a pipe would wait for ever
		cause := cmp.Or(errors.Unwrap(err), errors.New("it is not a folder"))
		return nil, tomlfile.Problem{Advice: fmt.Sprintf("%v: name a built-in town (%s) or a pack's folder, which `grokbox new DIR` makes", cause, strings.Join(Builtins(), ", "))}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, tomlfile.Problem{Advice: errors.Unwrap(err).Error()}
	}
	defer root.Close() //nolint:errcheck // only read
	return pack.Read(root.FS())
}

// Identify says which town a word means without loading it: a built-in one, the pack in a folder, or
// else any town of that name.
func Identify(nameOrDir string) pack.Identity {
	if IsBuiltin(nameOrDir) {
		return pack.Identity{Builtin: nameOrDir}
	}
	dir, _ := filepath.Abs(DirOf(nameOrDir))
	resolved, err := filepath.EvalSymlinks(dir)
	if _, absent := os.Lstat(filepath.Join(resolved, pack.MainFile)); nameOrDir == "" || err != nil || absent != nil {
		return pack.Identity{Name: filepath.Base(dir)}
	}
	return pack.Identity{Dir: resolved, Name: pack.NameIn(os.DirFS(resolved))}
}

// Vacant fails unless a pack can be written in a folder without touching anything that is there.
func Vacant(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s cannot hold a pack (%w): name a new folder", dir, errors.Unwrap(err))
	}
	if entry, found := world.Find(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }); found {
		return fmt.Errorf("%s already holds %s: name a new or empty folder", dir, entry.Name())
	}
	return nil
}

// Write saves a pack in a vacant folder, whole or not at all.
func Write(dir string, files []pack.File) (err error) {
	if err := Vacant(dir); err != nil {
		return err
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		top, _, _ := strings.Cut(file.Name, "/")
		defer func() {
			if err != nil {
				_ = os.RemoveAll(filepath.Join(dir, top))
			}
		}()
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(file.Text), 0o666)); err != nil {
			return err
		}
	}
	return nil
}
