package sshd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"time"

	"charm.land/ssh"
	"github.com/anmitsu/go-shlex"
	"github.com/charmbracelet/x/ansi"

	"grokbox/sshd/command"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/operator"
)

// What a visit that names no command is doing.
const (
	doingConsole = "console"
	doingLog     = "log"
)

const (
	// plainStream is what stands in for the console where there is no terminal to draw on.
	plainStream = "log --follow"
	// maxDoing keeps a command line to one column of the list of viewers.
	maxDoing = 40
)

// commandOf returns the command line to run, which a key's command= option overrides.
func commandOf(session ssh.Session) string {
	return cmp.Or(visitOf(session).role.Command, session.RawCommand())
}

func canDraw(session ssh.Session) bool {
	terminal, _, ok := session.Pty()
	return ok && terminal.Term != "dumb"
}

// replays reports whether a visit asks for a console that begins with a replay.
func replays(session ssh.Session) bool {
	args, _ := shlex.Split(commandOf(session), true)
	return canDraw(session) && command.Replays(args)
}

// contain is the middleware that makes a panic end one visit only.
func (s *Server) contain(next ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		defer func() {
			if cause := recover(); cause != nil {
				s.config.Log.Error("a visit failed", "error", fmt.Sprint(cause), "stack", string(debug.Stack()))
				refuse(session, errPanicked)
			}
		}()
		next(session)
	}
}

// admit is the middleware that seats a visit for as long as it lasts, or refuses it.
func (s *Server) admit(next ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		v, line := visitOf(session), commandOf(session)
		if limit := s.config.Limits.CommandLength; len(line) > limit {
			exit(session, command.ExitUsage, fmt.Errorf("grokbox: a command may be %d bytes long, and this one is %d", limit, len(line)))
			return
		}
		viewer := Viewer{Address: v.link.address, Operator: v.role.operator, Doing: doing(session), Since: time.Now()}
		leave, err := s.audience.join(seat{viewer, v.link, line == "" || replays(session)})
		if err != nil {
			s.config.Log.Debug("refused a viewer", "address", viewer.Address, "why", err)
			refuse(session, err)
			return
		}
		defer leave()
		s.lobby.seat(v.link)
		defer s.lobby.unseat(v.link)
		if v.role.key != nil {
			s.config.Log.Info("operator connected", "operator", viewer.Operator, "address", viewer.Address, "doing", viewer.Doing)
			go s.guard(v)
		}
		next(session)
	}
}

func doing(session ssh.Session) string {
	switch line := commandOf(session); {
	case line != "":
		return world.Clip(world.Clean(command.Discreet(line)), maxDoing)
	case canDraw(session):
		return doingConsole
	default:
		return doingLog
	}
}

// showConsole is the middleware that takes a shell with a terminal.
func (s *Server) showConsole(next ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		if commandOf(session) != "" || !canDraw(session) {
			next(session)
			return
		}
		_ = s.watch(session, s.controlsOf(visitOf(session).role), nil) // only a moment is refused
	}
}

// watch runs a console, which may begin with a replay. Its only error is a [tui.Refusal] of that.
func (s *Server) watch(session ssh.Session, controls operator.Controls, moment *world.Tick) error {
	v := visitOf(session)
	terminal, _, _ := session.Pty()
	visit := tui.Visit{
		In:       s.typedBy(v),
		Out:      v.channel, // the session would copy each frame twice to rewrite its line ends
		Term:     terminal.Term,
		Env:      session.Environ(),
		Size:     s.fit(terminal.Window.Width, terminal.Window.Height),
		Resizes:  v.resizes,
		Controls: controls,
		Moment:   moment,
		Entered:  func() { s.audience.enter(v) },
	}
	if v.role.operator == "" {
		visit.AdmitReplay = func() (func(), error) { return s.audience.admitReplay(v.link.address) }
	}
	err := s.config.Studio.Watch(v.rationed(v.link.home.share.Console), visit)
	if _, refused := errors.AsType[tui.Refusal](err); refused {
		return err
	}
	if err != nil && !v.channel.broken.Load() {
		s.config.Log.Error("a visit failed", "error", err)
	}
	if why := v.goodbye(); err != nil || why != nil && !errors.Is(why, errStopping) {
		exit(session, command.ExitFailed, nil) // the console has said why
	}
	return nil
}

// runCommand is the middleware that takes everything else. It calls no other.
func (s *Server) runCommand(ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		v := visitOf(session)
		args, err := shlex.Split(cmp.Or(commandOf(session), plainStream), true)
		if err != nil {
			exit(session, command.ExitUsage, errors.New("grokbox: the command has an unclosed quote or ends in a backslash"))
			return
		}
		if commandOf(session) == "" { // the plain stream has no title screen
			s.audience.enter(v)
		}
		_, _, raw := session.Pty()
		var in io.Reader = strings.NewReader("")
		var replay func(world.Tick) error
		watched := false
		switch {
		case replays(session):
			replay = func(moment world.Tick) error {
				err := s.watch(session, nil, &moment) // with no controls, since a key may be held to this command
				watched = err == nil
				return err
			}
		case v.role.operator != "" && command.Reads(args):
			in = s.typedBy(v)
		default:
			go skim(session, func(typed []byte) {
				if raw && bytes.IndexByte(typed, ansi.ETX) >= 0 { // in raw mode Ctrl+C is only a byte
					v.end(nil)
				}
			})
		}
		ctx := v.rationed(v.link.home.share.Command)
		caller := command.Caller{
			Town:     s.config.Studio,
			Controls: s.controlsOf(v.role),
			LogLines: s.config.Limits.LogLines,
			Env:      session.Environ(),
			In:       in, RawInput: raw,
			Out:    paidOutput{session, ctx},
			Err:    session.Stderr(),
			Replay: replay,
		}
		switch code := command.Run(ctx, caller, args); {
		case watched: // and the console has said goodbye
		case v.goodbye() != nil:
			refuse(session, v.goodbye())
		case v.Err() != nil:
			exit(session, exitInterrupted, nil)
		default:
			exit(session, code, nil)
		}
	}
}

// typedBy returns a visit's input, less what comes while its key is not listed.
func (s *Server) typedBy(v *visit) io.Reader {
	if v.role.key == nil {
		return v.channel
	}
	return guardedKeys{v.channel, func() bool { return s.stillListed(v) }}
}

func (s *Server) controlsOf(r role) operator.Controls {
	if r.operator == "" {
		return nil
	}
	return s.config.Controls(r.operator)
}

// goodbye returns why the server ended the visit, or nil if it did not.
func (v *visit) goodbye() error {
	if why, ok := errors.AsType[goodbye](context.Cause(v)); ok {
		return why
	}
	return nil
}
