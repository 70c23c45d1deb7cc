package provider

import (
	"net/http"

	"grokbox/minds/money"
)

// form is the shape of request that a service takes. The zero form is the fullest. No list could
// say which of a service's models refuse what, so a client learns it from the refusals, which are free.
type form struct {
	format        replyFormat
	noTemperature bool
	noEffort      bool
	noSystemRole  bool
	otherCapName  bool // max_tokens for max_completion_tokens, or the reverse; a cap is never left out
}

// replyFormat is how firmly a request holds the model to JSON. A prefix describes the reply in any case.
type replyFormat int

const (
	bySchema replyFormat = iota
	anyJSON
	unformatted
)

// plainer returns f without what the service has complained of, or f itself if nothing would help.
// Each step is one way, so they soon run out. proven says that f has had an answer before.
func (s Spec) plainer(f form, said *complaint, proven bool) form {
	if said.cause() != Refused || said.status != http.StatusBadRequest && said.status != http.StatusUnprocessableEntity {
		return f
	}
	switch {
	case !f.noTemperature && said.says("temperature"):
		f.noTemperature = true
	case f.format < unformatted && said.says("response format", "text.format", "schema", "json object", "json mode", "structured output"):
		f.format++
	case !f.otherCapName && s.API == Chat && said.says("max tokens", "max completion tokens"):
		f.otherCapName = true
	case !f.noSystemRole && said.says("system role", "system message", "'system'", "developer instruction"):
		f.noSystemRole = true
	case s.Effort != "" && said.says("reasoning", "think"):
		f.noEffort = s.Prices == money.Prices{} // left to itself a model may reason, which is paid for
	case !proven && s.dialect == generic: // it does not say what it dislikes
		f.format, f.noTemperature = unformatted, true
	}
	return f
}
