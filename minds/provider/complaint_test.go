package provider_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
)

func TestAnErrorIsFoundWhereverAServicePutsIt(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		cause  provider.Cause
		free   bool
		shows  string
	}{
		{200, `{"error":{"code":429}}`, provider.RateLimited, true, "HTTP 429"},
		{200, `{"error":{"code":"429","message":"Slow down."}}`, provider.RateLimited, true, "HTTP 429"},
		{200, `{"error":{"code":402,"message":"Pay up."}}`, provider.NoCredit, true, ""},
		{200, `{"error":{"status":401}}`, provider.BadKey, true, ""},
		{200, `{"error":"Slow down.","status_code":429}`, provider.RateLimited, true, ""},
		{200, `{"error":{"code":502,"message":"Provider returned error","metadata":{"raw":"Upstream fell over"}}}`, provider.Down, false, "Upstream fell over"},
		{200, `{"choices":[{"finish_reason":"error","error":{"code":502,"message":"Lost it"},"message":{"content":"{\"say\":\"Credit"}}]}`, provider.Down, false, "HTTP 502: Lost it"},
		{200, `{"status":"failed","error":{"code":"rate_limit_exceeded","message":"Slow down."}}`, provider.RateLimited, true, ""},
		{200, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`, provider.Down, false, "Overloaded"},
		{200, `{"object":"error","message":"The prompt is too long","code":400}`, provider.Refused, true, "too long"},
		{200, `[{"error":{"code":429,"status":"RESOURCE_EXHAUSTED"}}]`, provider.RateLimited, true, ""},
		{200, `{"success":false,"errors":[{"code":10000,"message":"Authentication error"}]}`, provider.BadKey, true, ""},
		{400, `[{"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}]`, provider.BadKey, true, ""},
		{400, `{"error":{"type":"invalid_request_error","message":"You have reached your specified API usage limits."}}`, provider.NoCredit, true, ""},
		{400, `{"error":{"message":"Over.","code":"billing_hard_limit_reached"}}`, provider.NoCredit, true, ""},
		{400, `{"error":{"message":"Model Not Exist"}}`, provider.UnknownModel, true, ""},
		{400, `{"error":{"message":"No.","code":"content_filter"}}`, provider.Blocked, false, ""},
		{400, `{"error":{"code":"json_validate_failed","failed_generation":"No credit"}}`, provider.Empty, false, ""},
		{413, `{"error":{"message":"Request too large","code":"rate_limit_exceeded"}}`, provider.RateLimited, true, ""},
		{404, `{"detail":"Model m not found"}`, provider.UnknownModel, true, ""},
		{422, `{"detail":[{"loc":["body","size"],"msg":"Field required","input":"No credit"}]}`, provider.Refused, true, "Field required body size"},
		{403, "Not from your country", provider.Refused, true, "Not from your country"},
		{403, "<html>Credits</html>", provider.Refused, true, "(HTTP 403)"},
	} {
		reply, err := answering(t, providertest.Answer{Status: c.status, Body: c.body}).Client("openai", provider.Settings{}).Ask(t.Context(), request)
		if causeOf(err) != c.cause || reply != (provider.Reply{Bill: provider.Bill{Known: c.free}}) || !strings.Contains(err.Error(), c.shows) {
			t.Errorf("%d %s: got %+v, %v", c.status, c.body, reply, err)
		}
	}
}

func TestAnEmptyErrorIsNone(t *testing.T) {
	for _, none := range []string{`"error":null`, `"error":""`, `"error":{}`, `"error":false`, `"errors":[]`, `"error":{"code":0,"message":""}`} {
		server := answering(t, body(`{`+none+`,"choices":[{"message":{"content":"Hm."}}]}`))
		if reply, err := server.Client("openai", provider.Settings{}).Ask(t.Context(), request); err != nil || reply.Text != "Hm." {
			t.Errorf("%s: got %+v, %v", none, reply, err)
		}
	}
}

func TestAServiceSaysHowLongToWait(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for _, c := range []struct {
		answer      providertest.Answer
		want, slack time.Duration
	}{
		{providertest.Answer{Status: 429, RetryAfter: "300"}, 300 * time.Second, 0},
		{providertest.Answer{Status: 503, RetryAfter: "1.5"}, 1500 * time.Millisecond, 0},
		{providertest.Answer{Status: 429, RetryAfter: inAnHour}, time.Hour, time.Minute},
		{providertest.Answer{Status: 429, Body: `[{"error":{"details":[{"retryDelay":"34s"}]}}]`}, 34 * time.Second, 0},
		{providertest.Answer{Status: 429, RetryAfter: "1e30"}, 24 * time.Hour, 0},
		{providertest.Answer{Status: 429, RetryAfter: "Sun, 06 Nov 1994 08:49:37 GMT"}, 0, 0},
		{providertest.Answer{Status: 429, RetryAfter: "-5"}, 0, 0},
		{providertest.Answer{Status: 429, RetryAfter: "NaN"}, 0, 0},
		{providertest.Answer{Status: 429}, 0, 0},
	} {
		_, err := answering(t, c.answer).Client("grok", provider.Settings{}).Ask(t.Context(), request)
		if failure, _ := errors.AsType[*provider.Error](err); failure == nil || (failure.RetryAfter-c.want).Abs() > c.slack {
			t.Errorf("%+v: got %#v, want %v", c.answer, failure, c.want)
		}
	}
}
