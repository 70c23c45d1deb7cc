package provider

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

// loadTime is Ollama's own limit on loading a model.
const loadTime = 5 * time.Minute

// loadModel has Ollama load the model, in the background. It abandons a load when its caller hangs
// up, so a model that takes longer to load than a line may take would otherwise never answer.
// A request with no prompt generates nothing.
func (c *Client) loadModel() {
	if !c.loading.CompareAndSwap(false, true) {
		return
	}
	go func() {
		defer c.loading.Store(false)
		ctx, cancel := context.WithTimeout(c.open, loadTime)
		defer cancel()
		body, _ := json.Marshal(map[string]string{"model": c.Model}) // strings always encode
		address := strings.TrimSuffix(c.BaseURL, "/v1") + "/api/generate"
		_, _ = c.exchange(ctx, http.MethodPost, address, c.headers(c.key(), ""), body) // the next call reports any fault
	}()
}
