package load_test

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/sshd/load"
	"grokbox/sshd/sshdtest"
)

// warmUp outlasts the burst that a rested address may use.
const warmUp = 15 * time.Second

var operator = sshdtest.Guest{User: "operator", Keys: []gossh.Signer{must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))}}

// aged returns the data folder of a town of a hundred days, with the operator among that many keys.
func (g grokbox) aged(b *testing.B, keys int) string {
	data := filepath.Join(b.TempDir(), "town")
	must(0, exec.Command(string(g), "simulate", "--days", "100", "--data", data, "--config", os.DevNull).Run())
	listed := gossh.MarshalAuthorizedKey(operator.Keys[0].PublicKey())
	for i := 1; i < keys; i++ {
		listed = append(listed, gossh.MarshalAuthorizedKey(must(gossh.NewPublicKey(ed25519.PublicKey(fmt.Appendf(nil, "%032d", i)))))...)
	}
	return must(data, os.WriteFile(filepath.Join(data, "operators"), listed, 0o600))
}

// pester has pests come back again and again, spread over some addresses, until stop is called.
func pester(server *load.Process, pests, addresses int, visit func(net.Conn)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var all sync.WaitGroup
	for i := range pests {
		all.Go(func() {
			for ctx.Err() == nil {
				if conn, err := load.DialFrom(i%addresses, server.Address); err == nil {
					keep := context.AfterFunc(ctx, func() { _ = conn.Close() })
					visit(conn)
					_, _ = keep(), conn.Close()
				}
			}
		})
	}
	time.Sleep(warmUp)
	return func() { cancel(); all.Wait(); server.Stop() }
}

func silent(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }

func running(guest sshdtest.Guest, command string) func(net.Conn) {
	return func(conn net.Conn) {
		if client, err := guest.Greet(conn); err == nil {
			_, _ = sshdtest.Run(client, command)
		}
	}
}

// pressing goes round some keys at a rate, and perhaps drags the window's edge as well.
func pressing(guest load.Habit, perSecond time.Duration, drag bool, keys ...string) func(net.Conn) {
	return func(conn net.Conn) {
		client, err := guest.Greet(conn)
		if err != nil {
			return
		}
		shell, err := guest.Shell(client)
		if err != nil {
			return
		}
		go func() { _, _ = io.Copy(io.Discard, shell.Output) }()
		_, err = io.WriteString(shell.Keys, guest.Presses)
		for i := 0; err == nil; i++ {
			time.Sleep(time.Second / perSecond)
			if _, err = io.WriteString(shell.Keys, sshdtest.Apart(keys[i%len(keys)])); drag {
				err = shell.WindowChange(guest.Rows, guest.Columns-i%7)
			}
		}
	}
}

// taken is what the server uses over a window, all told.
func taken(server *load.Process) (cpu, memory figure) {
	first := must(server.Usage())
	time.Sleep(*window)
	last := must(server.Usage())
	return measured("CPU", 100*float64(last.CPU-first.CPU)/float64(*window), "% of a core"), measured("memory", float64(last.Memory)/mib, "MiB")
}

// operates reports whether the operator's command works from the nth address, and how long it takes.
func operates(server *load.Process, n int, command string) (bool, time.Duration) {
	began, conn := time.Now(), must(load.DialFrom(n, server.Address))
	defer conn.Close() //nolint:errcheck // only hangs up
	client, err := operator.Greet(conn)
	if err != nil {
		return false, 0
	}
	outcome, err := sshdtest.Run(client, command)
	return err == nil && outcome.Code == 0, time.Since(began)
}

var reading = running(sshdtest.Guest{}, "log -n 1000 --who glitch")

// BenchmarkGreed is the most that one address can take.
func BenchmarkGreed(b *testing.B) {
	g := build(b)
	for _, c := range []struct {
		name        string
		pests, keys int
		visit       func(net.Conn)
	}{
		{"fidgeting", 1, 1, pressing(load.Watcher(512, 200), 30, true, "p", "+", "-", "c")},
		{"scrolling", 1, 1, pressing(load.Watcher(120, 36), 200, false, "\x1b[A")},
		{"drumming", 1, 1, pressing(load.Watcher(120, 36), 300, false, "z")},
		{"reading", 1, 1, reading},
		{"60reading", 60, 1, reading},
		{"reconnecting", 10, 1, running(sshdtest.Guest{}, "status")},
		{"operatorOf10000", 1, 10_000, running(operator, "log --follow")},
	} {
		b.Run(c.name, func(b *testing.B) {
			median(b, func() []figure {
				server := g.start(g.aged(b, c.keys), "serve")
				defer pester(server, c.pests, 1, c.visit)()
				cpu, memory := taken(server)
				return []figure{cpu.atMost(5), memory}
			})
		})
	}
}

// BenchmarkBesideGreed is what sixty addresses that read the log without end do to everyone else.
func BenchmarkBesideGreed(b *testing.B) {
	g := build(b)
	median(b, func() []figure {
		server := g.start(g.aged(b, 1), "serve")
		epoch := must(load.Epoch(server.Address))
		_, alone := operates(server, 100, "find the")
		defer pester(server, 60, 60, reading)()
		worked, beside := operates(server, 100, "find the")
		if !worked {
			b.Error("find failed")
		}
		time.Sleep(warmUp) // there are sixty bursts
		cpu, _ := taken(server)
		firstFrame, key, clock := waits(probe(server, epoch))
		return []figure{cpu, waited("operator's find, alone", alone), waited("operator's find", beside), firstFrame.atMost(100), key.atMost(30), clock}
	})
}

// BenchmarkSiege is 1,100 connections from 20 addresses that say nothing, and come back when dropped.
func BenchmarkSiege(b *testing.B) {
	g := build(b)
	for _, files := range []string{"8192", "1024"} {
		b.Run(files+"files", func(b *testing.B) {
			median(b, func() []figure {
				server := must(load.Start(exec.Command("sh", "-c", `ulimit -n "$0" && exec env -i "$@"`, files, string(g), "serve", "--data", g.aged(b, 1), "--config", os.DevNull)))
				defer pester(server, 1100, 20, silent)()
				kills := func(from int) (worked float64) {
					for range 25 {
						if ok, _ := operates(server, from, "kill"); ok {
							worked++
						}
					}
					return worked
				}
				cpu, memory := taken(server)
				return []figure{
					measured("operator's kills", kills(100), "of 25").atLeast(24),
					measured("from one of the 20", kills(0), "of 25").atLeast(24),
					cpu, memory,
				}
			})
		})
	}
}
