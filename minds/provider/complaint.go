package provider

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	// longestWait bounds what a service may ask for, so that one odd header cannot silence a town for good.
	longestWait = 24 * time.Hour
	// longestComplaint, in bytes, is where gathering an error's words stops.
	longestComplaint = 4 << 10
)

// response is what a service sent back.
type response struct {
	status int
	header http.Header
	body   []byte
}

// complaint is an error as a service words it.
type complaint struct {
	status int    // an HTTP status, which a gateway may give in the body of a 200
	text   string // its message, and any names that it has for the error
	wait   time.Duration
}

// complaint returns the error that r holds, or nil.
func (r response) complaint() *complaint {
	if r.status == http.StatusOK && !reportsError(r.body) {
		return nil
	}
	var whole complaint
	if json.Unmarshal(r.body, &whole) != nil && !bytes.HasPrefix(bytes.TrimSpace(r.body), []byte("<")) {
		whole.gather(string(r.body)) // plain text, though not a web page
	}
	if r.status != http.StatusOK || whole.status == 0 {
		whole.status = r.status
	}
	whole.wait = min(max(retryAfter(r.header), whole.wait, 0), longestWait)
	return &whole
}

// reportsError tells a failure from an answer, where the status does not.
func reportsError(body []byte) bool {
	type failed struct{ Error, Errors complaint }
	var one struct {
		failed
		Object  string
		Choices []failed
	}
	var list []failed
	_, _ = json.Unmarshal(body, &one), json.Unmarshal(body, &list) // at most one fits
	for _, f := range append(append(list, one.Choices...), one.failed) {
		if f != (failed{}) {
			return true
		}
	}
	return one.Object == "error"
}

// UnmarshalJSON gathers an error from a string, a status, a list or an object, however they are nested.
func (c *complaint) UnmarshalJSON(data []byte) error {
	var value any // no two services agree on a shape
	err := json.Unmarshal(data, &value)
	c.gather(value)
	return err
}

// errorFields are where services put the parts of an error, the most telling first.
// The rest may hold the request, or what the model wrote.
var errorFields = []string{
	"error", "errors", "choices", "message", "detail", "msg", "metadata", "raw",
	"param", "loc", "type", "code", "status", "status_code", "statusCode", "details",
}

func (c *complaint) gather(value any) {
	switch value := value.(type) {
	case float64:
		if value >= 400 && value < 600 {
			c.status = cmp.Or(c.status, int(value))
		}
	case string:
		if number, err := strconv.Atoi(value); err == nil {
			c.gather(float64(number))
		} else if len(c.text) < longestComplaint {
			c.text = strings.TrimSpace(c.text + " " + value)
		}
	case []any:
		for _, item := range value {
			c.gather(item)
		}
	case map[string]any:
		for _, field := range errorFields {
			c.gather(value[field])
		}
		if delay, given := value["retryDelay"].(string); given { // Google's
			c.wait, _ = time.ParseDuration(delay)
		}
	}
}

// retryAfter reads a number of seconds or a date. A date is measured by the service's own clock.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second))
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if now, err := http.ParseTime(header.Get("Date")); err == nil {
		return until.Sub(now)
	}
	return time.Until(until)
}
