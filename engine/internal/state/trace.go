package state

import "time"

// A Trace is what any node needs to add spans to a run's trace. No transition reads it.
type Trace struct {
	// The ids are in hex. Span is the run's own, and Parent that of the caller who began it, if any.
	ID      string    `json:"id"`
	Span    string    `json:"span"`
	Parent  string    `json:"parent,omitzero"`
	Sampled bool      `json:"sampled,omitzero"`
	Began   time.Time `json:"began"`
}
