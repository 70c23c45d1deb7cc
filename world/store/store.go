package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	"github.com/klauspost/compress/zstd"

	"grokbox/world"
	"grokbox/world/recall"
	"grokbox/world/sqlite"
)

// Store is a town opened for writing. Only one process can hold a folder's Store at a time.
type Store struct {
	*View
	lock   *flock.Flock
	writer *sql.DB
	packer *zstd.Encoder

	mu       sync.Mutex
	lexicon  *recall.Lexicon // for the language of the memories last filed
	language string
	end      end
}

// end is where the record stops.
type end struct {
	day     int // the one in the table `today`, or 0 before the town opens
	state   world.State
	strikes lineages
}

// Open locks the town in dir for writing. If there is none it makes the folder and a new town with
// the given seed. A file that is not a town, is damaged or has a newer format is refused untouched.
func Open(ctx context.Context, dir string, seed uint64) (*Store, error) {
	lock, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{lock: lock}
	if err := s.open(ctx, dir, seed); err != nil {
		return nil, errors.Join(err, s.release())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, dir string, seed uint64) (err error) {
	path := filepath.Join(dir, File)
	if !Exists(dir) {
		if err := create(ctx, dir, seed); err != nil {
			return explain(path, err)
		}
	}
	if s.packer, err = newPacker(); err != nil {
		return err
	}
	if s.View, err = openView(ctx, path); err != nil {
		return err
	}
	if s.end, err = s.readEnd(ctx); err != nil {
		return explain(path, err)
	}
	if err := os.Chmod(path, fileMode); err != nil {
		return err
	}
	s.writer = sqlite.Connect(path, writing)
	s.writer.SetMaxOpenConns(1)
	if err := s.startJournal(ctx); err != nil {
		return explain(path, err)
	}
	if s.Version() != Version {
		if err := errors.Join(s.View.Close(), Format.Migrate(ctx, s.writer)); err != nil {
			return explain(path, err)
		}
		if s.View, err = openView(ctx, path); err != nil {
			return err
		}
	}
	return explain(path, s.weighInherited(ctx))
}

// startJournal turns on the write-ahead log, with which readers and the writer never wait for each
// other. By way of MEMORY the switch leaves no rollback journal for a crash to strand.
func (s *Store) startJournal(ctx context.Context) error {
	var mode string
	if err := s.writer.QueryRowContext(ctx, `PRAGMA journal_mode`).Scan(&mode); err != nil {
		return err
	}
	pragmas := `PRAGMA journal_size_limit = 8000000` // it swells during a backup; shrink it afterwards
	if mode != "wal" {
		pragmas += `; PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL; SELECT 1 FROM town`
	}
	_, err := s.writer.ExecContext(ctx, pragmas)
	return err
}

// Close leaves the town as one plain file, which can be read without making others beside it, and
// lets go of the lock.
func (s *Store) Close() error {
	err := s.View.Close()
	// This fails while another process is reading. The log then stays, and is as good as the file.
	_, _ = s.writer.Exec(`PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY`)
	return errors.Join(err, s.writer.Close(), s.lock.Close())
}

// release undoes as much of Open as was done.
func (s *Store) release() (err error) {
	if s.View != nil {
		err = s.View.Close()
	}
	if s.writer != nil {
		err = errors.Join(err, s.writer.Close())
	}
	return errors.Join(err, s.lock.Close())
}
