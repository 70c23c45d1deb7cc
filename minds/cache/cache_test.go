package cache_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"grokbox/minds/cache"
	"grokbox/world/sqlite"
)

func open(t *testing.T, path string, size int) *cache.Cache {
	t.Helper()
	c, err := cache.Open(path, size)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestTheNewestRepliesOutliveARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd ?#% name.db")
	first := open(t, path, 3)
	for i := range byte(5) {
		if err := first.Put(cache.Key{i}, fmt.Sprint("reply ", i)); err != nil {
			t.Fatal(err)
		}
	}
	second := open(t, path, 3) // the first is never closed, as after a crash
	for i, want := range []string{"", "", "reply 2", "reply 3", "reply 4"} {
		if got, found, err := second.Get(cache.Key{byte(i)}); got != want || found != (want != "") || err != nil {
			t.Errorf("key %d: got %q, %t, %v; want %q", i, got, found, err, want)
		}
	}
}

func TestADamagedFileIsStartedAfresh(t *testing.T) {
	path := filepath.Join(t.TempDir(), cache.FileName)
	if err := os.WriteFile(path, []byte(strings.Repeat("not a database ", 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := open(t, path, 3).Put(cache.Key{}, "reply"); err != nil {
		t.Error(err)
	}
}

func TestAnotherProgramsDatabaseIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), cache.FileName)
	db := sqlite.Connect(path, "mode=rwc")
	_, err := db.Exec(`CREATE TABLE thumbnails (image BLOB)`)
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := cache.Open(path, 3); !errors.Is(err, sqlite.ErrForeign) {
		t.Errorf("got %v", err)
	}
}
