package sqlite_test

import (
	"database/sql"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"grokbox/world/sqlite"
)

const days = `CREATE TABLE days (day INTEGER PRIMARY KEY, words TEXT NOT NULL) STRICT; CREATE INDEX by_words ON days (words);`

var (
	first = diary(days)
	later = diary(days, `
		ALTER TABLE days ADD COLUMN mood TEXT NOT NULL DEFAULT 'calm';
		ALTER TABLE days ADD COLUMN "order" INTEGER;
		CREATE TABLE people (name TEXT PRIMARY KEY) STRICT;`)
)

func diary(steps ...string) sqlite.Format {
	files := fstest.MapFS{}
	for i, step := range steps {
		files["migrations/"+string(rune('1'+i))+"_step.sql"] = &fstest.MapFile{Data: []byte("-- +goose Up\n" + step)}
	}
	return sqlite.Format{Table: "days", Version: len(steps), Migrations: files}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write makes a file of a format, if it has migrations, and runs statements on it.
func write(t *testing.T, format sqlite.Format, statements string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "a diary? 100% #1.db")
	must(t, sqlite.Create(path))
	db := sqlite.Connect(path, "")
	if format.Version > 0 {
		must(t, format.Migrate(t.Context(), db))
	}
	_, err := db.Exec(statements)
	must(t, errors.Join(err, db.Close()))
	return path
}

func read(t *testing.T, format sqlite.Format, path string) *sqlite.File {
	t.Helper()
	file, err := format.Read(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func wantAnswer(t *testing.T, db *sql.DB, query, want string) {
	t.Helper()
	var got string
	if must(t, db.QueryRow(query).Scan(&got)); got != want {
		t.Errorf("%s gave %q, want %q", query, got, want)
	}
}

// beside returns what is in the folder of path.
func beside(t *testing.T, path string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
		must(t, err)
		files[entry.Name()] = string(content)
	}
	return files
}

func TestAnOlderFileReadsAsTheLatestAndStaysAsItIs(t *testing.T) {
	path := write(t, first, `INSERT INTO days VALUES (1, 'rain'), (2, 'sun')`)
	before := beside(t, path)
	file := read(t, later, path)
	if file.Version != 1 {
		t.Errorf("the version is %d", file.Version)
	}
	wantAnswer(t, file.DB, `SELECT concat_ws(' ', words, mood, "order" IS NULL, (SELECT count(name) FROM people)) FROM days WHERE day = 2`, "sun calm 1 0")
	for _, query := range []string{`SELECT mood FROM days WHERE day = 2`, `SELECT min(day) FROM days`} {
		var skip int
		var plan string
		if must(t, file.QueryRow(`EXPLAIN QUERY PLAN `+query).Scan(&skip, &skip, &skip, &plan)); !strings.HasPrefix(plan, "SEARCH") {
			t.Errorf("%s grows with the file: %s", query, plan)
		}
	}
	must(t, sqlite.Check(t.Context(), file.DB))
	copied := filepath.Join(t.TempDir(), "copy")
	must(t, sqlite.Copy(t.Context(), file.DB, copied))
	wantAnswer(t, read(t, first, copied).DB, `SELECT group_concat(words) FROM days`, "rain,sun")
	wantAnswer(t, file.DB, `SELECT min(mood) FROM days`, "calm")
	if !maps.Equal(before, beside(t, path)) {
		t.Error("reading changed the folder")
	}

	writer := sqlite.Connect(path, "")
	must(t, later.Migrate(t.Context(), writer))
	_, err := writer.Exec(`INSERT INTO days (day, words, mood) VALUES (3, 'hail', 'cross')`)
	must(t, errors.Join(err, writer.Close()))
	wantAnswer(t, file.DB, `SELECT group_concat(mood) FROM days`, "calm,calm,cross")
}

func TestWhatIsNotOursIsRefusedUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		path string
		want error
	}{
		"newer":         {write(t, later, ""), sqlite.ErrNewer},
		"other tables":  {write(t, diary(`CREATE TABLE cats (name TEXT);`), ""), sqlite.ErrForeign},
		"no versions":   {write(t, sqlite.Format{}, `CREATE TABLE days (day)`), sqlite.ErrForeign},
		"another's ID":  {write(t, first, `PRAGMA application_id = 7`), sqlite.ErrForeign},
		"another's log": {write(t, sqlite.Format{}, `PRAGMA journal_mode = WAL; CREATE TABLE cats (name)`), sqlite.ErrForeign},
	} {
		before := beside(t, c.path)
		_, opening := first.Open(t.Context(), c.path, "_journal_mode=WAL")
		_, peeking := first.Peek(t.Context(), c.path)
		if !errors.Is(opening, c.want) || !errors.Is(peeking, c.want) || !maps.Equal(before, beside(t, c.path)) {
			t.Errorf("%s: got %v and %v, or the folder changed", name, opening, peeking)
		}
	}
}

func TestACommitThatWasCutOffIsUndoneForAReader(t *testing.T) {
	path := write(t, first, `INSERT INTO days VALUES (1, 'rain')`)
	writer := sqlite.Connect(path, "_cache_size=1") // so that the change reaches the file before its commit
	writer.SetMaxOpenConns(1)
	_, err := writer.Exec(`BEGIN; DELETE FROM days; INSERT INTO days VALUES (2, hex(zeroblob(200000)))`)
	must(t, err)
	crashed := t.TempDir()
	for name, content := range beside(t, path) {
		must(t, os.WriteFile(filepath.Join(crashed, name), []byte(content), 0o600))
	}
	must(t, writer.Close())
	wantAnswer(t, read(t, first, filepath.Join(crashed, filepath.Base(path))).DB, `SELECT group_concat(words) FROM days`, "rain")
}

func TestSeveralMayMigrateAtOnce(t *testing.T) {
	path := write(t, first, "PRAGMA journal_mode = WAL")
	var all errgroup.Group
	for range 8 {
		all.Go(func() error {
			db := sqlite.Connect(path, "_txlock=immediate")
			return errors.Join(later.Migrate(t.Context(), db), db.Close())
		})
	}
	must(t, all.Wait())
	wantAnswer(t, read(t, later, path).DB, `SELECT group_concat(version_id) FROM goose_db_version`, "0,1,2")
}
