// Package wiretap lets a developer see a model's HTTP requests. The adapters report to
// the tap in a request's context, if it has one, and have hidden every key by then.
package wiretap

import (
	"context"
	"net/http"
)

// A Request is one attempt, as it is sent.
type Request struct {
	URL    string
	Header http.Header
	Body   string
}

// A Response is what came back.
type Response struct {
	// Status is such as "400 Bad Request". It is empty if no answer came.
	Status string
	Header http.Header
	// Body is the end of a long one, where a stream has its error. IsCut then says so.
	Body  string
	IsCut bool
	// Failure says why the connection failed, if it did.
	Failure string
}

// A Tap is told of each request before it is sent. The function that it returns is called once, when that has ended.
type Tap func(Request) func(Response)

type key struct{}

// With returns a context whose requests are reported to tap.
func With(ctx context.Context, tap Tap) context.Context { return context.WithValue(ctx, key{}, tap) }

// From returns a context's tap, or nil.
func From(ctx context.Context) Tap {
	tap, _ := ctx.Value(key{}).(Tap)
	return tap
}
