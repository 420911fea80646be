package engine

import (
	"context"
	"slices"
	"sync"

	"github.com/errand-chat/errand/engine/internal/state"
)

// A finishedTool is a server tool's outcome that has yet to be stored.
type finishedTool struct {
	job     string
	outcome state.ToolOutcome
}

// finishedTools lets the tools of a thread that finish during one commit share the next.
type finishedTools struct {
	// turn is held by the one that is storing them.
	turn sync.Mutex

	mu      sync.Mutex
	waiting []*finishedTool
}

func (f *finishedTools) add(tool *finishedTool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.waiting = append(f.waiting, tool)
}

func (f *finishedTools) remove(tool *finishedTool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.waiting = slices.DeleteFunc(f.waiting, func(other *finishedTool) bool { return other == tool })
}

func (f *finishedTools) all() []*finishedTool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.waiting)
}

// storeToolOutcome stores a tool's outcome, with any others of its thread that wait.
// One that is stored already is passed over, since the state no longer lists its job.
func (e *Engine) storeToolOutcome(ctx context.Context, a *activeThread, tool *finishedTool) {
	a.finished.add(tool)
	defer a.finished.remove(tool)
	finishAll := func(c *state.Change) {
		for _, finished := range a.finished.all() {
			if _, open := c.FindJob(finished.job); open != nil && finished.outcome.Lost != "" {
				e.reviewFor(c, open)
			}
			c.FinishTool(finished.job, finished.outcome)
		}
	}
	_ = untilStoreAnswers(ctx, func() error {
		a.finished.turn.Lock()
		defer a.finished.turn.Unlock()
		if ctx.Err() != nil {
			return nil // another's commit has ended this job
		}
		_, err := e.apply(ctx, a.key, always(finishAll))
		return err
	})
}
