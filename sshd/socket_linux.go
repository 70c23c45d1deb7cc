package sshd

import (
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// quickSocket first tries each write as a raw system call. The socket never blocks, so the
// scheduler need not be told, and telling it is about a tenth of what a viewer costs.
type quickSocket struct {
	*net.TCPConn
	raw  syscall.RawConn
	send func(fd uintptr) // made once: a closure for each write would be garbage

	mu     sync.Mutex
	unsent []byte
}

// quicken wraps a socket. While more is set, the kernel holds what is written for a moment, to send it with what follows.
func quicken(tcp *net.TCPConn, more *atomic.Bool) net.Conn {
	raw, err := tcp.SyscallConn()
	if err != nil {
		return tcp
	}
	s := &quickSocket{TCPConn: tcp, raw: raw}
	s.send = func(fd uintptr) {
		flags := uintptr(unix.MSG_NOSIGNAL)
		if more.Load() {
			flags |= unix.MSG_MORE
		}
		n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(unsafe.SliceData(s.unsent))), uintptr(len(s.unsent)), flags, 0, 0)
		if errno == 0 {
			s.unsent = s.unsent[n:]
		}
	}
	return s
}

func (s *quickSocket) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsent = p
	if err := s.raw.Control(s.send); err == nil && len(s.unsent) == 0 {
		return len(p), nil
	}
	n, err := s.TCPConn.Write(s.unsent) // waits for room, or says what is wrong
	return len(p) - len(s.unsent) + n, err
}
