package budget

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"grokbox/world/sqlite"
)

// killFile exists in a data folder while the kill switch is on. The ledger
// holds the switch too, for backups; but an empty file can be made on a full
// disk, and seen by another process at the price of a stat.
const killFile = "killed"

// killPoll is how soon a call in flight sees a switch thrown by another process.
const killPoll = 100 * time.Millisecond

// killSwitch is the part of the switch that needs no database.
type killSwitch struct {
	dir string

	mu     sync.Mutex
	thrown bool
	calls  map[*Call]struct{}
}

func newKillSwitch(dir string) *killSwitch {
	return &killSwitch{dir: dir, calls: map[*Call]struct{}{}}
}

func (k *killSwitch) on() bool {
	k.mu.Lock()
	thrown := k.thrown
	k.mu.Unlock()
	if thrown {
		return true
	}
	marked, err := isMarked(k.dir)
	return marked || err != nil
}

// throw cancels the calls in flight before it returns.
func (k *killSwitch) throw() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.thrown = true
	for call := range k.calls {
		call.cancel(ErrKilled)
	}
}

func (k *killSwitch) release() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := Unmark(k.dir); err != nil {
		return err
	}
	k.thrown = false
	return nil
}

// guard puts a call under the switch until its context ends. It reports false
// if the switch is on already.
func (k *killSwitch) guard(call *Call) bool {
	k.mu.Lock()
	k.calls[call] = struct{}{}
	k.mu.Unlock()
	go k.watch(call)
	return !k.on()
}

func (k *killSwitch) watch(call *Call) {
	poll := time.NewTicker(killPoll)
	defer poll.Stop()
	for call.ctx.Err() == nil {
		select {
		case <-call.ctx.Done():
		case <-poll.C:
			if k.on() {
				call.cancel(ErrKilled)
			}
		}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.calls, call)
}

func isMarked(dir string) (bool, error) {
	if dir == "" {
		return false, nil
	}
	_, err := os.Lstat(filepath.Join(dir, killFile))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// MarkKilled turns on the kill switch of the town in dir without its ledger,
// which may be missing, damaged or on a full disk. It leaves no audit row.
func MarkKilled(dir string) error {
	if err := sqlite.Create(filepath.Join(dir, killFile)); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// Unmark undoes [MarkKilled]. That turns the switch off only in a town with no ledger.
func Unmark(dir string) error {
	if err := os.Remove(filepath.Join(dir, killFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Killed reports whether the kill switch of the town in dir is on. A folder
// without a town has no switch.
func Killed(dir string) (bool, error) {
	killed, err := isMarked(dir)
	if killed || err != nil || dir == "" {
		return killed, err
	}
	orders, err := ReadOrders(dir)
	if errors.Is(err, ErrNoLedger) {
		return false, nil
	}
	return orders.KilledBy != "", err
}

// LostLedger stands for an operator as the killer of a town that has lost its ledger.
const LostLedger = "lost-ledger"

// WhyKilled says why the switch is on, given who the ledger has as its killer.
func WhyKilled(killer string) string {
	if killer == LostLedger {
		return "killed because " + ErrLost.Error() + ": set the caps and routes again, and then `unkill`"
	}
	return "killed by " + cmp.Or(killer, "someone on the host")
}

// Kill cancels the calls in flight and lets no new one out until
// [Governor.Unkill]. It takes effect even when it returns an error, which then
// says that the switch may not survive a restart.
func (g *Governor) Kill(actor string) error {
	g.kill.throw()
	marking := MarkKilled(g.kill.dir)

	g.mu.Lock()
	defer g.unlock()
	g.backlog.killer = actor
	g.note(actor, "kill", "kill switch on")
	if writing := g.flush(); marking != nil && writing != nil {
		return fmt.Errorf("the kill switch is on, but could not be saved and will not survive a restart: %w", marking)
	}
	return nil
}

// Unkill lets calls out again. If that cannot be recorded, the switch stays on.
func (g *Governor) Unkill(actor string) error {
	g.mu.Lock()
	defer g.unlock()
	err := g.write(func(t *tx) {
		t.exec(`UPDATE state SET killed_by = NULL`)
		t.record(actor, "unkill", "kill switch off")
	})
	if err == nil {
		err = g.kill.release()
	}
	if err != nil {
		return fmt.Errorf("the kill switch stays on: %w", err)
	}
	return nil
}

// killer returns who turned the switch on, or "" if the ledger has it off.
func (t *tx) killer() string {
	return value[string](t, `SELECT coalesce(killed_by, '') FROM state`)
}

func (t *tx) kill(actor, detail string) {
	t.exec(`UPDATE state SET killed_by = ?`, actor)
	t.record(actor, "kill", detail)
}
