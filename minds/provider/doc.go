// Package provider speaks to model services: xAI's Responses API and any
// OpenAI-compatible chat service. It never repeats a request that may have been
// billed, and says what each call cost or that nobody can know.
//
// It uses net/http directly. The OpenAI SDK loses xAI's flat errors, takes a 200
// with an error body for success, retries by default, reads bodies of any size and
// can send one service's key to another.
package provider
