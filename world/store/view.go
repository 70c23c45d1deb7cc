package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/semaphore"

	"grokbox/world"
	"grokbox/world/sqlite"
)

// maxLogQueries bounds the log queries that run at once. They are what spectators ask for, and a
// crowd must not use up the daemon's memory or files, or make its own reads wait.
const maxLogQueries = 2

// View reads a town and never changes it. It is safe for concurrent use and sees each commit of a
// running daemon. All that it returns has struck words hidden, except for [View.State] and [View.Dormant].
type View struct {
	path     string
	db       *sqlite.File
	unpacker *zstd.Decoder
	logTurns *semaphore.Weighted

	settingsMu sync.Mutex
	settings   map[world.ID]*world.Setting
}

// OpenView opens the town in dir for reading. It takes no lock and makes no file. A town in an
// older format stays so, and reads as if it had been migrated.
func OpenView(ctx context.Context, dir string) (*View, error) {
	path, err := find(dir)
	if err != nil {
		return nil, err
	}
	return openView(ctx, path)
}

func openView(ctx context.Context, path string) (*View, error) {
	unpacker, err := newUnpacker()
	if err != nil {
		return nil, err
	}
	db, err := Format.Read(ctx, path)
	if err != nil {
		return nil, explain(path, err)
	}
	return &View{path: path, db: db, unpacker: unpacker, logTurns: semaphore.NewWeighted(maxLogQueries), settings: map[world.ID]*world.Setting{}}, nil
}

// Version returns the format that the town had when the view was opened.
func (v *View) Version() int { return v.db.Version }

// Close ends the view.
func (v *View) Close() error { return v.db.Close() }

// About is a town's record in a few figures.
type About struct {
	Seed     uint64
	Epoch    time.Time  // when tick 0 was by the wall clock; zero in a lab run's town
	Tick     world.Tick // where the record ends
	FirstDay int        // the oldest day that has not been pruned
	Breached bool       // see [Store.Breach]
	Bytes    int64      // the size of the database
}

// Opened reports whether anything has been recorded.
func (a About) Opened() bool { return a.FirstDay > 0 }

// Live reports whether the town keeps time by the wall clock, as one does once it has been served.
func (a About) Live() bool { return !a.Epoch.IsZero() }

// About returns the record's figures as they stand.
func (v *View) About(ctx context.Context) (About, error) {
	about, err := v.about(ctx)
	return about, explain(v.path, err)
}

func (v *View) about(ctx context.Context) (About, error) {
	var (
		about About
		seed  int64
		epoch sql.NullInt64
	)
	err := v.db.QueryRowContext(ctx, `
		SELECT seed, epoch, tick, breached, (SELECT coalesce(min(day), 0) FROM days), page_count * page_size
		FROM town, pragma_page_count, pragma_page_size`,
	).Scan(&seed, &epoch, &about.Tick, &about.Breached, &about.FirstDay, &about.Bytes)
	if errors.Is(err, sql.ErrNoRows) {
		err = unreadable{errors.New("its seed is lost")}
	}
	if about.Seed = uint64(seed); epoch.Valid {
		about.Epoch = time.UnixMilli(epoch.Int64)
	}
	return about, err
}

// each runs a query and calls visit on each row, until visit has had enough.
func (v *View) each(ctx context.Context, visit func(*sql.Rows) (more bool, err error), query string, args ...any) error {
	rows, err := v.db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	return eachRow(rows, visit)
}

func eachRow(rows *sql.Rows, visit func(*sql.Rows) (more bool, err error)) error {
	defer rows.Close() //nolint:errcheck // rows.Err reports it
	for rows.Next() {
		if more, err := visit(rows); err != nil || !more {
			return err
		}
	}
	return rows.Err()
}
