package share

import (
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// mostMetered bounds the jobs that are timed at once, since each holds a thread.
const mostMetered = 32

// meter times work by the processor that it uses. The wall clock would charge a visitor for
// everything else that a busy machine did meanwhile.
type meter struct {
	threads chan struct{}
	clock   func() time.Duration
}

func newMeter() *meter { return &meter{make(chan struct{}, mostMetered), threadTime} }

func (m *meter) time(work func()) time.Duration {
	m.threads <- struct{}{}
	defer func() { <-m.threads }()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := m.clock()
	work()
	return min(m.clock()-began, longestJob)
}

func threadTime() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used) // it fails only for an unknown clock
	return time.Duration(used.Nano())
}
