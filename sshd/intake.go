package sshd

import (
	"reflect"
	"sync/atomic"

	gossh "golang.org/x/crypto/ssh"
)

// blindBytes holds a request for authentication several times over, and fewer than the 17 packets,
// of at least 26 bytes each, that it takes to fill x/crypto's queue.
const blindBytes = 400

// intake works around a leak in x/crypto (as of v0.62.0). Its reader puts packets in a queue of 16,
// and when a bad one ends the connection nothing empties that queue: if it is full, the reader and
// the packets stay for good. So the queue is taken hold of and emptied when the link closes. The
// first chance of that is the start of authentication, and until then too little is let in to fill it.
type intake struct {
	keyed atomic.Bool   // the first key exchange is over on our side, so packets can be queued
	held  chan struct{} // closed once the queue is within reach
	blind int           // bytes read in between
}

// notice sees each write. Packets are in the clear as far as the one that switches to the new keys.
func (in *intake) notice(packet []byte) {
	const kindAt, newKeys = 5, 21 // RFC 4253, sections 6 and 7.3
	if !in.keyed.Load() && len(packet) > kindAt && packet[kindAt] == newKeys {
		in.keyed.Store(true)
	}
}

// room returns as much of p as may be read into now, and waits if that is nothing.
func (in *intake) room(p []byte, closed <-chan struct{}) []byte {
	select {
	case <-in.held:
		return p
	default:
	}
	if !in.keyed.Load() {
		return p
	}
	if in.blind < blindBytes {
		return p[:min(len(p), blindBytes-in.blind)]
	}
	select {
	case <-in.held:
	case <-closed:
	}
	return p
}

// count notes a read that room allowed.
func (in *intake) count(n int) {
	if in.keyed.Load() {
		in.blind = min(in.blind+n, blindBytes)
	}
}

// hold reaches into the connection for its queue, and returns what empties it once reads fail.
// If the library's insides have changed it panics, which fails every test that connects.
func (in *intake) hold(conn gossh.ServerPreAuthConn) (drain func()) {
	field := reflect.ValueOf(conn).Elem().FieldByName("transport").Elem().Elem().FieldByName("incoming")
	queue := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface().(chan []byte)
	close(in.held)
	return func() {
		for range queue {
		}
	}
}
