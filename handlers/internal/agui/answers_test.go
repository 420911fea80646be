package agui_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
)

func TestCommitsDoNotGrowWithAStepsCalls(t *testing.T) {
	commitsFor := func(calls int) int32 {
		var commits atomic.Int32
		scenario(t, func(c *client) {
			r := c.say(strings.Repeat("erase ", calls)).run()
			var entries []fields
			for i := range calls {
				entries = append(entries, fields{"interruptId": r.interrupt(i), "status": "resolved", "payload": fields{"approved": true}})
			}
			r = c.run(fields{"resume": entries})
			for i := range calls {
				c.answer(r.pending(i), "1")
			}
			c.run().want(`"done" success`)
		}, func(o *engine.Options) { o.Hooks.Commit = func(time.Duration, error) { commits.Add(1) } })
		return commits.Load()
	}
	if one, many := commitsFor(1), commitsFor(20); many != one {
		t.Errorf("20 calls take %d commits, and one takes %d", many, one)
	}
}

func TestARefusedResultDoesNotHoldBackItsStep(t *testing.T) {
	scenario(t, func(c *client) {
		r := c.say("look look look").run()
		c.answer(r.pending(0), `"first"`).answer(r.pending(1), strings.Repeat("x", 2000)).answer(r.pending(2), `"last"`)
		c.run(fields{"state": fields{"zoom": 3}}).want(`"done" success`)
		c.wantRead(`"first"`, "the tool ran, but", `"last"`, `"zoom":3`)
	}, func(o *engine.Options) { o.Limits.ResultBytes = 1024 })
}
