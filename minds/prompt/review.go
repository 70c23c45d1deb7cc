package prompt

import (
	"encoding/json"
	"slices"
	"strings"

	"grokbox/minds/provider"
	"grokbox/world"
)

// Review returns the request that screens every word of turn that could be shown.
// Its Prompt is empty if there are none. The caller sets MaxOutput.
func Review(turn world.Turn) provider.Request {
	texts := shown(turn)
	for _, line := range turn.Scene {
		texts = append(texts, shown(line.Turn)...)
	}
	return provider.Request{
		Prefix:   common.Review,
		Prompt:   strings.Join(texts, "\n"),
		Schema:   json.RawMessage(task{Fields: []string{"passes"}}.schema()),
		CacheKey: "review",
	}
}

func shown(turn world.Turn) []string {
	texts := []string{turn.Say, turn.Thought, turn.Remember, turn.Retold, turn.Subject.Words}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// Passes reads a reviewer's reply.
func Passes(text string) (bool, error) {
	found := scan(text, func(r reply) bool { return r.has("passes") })
	if len(found) != 1 {
		return false, ErrNoTurn
	}
	return word(found[0].text("passes")) == "true", nil
}
