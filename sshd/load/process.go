package load

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"grokbox/sshd/sshdtest"
)

// Process is a server in a child process, so that its costs are its own.
type Process struct {
	Address string
	child   *exec.Cmd
	ended   chan struct{}
}

// Usage is what a process has used so far.
type Usage struct {
	CPU    time.Duration
	Memory int // resident bytes
}

// Start runs a server, adding --listen and a free loopback address to its arguments, and waits until it answers.
func Start(child *exec.Cmd) (*Process, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &Process{free.Addr().String(), child, make(chan struct{})}
	var said bytes.Buffer
	child.Args, child.Stderr = slices.Concat(child.Args, []string{"--listen", p.Address}), &said
	if err := errors.Join(free.Close(), child.Start()); err != nil {
		return nil, err
	}
	go func() {
		_ = child.Wait() // a server that dies shows as lost viewers
		close(p.ended)
	}()
	if !p.answers() {
		p.Stop()
		return nil, fmt.Errorf("%s did not start: %s", child, &said)
	}
	return p, nil
}

func (p *Process) answers() bool {
	for deadline := time.Now().Add(sshdtest.Patience); time.Now().Before(deadline); {
		if client, err := (sshdtest.Guest{}).Dial(p.Address); err == nil {
			return client.Close() == nil
		}
		select {
		case <-p.ended:
			return false
		case <-time.After(10 * time.Millisecond):
		}
	}
	return false
}

// Stop ends the process and waits for it.
func (p *Process) Stop() {
	_ = p.child.Process.Signal(syscall.SIGKILL) // it may have ended already
	<-p.ended
}

// Usage asks the kernel what the process has used.
func (p *Process) Usage() (Usage, error) {
	pid := p.child.Process.Pid
	process, err := procfs.NewProc(pid)
	if err != nil {
		return Usage{}, err
	}
	stat, err := process.Stat()
	// /proc counts CPU time in steps of 10 ms. The process's own clock, which Linux
	// numbers after its id, counts nanoseconds.
	const schedulerClock = 2
	var spent unix.Timespec
	err = errors.Join(err, unix.ClockGettime(^int32(pid)<<3|schedulerClock, &spent))
	return Usage{time.Duration(spent.Nano()), stat.ResidentMemory()}, err
}
