package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestOnlyAbandonedDraftsAreSwept(t *testing.T) {
	dir := t.TempDir()
	abandoned, theirs := filepath.Join(dir, draftsPrefix+"1"), filepath.Join(dir, ".stage-prod")
	err := WithDrafts(dir, func(busy string) error {
		if err := errors.Join(os.MkdirAll(abandoned+"/town", 0o700), os.Mkdir(theirs, 0o700), ReplaceList(dir+"/list", []int{1})); err != nil {
			return err
		}
		_, err := os.Stat(busy)
		return err
	})
	if left, _ := filepath.Glob(dir + "/.*"); err != nil || len(left) != 1 || left[0] != theirs {
		t.Errorf("got %v, and there is left %v", err, left)
	}
}

func TestAReplacementThatFailsLeavesTheFileAndNoDraft(t *testing.T) {
	dir := t.TempDir()
	path, full := filepath.Join(dir, "list"), errors.New("the disk is full")
	wantAlone := func() {
		if left, _ := os.ReadDir(dir); len(left) != 1 {
			t.Errorf("the folder holds %v", left)
		}
	}
	err := errors.Join(ReplaceList(path, []string{"old"}), Replace(path, func(w io.Writer) error {
		if runtime.GOOS == "linux" {
			wantAlone() // as a kill would find it
		}
		_, _ = io.WriteString(w, "new")
		return full
	}))
	if content, _ := os.ReadFile(path); !errors.Is(err, full) || string(content) != "old\n" {
		t.Errorf("got %v, and the file holds %q", err, content)
	}
	wantAlone()
}

func TestANewFileAppearsWholeAndNeverOverAnother(t *testing.T) {
	path := filepath.Join(t.TempDir(), "film")
	err := CreateWhole(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<16))
		return errors.Join(err, Vacant(path), os.WriteFile(path, []byte("theirs"), 0o600))
	})
	if content, _ := os.ReadFile(path); err == nil || err.Error() != taken(path).Error() || string(content) != "theirs" {
		t.Errorf("got %v, and the file holds %d bytes", err, len(content))
	}
}
