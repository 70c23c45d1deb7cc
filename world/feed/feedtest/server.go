// Package feedtest runs a real NATS server on loopback for tests.
package feedtest

import (
	"net"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Server is a NATS server that keeps its port through restarts.
type Server struct {
	tb      testing.TB
	options *server.Options
	running *server.Server
}

// Start runs a server until the test ends. With nil options it lets anyone do anything.
func Start(tb testing.TB, options *server.Options) *Server {
	if options == nil {
		options = &server.Options{}
	}
	options.Host, options.Port, options.NoLog, options.NoSigs = "127.0.0.1", server.RANDOM_PORT, true, true
	s := &Server{tb: tb, options: options}
	s.Resume()
	options.Port = s.running.Addr().(*net.TCPAddr).Port
	tb.Cleanup(s.Stop)
	return s
}

// Addr returns the server's host and port.
func (s *Server) Addr() string {
	return (&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: s.options.Port}).String()
}

// URL returns the server's address as a client takes it.
func (s *Server) URL() string { return "nats://" + s.Addr() }

// Stop shuts the server down.
func (s *Server) Stop() {
	s.running.Shutdown()
	s.running.WaitForShutdown()
}

// Resume starts a stopped server again.
func (s *Server) Resume() {
	s.tb.Helper()
	var err error
	if s.running, err = server.NewServer(s.options.Clone()); err != nil {
		s.tb.Fatal(err)
	}
	s.running.Start()
	if !s.running.ReadyForConnections(time.Minute) {
		s.tb.Fatal("NATS did not start")
	}
}
