package budget_test

import (
	"bytes"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

var writeFixture = flag.Bool("fixture", false, "write testdata's ledger of the current format")

func fixture(version int) string { return fmt.Sprintf("testdata/format%d.db", version) }

func TestEveryStoredFormatOpens(t *testing.T) {
	if *writeFixture {
		r := newRig(t, budget.Config{})
		r.spend(2 * cent)
		r.admit(r.request(3 * cent))
		r.must(r.SetCaps("ann", []budget.CapChange{{Window: budget.Day, Limit: new(money.Dollar)}}, false))
		r.must(r.SetRoutes("ann", "", []budget.Route{{Cues: "glitch.plan", Provider: "offline", SetBy: "ann"}}))
		r.must(r.Kill("ann"))
		r.refuses(r.request(cent), budget.KillSwitch)
		r.must(budget.Backup(t.Context(), r.dir, fixture(budget.Format.Version)))
	}
	steps, _ := filepath.Glob("migrations/*.sql")
	equal(t, "format version", budget.Format.Version, len(steps))
	for version := 1; version <= budget.Format.Version; version++ {
		r := &rig{t: t, dir: t.TempDir()}
		stored, err := os.ReadFile(fixture(version))
		r.must(err)
		r.must(os.WriteFile(filepath.Join(r.dir, budget.FileName), stored, 0o600))
		orders, err := budget.ReadOrders(r.dir)
		r.must(err)
		equal(t, "killed by, before any migration", orders.KilledBy, "ann")
		r.config.Served = true
		r.open()
		s := r.status()
		equal(t, "spent in the hour", s.Cap(budget.Hour).Spent, 5*cent)
		equal(t, "routes", len(s.Routes), min(version-1, 1))
		equal(t, "total", s.Total, 5*cent)
		equal(t, "killed by", s.KilledBy, "ann")
		equal(t, "day cap", s.Cap(budget.Day).Limit, money.Dollar)
		equal(t, "refused", s.Refused, 1)
		r.must(r.Close())
	}
}

func TestAFileThatIsNotOursIsRefusedUntouched(t *testing.T) {
	for name, statement := range map[string]string{
		"newer":   `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`,
		"foreign": `DROP TABLE goose_db_version`,
	} {
		r := newRig(t, budget.Config{})
		r.must(r.Close())
		path := filepath.Join(r.dir, budget.FileName)
		db, err := sql.Open("sqlite3", path)
		r.must(err)
		_, err = db.Exec(statement)
		r.must(errors.Join(err, db.Close()))
		before, _ := os.ReadFile(path)

		_, err = budget.Open(r.dir, budget.Config{})
		if err == nil || errors.Is(err, budget.ErrNewer) != (name == "newer") {
			t.Errorf("%s: Open gave %v", name, err)
		}
		after, _ := os.ReadFile(path)
		files, _ := os.ReadDir(r.dir)
		equal(t, name+" is untouched", bytes.Equal(before, after) && len(files) == 1, true)
	}
}

func TestTheLedgerIsPrivateInAFolderOfAnyName(t *testing.T) {
	r := &rig{t: t, dir: filepath.Join(t.TempDir(), "my town? #1 100%")}
	r.must(os.Mkdir(r.dir, 0o755))
	r.open()
	files, _ := os.ReadDir(r.dir)
	equal(t, "the ledger and its journals", len(files), 3)
	for _, file := range files {
		info, _ := file.Info()
		equal(t, file.Name(), info.Mode().Perm(), 0o600)
	}
	r.must(r.Close())
}

func TestABackupIsConsistentWhileMoneyMoves(t *testing.T) {
	r := newRig(t, budget.Config{})
	r.spend(1)
	var spending sync.WaitGroup
	spending.Go(func() {
		for range 100 {
			r.spend(1)
		}
	})
	restored := &rig{t: t, dir: t.TempDir()}
	dest := filepath.Join(restored.dir, budget.FileName)
	err := budget.Backup(t.Context(), r.dir, dest)
	spending.Wait()
	r.must(err)
	equal(t, "a second backup is refused", errors.Is(budget.Backup(t.Context(), r.dir, dest), os.ErrExist), true)

	restored.open()
	s := restored.status()
	equal(t, "every call has its charge", s.Calls > 0 && int(s.Total) == s.Calls, true)
	r.must(restored.Close())
}
