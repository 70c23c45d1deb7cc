package store_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"grokbox/world/store"
)

func fill(t *testing.T, dir, content string, names ...string) {
	check(t, os.MkdirAll(dir, 0o700))
	for _, name := range names {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content+name), 0o600))
	}
}

func TestAnInstallThatIsCutOffAnywhereShowsNoMixtureAndIsFinished(t *testing.T) {
	for _, old := range [][]string{nil, {"town.db", "town.db-wal", "ledger.db", "ledger.db-wal", "operators"}} {
		begin := func(staging string) string {
			dir := t.TempDir()
			fill(t, dir, "old ", append(old, store.LockFile)...)
			fill(t, filepath.Join(dir, staging), "new ", "town.db", "ledger.db", "killed")
			return dir
		}
		uncut := begin("staged")
		check(t, store.Install(filepath.Join(uncut, "staged"), uncut))
		want := files(t, uncut)
		same(t, "the ledger", string(read(t, filepath.Join(uncut, "ledger.db"))), "new ledger.db")
		same(t, "the old logs", want["town.db-wal"]+want["ledger.db-wal"], "")
		same(t, "the old ledger's log is put aside", want["replaced-ledger.db-wal"] != "", old != nil)

		for cut, more := 0, true; more; cut++ {
			dir := begin(store.Incoming)
			steps, err := store.InstallSteps(dir)
			check(t, err)
			for _, step := range steps[:cut] {
				if err := step(); !errors.Is(err, fs.ErrNotExist) {
					check(t, err)
				}
			}
			town, _ := os.ReadFile(filepath.Join(dir, "town.db"))
			ledger, _ := os.ReadFile(filepath.Join(dir, "ledger.db"))
			if town != nil && (ledger == nil || town[0] != ledger[0]) {
				t.Errorf("after %d steps %q stands beside %q", cut, town, ledger)
			}
			lock, err := store.Lock(dir)
			check(t, err)
			check(t, lock.Close())
			same(t, "files", files(t, dir), want)
			more = cut < len(steps)
		}
	}
}
