package terminal

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"

	"grokbox/palettes"
)

func names(events []uv.Event) (list []string) {
	for _, event := range events {
		if key, ok := event.(uv.KeyPressEvent); ok {
			list = append(list, key.String())
		} else if text, ok := event.(uv.PasteEvent); ok {
			list = append(list, "<"+text.Content+">")
		} else {
			list = append(list, strings.TrimPrefix(fmt.Sprintf("%T", event), "uv."))
		}
	}
	return list
}

func TestInputDecodesAlikeWhereverTheNetworkSplitsIt(t *testing.T) {
	const input = "\r\x1b[A\x1bOB\x1b[<0;12;7Mé\x1bé\x1bP>|tmux 3.3a\x1b\\\x1b[?1;2c\x1b[Z\x1b"
	want := []string{"enter", "up", "down", "MouseClickEvent", "é", "esc", "é", "TerminalVersionEvent", "PrimaryDeviceAttributesEvent", "shift+tab", "esc"}
	for cut := range len(input) {
		var d Decoder
		first, _ := d.Feed([]byte(input[:cut]))
		second, wait := d.Feed([]byte(input[cut:]))
		if got := names(slices.Concat(first, second, d.Expire())); !slices.Equal(got, want) || wait != escapeWait {
			t.Errorf("cut at %d: %q", cut, got)
		}
	}
}

func TestKeysAreToldFromText(t *testing.T) {
	for input, want := range map[string]string{ // the network splits it at each bar
		"jjj":                            "j j j",
		"j|k":                            "j k",
		"\r+\t":                          "enter + tab",
		"K":                              "K",
		"KK":                             "K K",
		"OK":                             "<OK>",
		"K|EY=1\r":                       "<KEY=1 >",
		"\rone\ttwo|\r|K":                "< one two> < > <K>",
		"ab\x1b[31mK\x1b[m":              "<ab> UnknownCsiEvent <K> UnknownCsiEvent",
		"ab|\x03":                        "<ab> ctrl+c",
		"\x1b[200~K\x1b[201~":            "<K>",
		"\x1b[200~\r|q\x03\x1b[2|01~q":   "< > <q> q",
		"\x1b[200~\x1b[A\x1b\x1b[201~\r": "enter",
	} {
		var d Decoder
		var got []uv.Event
		for piece := range strings.SplitSeq(input, "|") {
			events, _ := d.Feed([]byte(piece))
			got = append(got, events...)
		}
		if got := strings.Join(names(append(got, d.Expire()...)), " "); got != want {
			t.Errorf("%q reads as %q, want %q", input, got, want)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add([]byte("\x1b[<64;1;1M\x1bP1$r"), []byte("48:2::1:2:3m\x1b\\"))
	f.Add([]byte("\x1b[200~"), []byte("\x1bP"+strings.Repeat("x", 2*longestSequence)))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var d Decoder
		for _, input := range [][]byte{first, second} {
			events, wait := d.Feed(input)
			for _, event := range events {
				SaysTrueColor(event)
			}
			if len(d.held) > longestSequence || wait == 0 && len(d.held) > 0 || len(d.sifter.run) > 1 {
				t.Fatalf("holds %d bytes and waits %v", len(d.held), wait)
			}
		}
		d.Expire()
		if events, _ := d.Feed([]byte("q")); !slices.Equal(names(events), []string{"q"}) {
			t.Fatalf("afterwards q reads as %q", names(events))
		}
	})
}

func TestDepthComesFromTheViewerAlone(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	for given, want := range map[string]palettes.Depth{
		"xterm-256color":                     palettes.Colors256,
		"xterm-256color COLORTERM=truecolor": palettes.TrueColor,
		"xterm-256color NO_COLOR=":           palettes.Colors256,
		"xterm-kitty NO_COLOR=anything":      palettes.NoColor,
		"tmux-256color":                      palettes.Colors256,
		"alacritty":                          palettes.TrueColor,
		"linux":                              palettes.Colors16,
		"vt100":                              palettes.NoColor,
	} {
		if fields := strings.Fields(given); Depth(fields[0], fields[1:]) != want {
			t.Errorf("%s: got %v, want %v", given, Depth(fields[0], fields[1:]), want)
		}
	}
}
