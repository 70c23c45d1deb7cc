package provider

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

// LoadTime is Ollama's own limit on loading a model, and so the longest that any local server is waited for.
const LoadTime = 5 * time.Minute

// Load waits for Ollama to load the model, which generates nothing. Other servers load theirs unasked.
func (c *Client) Load(ctx context.Context) {
	if c.dialect != ollama {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, LoadTime)
	defer cancel()
	body, _ := json.Marshal(map[string]string{"model": c.Model}) // strings always encode
	address := strings.TrimSuffix(c.BaseURL, "/v1") + "/api/generate"
	_, _ = c.exchange(ctx, http.MethodPost, address, c.headers(c.key(), ""), body) // the next call reports any fault
}

// keepLoading loads in the background. Ollama abandons a load when its caller hangs up, so a model
// that takes longer to load than its deadline would otherwise never answer.
func (c *Client) keepLoading() {
	if c.loading.CompareAndSwap(false, true) {
		go func() {
			defer c.loading.Store(false)
			c.Load(c.open)
		}()
	}
}

// whenLoaded sends a request again for as long as llama.cpp turns it away because its model is loading.
func whenLoaded(ctx context.Context, send func() (response, *Error)) (response, *Error) {
	for {
		answer, failure := send()
		if failure != nil || answer.status != http.StatusServiceUnavailable || !answer.complaint().says("loading model") {
			return answer, failure
		}
		select {
		case <-ctx.Done():
			return answer, nil
		case <-time.After(time.Second / 2):
		}
	}
}
