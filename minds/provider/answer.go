package provider

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"sync"
)

// envelope is a response body in either protocol.
type envelope struct {
	Usage *usage `json:"usage"`

	Output []struct {
		Type    string  `json:"type"`
		Content content `json:"content"`
	} `json:"output"`
	Incomplete struct {
		Reason string `json:"reason"`
	} `json:"incomplete_details"`

	Choices [1]struct {
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content          content `json:"content"`
			Refusal          string  `json:"refusal"`
			Reasoning        string  `json:"reasoning"`
			ReasoningContent string  `json:"reasoning_content"`
		} `json:"message"`
	} `json:"choices"`
}

// text is the model's answer. Its reasoning, which may hold drafts, is never part of it.
func (e envelope) text() string {
	message := e.Choices[0].Message
	text := string(message.Content)
	for _, item := range e.Output {
		if item.Type == "message" {
			text += string(item.Content)
		}
	}
	text = withoutReasoning(text)
	// Some servers file a whole answer as reasoning. It is one only if there is nothing else to it.
	misfiled := unfenced(cmp.Or(message.ReasoningContent, message.Reasoning))
	switch cutShort := e.ending() == "length" || e.ending() == "max_output_tokens"; {
	case cutShort && strings.IndexAny(unfenced(text), "{[") != 0: // it was still thinking aloud
		return ""
	case text == "" && !cutShort && strings.HasPrefix(misfiled, "{") && json.Valid([]byte(misfiled)):
		return misfiled
	}
	return text
}

// reasoningMarks match a stretch of reasoning in any family's marks, which runs to the end
// if it was never closed; and one from the start, if the chat template opened it.
var reasoningMarks = sync.OnceValues(func() (opened, unopened *regexp.Regexp) {
	const (
		tag   = `(?:\w+:)?(?:think|thinking|thought|reasoning)>`
		begin = `(?:<` + tag + `|\[THINK\]|◁think▷|<\|channel\|>analysis|<\|channel>thought)`
		end   = `(?:</` + tag + `|\[/THINK\]|◁/think▷|<\|channel\|>final|<channel\|>)`
	)
	return regexp.MustCompile(`(?is)` + begin + `.*?(?:` + end + `|$)`), regexp.MustCompile(`(?is)^.*` + end)
})

func withoutReasoning(text string) string {
	opened, unopened := reasoningMarks()
	return strings.TrimSpace(unopened.ReplaceAllString(opened.ReplaceAllString(text, ""), ""))
}

func unfenced(text string) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.Trim(text, "` \r\n\t"), "json"))
}

// ending is why the model stopped.
func (e envelope) ending() string { return cmp.Or(e.Incomplete.Reason, e.Choices[0].FinishReason) }

func (e envelope) filtered() bool {
	return e.ending() == "content_filter" || e.ending() == "refusal" || e.Choices[0].Message.Refusal != ""
}

// content is a message's text, sent as a string or as a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Type, Text string }
	// One of the two fits, or else it holds no text. An error would stop the bill being read.
	_, _ = json.Unmarshal(data, &parts), json.Unmarshal(data, (*string)(c))
	for _, part := range parts {
		if part.Type == "output_text" || part.Type == "text" {
			*c += content(part.Text)
		}
	}
	return nil
}
