package experiment

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/lab"
)

var errNotQuestions = errors.New("this is not plain text: save it as UTF-8, with one question a line")

// vetQuestion returns a line as the question that it asks, which is "" for a blank line.
func vetQuestion(line string) (string, error) {
	question := norm.NFC.String(world.Clean(line))
	switch {
	case strings.ContainsAny(line, "\x00\uFFFD"):
		return "", errNotQuestions
	case utf8.RuneCountInString(question) > lab.MaxQuestion:
		return "", lab.ErrLongQuestion
	}
	return question, nil
}

// readQuestions vets all of a file, so that a fault on its last line is found before the first is paid for.
func readQuestions(path string) (io.Reader, error) {
	text, err := files.Read(path, files.MaxText)
	if err != nil {
		return nil, fmt.Errorf("%w: give --questions a text file, with one question a line", err)
	}
	lines := files.Lines(text)
	for i, line := range lines {
		if _, err := vetQuestion(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
	}
	if world.Clean(text) == "" {
		return nil, fmt.Errorf("%s holds no question: write one a line", path)
	}
	return strings.NewReader(strings.Join(lines, "\n")), nil
}

// nextQuestion gives up when ctx ends, which a read from a terminal or a pipe would not.
func nextQuestion(ctx context.Context, lines *bufio.Scanner) (string, error) {
	read := make(chan bool, 1)
	go func() { read <- lines.Scan() }()
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case more := <-read:
		switch {
		case more:
			return vetQuestion(lines.Text())
		case errors.Is(lines.Err(), bufio.ErrTooLong):
			return "", errNotQuestions
		case lines.Err() != nil:
			return "", lines.Err()
		}
		return "", io.EOF
	}
}
