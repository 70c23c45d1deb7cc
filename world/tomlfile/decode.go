// Package tomlfile decodes TOML as people write it, and names the line of whatever is wrong.
package tomlfile

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"grokbox/world/files"
)

// File is a TOML file that has been decoded.
type File struct {
	Name  string
	lines []string
}

// Decode fills a struct from text, and refuses a key that the struct lacks. Letter case in keys,
// line ends and the unbreakable spaces of a web page make no difference. Its error is one or more
// of [Problem], which never repeat a line, since one may hold a secret.
func Decode[T any](name, text string, into *T) (*File, error) {
	f := &File{Name: name, lines: files.Lines(strings.ReplaceAll(text, "\u00a0", " "))}
	err := toml.NewDecoder(strings.NewReader(strings.Join(f.lines, "\n"))).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var problems Problems
		for _, wrong := range unknown.Errors {
			problems.Add(f.problem(&wrong, unknownKey(reflect.TypeFor[T](), wrong.Key())))
		}
		return f, problems.Err()
	}
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		return f, f.problem(wrong, f.advise(reflect.TypeFor[T](), wrong))
	}
	if err != nil {
		return f, Problem{name, strings.TrimPrefix(err.Error(), "toml: ")}
	}
	return f, nil
}

func (f *File) problem(wrong *toml.DecodeError, advice string) Problem {
	line, _ := wrong.Position()
	return Problem{fmt.Sprintf("%s:%d", f.Name, line), advice}
}

func unknownKey(root reflect.Type, key toml.Key) string {
	name := key[len(key)-1]
	table, _ := typeAt(root, key[:len(key)-1])
	if _, atTop := typeAt(root, key[len(key)-1:]); atTop && len(key) > 1 {
		return fmt.Sprintf("there is no %s here: move it to the top of the file, above every [table]", name)
	}
	return fmt.Sprintf("there is no key %s: %s", strings.Join(key, "."), Suggest(name, keysOf(table)))
}

func (f *File) advise(root reflect.Type, wrong *toml.DecodeError) string {
	cause := strings.TrimPrefix(wrong.Error(), "toml: ")
	if want, known := typeAt(root, wrong.Key()); known && len(wrong.Key()) > 0 && strings.HasPrefix(cause, "cannot ") {
		return fmt.Sprintf("%s must be %s", strings.Join(wrong.Key(), "."), describe(want, wrong.Key()))
	}
	number, _ := wrong.Position()
	return fmt.Sprintf("this is not TOML (%s): %s", cause, syntaxAdvice(f.lines[min(number, len(f.lines))-1]))
}

func syntaxAdvice(line string) string {
	line, _, _ = strings.Cut(strings.TrimSpace(line), "#")
	_, written, isSetting := strings.Cut(line, "=")
	switch written = strings.TrimSpace(written); {
	case strings.Contains(line, "\x00"), strings.Contains(line, "\ufffd"):
		return "save the file as UTF-8 text"
	case strings.ContainsAny(line, "“”‘’") && !strings.HasPrefix(written, `"`):
		return `use straight quotes, "like these"`
	case strings.ContainsAny(line, "\u200b\ufeff"):
		return "the line holds an invisible character, so type it again"
	case strings.HasPrefix(line, "["):
		return "write a heading once, alone on its line, as [name]"
	case !isSetting:
		return "write name = value, or start a comment with #"
	case written != "" && strings.Trim(written, "0123456789$.,_ ") == "":
		return "write a number plainly, as 0.50 or 1500"
	}
	return `give each key once; put text in quotes, as "8s"; write numbers, true and false without`
}
