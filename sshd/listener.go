package sshd

import (
	"context"
	"net"
	"sync"

	"golang.org/x/sync/semaphore"
)

// publicListener accepts a connection only when there is a descriptor to spare for it. Those that
// neither the audience nor the lobby can fill come free within seconds, and meanwhile the kernel
// keeps newcomers in order at no cost to the town.
type publicListener struct {
	net.Listener
	open        context.Context
	descriptors *semaphore.Weighted
}

// accepted is a connection as a listener hands it on.
type accepted struct {
	net.Conn
	host    bool
	release func() // gives its descriptor back
}

func (l publicListener) Accept() (net.Conn, error) {
	if l.descriptors.Acquire(l.open, 1) != nil {
		return nil, net.ErrClosed
	}
	release := sync.OnceFunc(func() { l.descriptors.Release(1) })
	conn, err := l.Listener.Accept()
	if err != nil {
		release()
		return nil, err
	}
	return accepted{Conn: conn, release: release}, nil
}

func (a accepted) Close() error {
	defer a.release()
	return a.Conn.Close()
}

// hostListener marks its connections as the host's.
type hostListener struct{ net.Listener }

func (l hostListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return accepted{Conn: conn, host: true, release: func() {}}, nil
}
