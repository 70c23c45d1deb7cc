package experiment

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestQuestionsAsPeopleSaveThem(t *testing.T) {
	const clean = "Café?|Why?"
	for saved, want := range map[string]string{
		"Café?\nWhy?\n":                     clean,
		"\ufeffCafé?\r\nWhy?":               clean,
		" Cafe\u0301? \rWhy?\r":             clean,
		"Why?\nCaf\xe9?":                    ":2: this is not plain text",
		"Why?\n" + strings.Repeat("a", 401): ":2: a question may have at most 400",
		"\r\n \n":                           "holds no question",
	} {
		path := filepath.Join(t.TempDir(), "questions")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := asked(path); !strings.Contains(got, want) {
			t.Errorf("%q gave %q, want %q", saved, got, want)
		}
	}
}

// asked returns the questions in a file with | between them, or why there are none.
func asked(path string) string {
	lines, err := readQuestions(path)
	if err != nil {
		return err.Error()
	}
	text, _ := io.ReadAll(lines)
	var questions []string
	for line := range strings.Lines(string(text)) {
		question, _ := vetQuestion(line)
		questions = append(questions, question)
	}
	return strings.Join(questions, "|")
}
