package views

import (
	"encoding/json"
	"slices"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

const (
	// maxLastCalls is about as many drawn cards as fit a screen.
	maxLastCalls = 10
	// maxLastCallBytes keeps a thread that nothing draws from paying for large calls.
	maxLastCallBytes = 2 << 10
)

// lastCalls returns the calls at the end of a transcript as a JSON list, so that an app can draw them without a request.
// It leaves out those that are large or may still change. A page fetches these, like the earlier ones.
func lastCalls(t *engine.Transcript) string {
	calls := []json.RawMessage{}
	seen := 0
	for _, e := range slices.Backward(t.Entries) {
		c := e.Call
		if c == nil {
			continue
		}
		seen++
		if seen > maxLastCalls {
			break
		}
		// The sum spares encoding a call that is plainly too large.
		if firstExtent(c) != brief || len(c.Input)+len(c.Output)+len(c.Data) > maxLastCallBytes {
			continue
		}
		if encoded := jsonvalue.Encode(c); len(encoded) <= maxLastCallBytes {
			calls = append(calls, encoded)
		}
	}
	return string(jsonvalue.Encode(calls))
}
