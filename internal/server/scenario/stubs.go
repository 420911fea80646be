package scenario

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/errand-chat/errand/engine"
)

// stubs stand in for every server tool of one play. Each call waits until the player hands it a result.
type stubs struct {
	mu      sync.Mutex
	results map[string]chan *result
}

// replaceIn returns agents that can run no real tool. They have no fallbacks either: another model's answers would say nothing of this one.
func (s *stubs) replaceIn(agents []engine.Agent) []engine.Agent {
	agents = slices.Clone(agents)
	for i := range agents {
		a := &agents[i]
		a.Fallbacks = nil
		a.Tools = s.replace(a.Tools)
		a.Toolboxes = slices.Clone(a.Toolboxes)
		for j, box := range a.Toolboxes {
			a.Toolboxes[j] = fixedToolbox(s.replace(box.Tools()))
		}
	}
	return agents
}

func (s *stubs) replace(tools []engine.Tool) []engine.Tool {
	tools = slices.Clone(tools)
	for i := range tools {
		if tools[i].Run != nil {
			tools[i].Run = s.run
		}
	}
	return tools
}

type fixedToolbox []engine.Tool

func (b fixedToolbox) Tools() []engine.Tool { return b }

func (s *stubs) run(ctx context.Context, call engine.Invocation) (engine.Output, error) {
	select {
	case r := <-s.resultOf(call.CallID):
		if r.Error != "" {
			return engine.Output{}, errors.New(r.Error)
		}
		return engine.Output{JSON: r.Output, Files: filesOf(r.Files)}, nil
	case <-ctx.Done():
		return engine.Output{}, ctx.Err()
	}
}

// resultOf returns a channel with room for the call's one result, to whichever side comes first.
func (s *stubs) resultOf(call string) chan *result {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.results[call] == nil {
		s.results[call] = make(chan *result, 1)
	}
	return s.results[call]
}
