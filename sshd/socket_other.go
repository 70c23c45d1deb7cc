//go:build !linux

package sshd

import (
	"net"
	"sync/atomic"
)

// quicken has nothing to offer where raw system calls are not a stable interface.
func quicken(tcp *net.TCPConn, _ *atomic.Bool) net.Conn { return tcp }
