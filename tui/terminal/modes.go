// Package terminal is what the console says to a terminal besides the picture,
// and how it reads what the terminal sends back.
package terminal

import (
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"grokbox/palettes"
)

// Enter takes the terminal over, and Leave gives it back as it was. Line wrap
// is off in between, so that the last cell can be written without scrolling.
const (
	Enter = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap +
		ansi.SetModeMouseNormal + ansi.SetModeMouseExtSgr + ansi.SetModeBracketedPaste
	Leave = ansi.ResetModeMouseNormal + ansi.ResetModeMouseExtSgr + ansi.ResetModeBracketedPaste + ansi.ResetStyle +
		ansi.SetModeAutoWrap + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

// AskAnything is a question that every terminal answers. Input keeps its order,
// so the answer tells that nothing from before the question is still on its way.
const AskAnything = ansi.RequestPrimaryDeviceAttributes

// AskTrueColor asks in three ways, as no one way is answered everywhere: it sets
// a 24-bit colour and reads it back, asks for the RGB and Tc capabilities, and
// asks for the terminal's name. Last comes AskAnything. Some terminals print
// what they do not understand, so the screen must be painted afterwards.
const AskTrueColor = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\" + ansi.ResetStyle +
	"\x1bP+q524742\x1b\\\x1bP+q5463\x1b\\" + ansi.RequestNameVersion + AskAnything

// SaysTrueColor reports whether an event answers AskTrueColor with a yes.
func SaysTrueColor(event uv.Event) bool {
	switch e := event.(type) {
	case uv.UnknownDcsEvent:
		return strings.HasPrefix(string(e), "\x1bP1$r") && strings.Contains(strings.ReplaceAll(string(e), ";", ":"), ":1:2:3m")
	case uv.CapabilityEvent:
		return strings.HasPrefix(e.Content, "RGB") || strings.HasPrefix(e.Content, "Tc")
	case uv.TerminalVersionEvent:
		return true // this question is younger than 24-bit colour; tmux answers no other
	}
	return false
}

// Depth is how many colours the viewer's own TERM and environment promise.
func Depth(term string, env []string) palettes.Depth {
	if uv.Environ(env).Getenv("NO_COLOR") != "" || strings.HasPrefix(term, "vt1") || strings.HasPrefix(term, "vt2") {
		return palettes.NoColor
	}
	switch colorprofile.Env(append(slices.Clip(env), "TERM="+term)) {
	case colorprofile.TrueColor:
		return palettes.TrueColor
	case colorprofile.ANSI256:
		return palettes.Colors256
	default:
		return palettes.Colors16
	}
}

// Upright reports whether a terminal must get no italics: GNU screen shows them as reverse video,
// and the Linux console as green.
func Upright(term string) bool { return strings.HasPrefix(term, "screen") || term == "linux" }
