package tui

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"grokbox/tui/grid"
)

const logoRows = 3

// The logo's letters, five pixels tall, in the order of logoAlphabet with a bar between each two.
const logoAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'-.!& "

var logoFont = [logoRows]string{
	"▄▀▀▄|█▀▀▄|▄▀▀▀|█▀▀▄|█▀▀▀|█▀▀▀|▄▀▀▀|█  █|▀█▀|  ▀█|█ ▄▀|█   |█▄ ▄█|█▄ █|▄▀▀▄|█▀▀▄|▄▀▀▄|█▀▀▄|▄▀▀▀|▀▀█▀▀|█  █|█   █|█   █|█  █|█   █|▀▀▀█|" +
		"█▀█|▄█ |▀▀▄|▀▀▄|█ █|█▀▀|▄▀▀|▀▀█|█▀█|█▀█|█|   | |█|▄▀▄ | ",
	"█▄▄█|█▀▀▄|█   |█  █|█▀▀ |█▀▀ |█ ▀█|█▀▀█| █ |▄  █|█▀▄ |█   |█ ▀ █|█ ▀█|█  █|█▄▄▀|█ ▄█|█▄▄▀| ▀▀▄|  █  |█  █|▀▄ ▄▀|█▄▀▄█|▄▀▀▄| ▀▄▀ |▄▀▀ |" +
		"█ █| █ |▄▀ | ▀▄|▀▀█|▀▀▄|█▀█| █ |█▀█|▀▀█| |▀▀▀| |▀|▄▀▄▀| ",
	"▀  ▀|▀▀▀ | ▀▀▀|▀▀▀ |▀▀▀▀|▀   | ▀▀▀|▀  ▀|▀▀▀| ▀▀ |▀  ▀|▀▀▀▀|▀   ▀|▀  ▀| ▀▀ |▀   | ▀▀▀|▀  ▀|▀▀▀ |  ▀  | ▀▀ |  ▀  |▀   ▀|▀  ▀|  ▀  |▀▀▀▀|" +
		"▀▀▀|▀▀▀|▀▀▀|▀▀ |  ▀|▀▀ |▀▀▀| ▀ |▀▀▀|▀▀ | |   |▀|▀| ▀ ▀| ",
}

// logo is a town's name in large letters, which like most capitals do without accents. A name that
// is too long for them, or in another script, is one row of text.
func logo(name string, cols int) []string {
	rows := make([]string, logoRows)
	for y := range rows {
		letters, row := strings.Split(logoFont[y], "|"), []string(nil)
		for _, r := range norm.NFD.String(strings.ToUpper(strings.ReplaceAll(name, "’", "'"))) {
			if i := strings.IndexRune(logoAlphabet, r); i >= 0 {
				row = append(row, letters[i])
			} else if !unicode.Is(unicode.Mn, r) {
				return []string{name}
			}
		}
		if rows[y] = strings.Join(row, " "); grid.Width(rows[y]) > cols {
			return []string{name}
		}
	}
	return rows
}
