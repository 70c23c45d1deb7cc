package main

import (
	"errors"
	"fmt"

	"grokbox/minds/budget"
	"grokbox/sshd"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

// withLedger lends work the ledger in dir, if there is one. The town may be running.
func withLedger(dir folder.Folder, work func(*budget.Governor) error) error {
	ledger, err := budget.Attach(string(dir))
	if errors.Is(err, budget.ErrNoLedger) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(work(ledger), ledger.Close())
}

// audit records what the host did. It is done by now, so a ledger that cannot take the row only earns a warning.
func audit(dir folder.Folder, action, detail string) {
	err := withLedger(dir, func(ledger *budget.Governor) error { return ledger.Record(sshd.Host, action, detail) })
	if err != nil {
		report(fmt.Errorf("this was done, but is not in the audit: %w", err))
	}
}

func describeRecord(about store.About) string {
	if !about.Opened() {
		return "no days yet"
	}
	return fmt.Sprintf("days %d to %d in %s", about.FirstDay, about.Tick.Day(), byteSize(about.Bytes))
}

// byteSize prints as disks are sold, in powers of ten.
type byteSize int64

func (b byteSize) String() string {
	switch size := float64(b); {
	case size >= 1e9:
		return fmt.Sprintf("%.1f GB", size/1e9)
	case size >= 1e6:
		return fmt.Sprintf("%.1f MB", size/1e6)
	default:
		return fmt.Sprintf("%.0f KB", size/1e3)
	}
}
