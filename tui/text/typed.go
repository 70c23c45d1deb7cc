package text

import (
	"strings"

	"grokbox/world"
)

// Typed is a line after a key: one that rubs out, or one that types some characters. It keeps
// nothing that a terminal would obey, and at most so many characters.
func Typed(line, key, characters string, most int) string {
	switch typed := []rune(line); key {
	case "backspace", "ctrl+h":
		return string(typed[:max(len(typed)-1, 0)])
	case "ctrl+u":
		return ""
	}
	words := world.Mapped(strings.Split(characters, " "), world.Clean) // which would trim the spaces
	typed := []rune(line + strings.Join(words, " "))
	return string(typed[:min(len(typed), most)])
}
