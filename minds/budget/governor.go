package budget

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"

	"grokbox/minds/money"
	"grokbox/world/sqlite"
)

// Governor admits or refuses model calls and keeps the ledger. It is safe for
// concurrent use.
type Governor struct {
	config Config
	kill   *killSwitch // has its own lock, so that it never waits for the disk
	daemon bool        // it came from Open
	lab    bool
	spent  atomic.Int64

	mu       sync.Mutex
	db       *sql.DB
	clock    ledgerClock
	backlog  backlog
	fault    error // why the last write failed
	breakers *breakers
	appetite appetite
	talks    *recent[*Refusal] // what became of each one's first call
	troubles map[topic]trip    // the last sight of each
	notices  []Notice
	stopped  *Refusal // what ended a lab run
}

// Open returns the governor of the town in dir, creating its ledger if need
// be. The caller must hold the folder's lock: calls that the ledger shows in
// flight are taken to have died with the last daemon, and are charged in full.
func Open(dir string, config Config) (*Governor, error) {
	_, err := ReadOrders(dir)
	lost := errors.Is(err, ErrNoLedger) && config.Served
	if errors.Is(err, ErrNoLedger) {
		err = sqlite.Create(filepath.Join(dir, FileName))
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	g, err := attach(dir, config)
	if err != nil {
		return nil, err
	}
	g.daemon = true
	err = g.change(func(t *tx) {
		for _, cue := range t.chargeOrphans() {
			g.breakers.cues.put(cue, 0)
		}
		for _, c := range config.Caps.all() {
			t.configureCap(c.Window, c.Limit, c.Origin)
		}
		if lost { // along with the caps, so that no crash leaves a ledger that looks whole and is not killed
			t.kill(LostLedger, ErrLost.Error())
			g.tell(topic{kind: NoticeLost}, WhyKilled(LostLedger))
		} else if marked, _ := isMarked(dir); marked && t.killer() == "" {
			t.kill(fileActor, "kill switch found on")
		}
	})
	if err != nil {
		return nil, errors.Join(err, g.db.Close())
	}
	return g, nil
}

// Attach opens the ledger of a town whose daemon is down, for an operator's
// commands. It fails with [ErrNoLedger] rather than create one. The caps are
// those of the last start.
func Attach(dir string) (*Governor, error) {
	if _, err := ReadOrders(dir); err != nil {
		return nil, err
	}
	return attach(dir, Config{})
}

func attach(dir string, config Config) (*Governor, error) {
	db, err := openMigrated(filepath.Join(dir, FileName), writing)
	if err != nil {
		return nil, err
	}
	return start(db, dir, config)
}

// OpenLab returns a governor for one lab run, which may spend limit in all,
// unpaced. It obeys the kill switch of the town in hostDir, if one is there,
// and keeps its books in memory, apart from that town's. Of config it uses the
// ceilings, the tier gate and Notify.
func OpenLab(hostDir string, limit money.Amount, config Config) (*Governor, error) {
	killed, err := Killed(hostDir)
	if err != nil {
		return nil, fmt.Errorf("a lab run must be able to read the host's kill switch: %w", err)
	}
	db, err := openMigrated(":memory:", "_stmt_cache_size=64")
	if err != nil {
		return nil, err
	}
	config.Watched = nil
	g, err := start(db, hostDir, config)
	if err != nil {
		return nil, err
	}
	g.lab = true
	if killed {
		g.kill.throw()
	}
	if err := g.change(func(t *tx) { t.configureCap(Total, limit, FromFlag) }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return g, nil
}

func start(db *sql.DB, dir string, config Config) (*Governor, error) {
	config = config.withDefaults()
	g := &Governor{
		config:   config,
		kill:     newKillSwitch(dir),
		db:       db,
		breakers: newBreakers(),
		troubles: map[topic]trip{},
		talks:    newRecent[*Refusal](remembered),
	}
	if err := g.transact(func(t *tx) { g.clock = t.loadClock(config.Clock()) }); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the ledger in %s: %w", dir, err), db.Close())
	}
	g.appetite = appetite{guess: config.Appetite, usual: map[callSort]money.Amount{}, at: g.clock.age}
	return g, nil
}

// change is write for a caller that does not hold g.mu.
func (g *Governor) change(work func(*tx)) error {
	g.mu.Lock()
	defer g.unlock()
	return g.write(work)
}

// TierGate returns the dearest tier that may be called.
func (g *Governor) TierGate() money.Tier { return g.config.TierGate }

// Ceilings returns the most tokens that one call may send and ask for.
func (g *Governor) Ceilings() (input, output int) {
	return g.config.MaxInputTokens, g.config.MaxOutputTokens
}

// Spent returns the cost of the calls settled since the governor was opened. It never waits.
func (g *Governor) Spent() money.Amount { return money.Amount(g.spent.Load()) }

// Stopped returns why a lab run should end: the kill switch, its limit, or a
// breaker that only an operator could reset. It is nil while the run may go on.
func (g *Governor) Stopped() error {
	if g.kill.on() {
		return ErrKilled
	}
	g.mu.Lock()
	defer g.unlock()
	if g.stopped == nil {
		return nil
	}
	return g.stopped
}

// Close closes the ledger. Calls still in flight are charged in full at the next Open.
func (g *Governor) Close() error {
	g.mu.Lock()
	defer g.unlock()
	var err error
	if g.fault != nil {
		err = g.flush()
	} else if g.daemon {
		_ = g.transact(func(t *tx) { t.saveClock(g.clock) }) // or a reboot would take back the quiet time since the last call
	}
	return errors.Join(err, g.db.Close())
}
