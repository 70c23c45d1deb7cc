//go:build !linux

package sshd

import "net"

// quicken has nothing to offer where raw system calls are not a stable interface.
func quicken(tcp *net.TCPConn) net.Conn { return tcp }
