package engine_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
)

func TestATurnIsFiveCommits(t *testing.T) {
	var commits atomic.Int32
	onMemory(t, func(t *testing.T, f *fixture) {
		sent := follow(f, f.Send(`say "On it." paint {"color":"red"}`))
		equal(t, "after the message", read(t, sent), "message, running, +On it., [On it.], paint ready, suspended, EOF")
		posted := follow(f, f.Handle(f.Calls()[0].ID, `{"ok": true}`))
		equal(t, "after the result", read(t, posted), "paint done, running, +done, [done], done, EOF")
		contains(t, "the history", history(f), "assistant: On it. paint({\"color\":\"red\"})\ntool: {\"ok\":true}")
		equal(t, "commits", commits.Load(), 5)
	}, func(o *engine.Options) { o.Hooks.Commit = func(time.Duration, error) { commits.Add(1) } })
}
