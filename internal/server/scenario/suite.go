package scenario

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/errand-chat/errand/engine"
)

var (
	// ErrFailed says that an agent did not do what a scenario expects.
	ErrFailed = errors.New("failed")
	// ErrNoVerdict says that the plays were given up, for a cause that is neither the agent's nor the files'.
	ErrNoVerdict = errors.New("no verdict")
)

// A Suite is what to play, and how often. Its numbers must be above 0, MinPass aside.
type Suite struct {
	// Engine gives the agents and the limits. None of its tools is run.
	Engine    engine.Options
	Scenarios []Scenario
	// Only, if set, keeps the scenarios whose name contains it.
	Only   string
	Repeat int
	// MinPass is the share of its plays, from 0 to 1, that each scenario must pass.
	MinPass  float64
	Parallel int
	// Timeout bounds one play.
	Timeout time.Duration
}

// Run checks every scenario against the agents, then plays them and reports on each in order.
// An error that is neither [ErrFailed] nor [ErrNoVerdict] is a mistake in a scenario or in the agents.
func (s Suite) Run(ctx context.Context, out io.Writer) error {
	scenarios, err := s.choose()
	if err != nil {
		return err
	}
	plays := make([]chan play, len(scenarios))
	for i := range plays {
		plays[i] = make(chan play, s.Repeat)
	}
	ended := make(chan error, 1)
	go func() {
		ended <- s.playAll(ctx, scenarios, plays)
		for _, of := range plays {
			close(of)
		}
	}()
	var usage engine.Usage
	failed := 0
	for i, scenario := range scenarios {
		t := s.collect(plays[i])
		if t.plays < s.Repeat {
			break
		}
		passes := t.reaches(s.MinPass)
		t.write(out, scenario.Name, passes)
		usage.Add(t.usage)
		if !passes {
			failed++
		}
	}
	if err := <-ended; err != nil {
		return err
	}
	fmt.Fprintf(out, "%d of %d scenarios passed, %s\n", len(scenarios)-failed, len(scenarios), tokensIn(usage))
	if failed > 0 {
		return fmt.Errorf("%d of %d scenarios %w", failed, len(scenarios), ErrFailed)
	}
	return nil
}

func (s Suite) choose() (chosen []bound, err error) {
	for i := range s.Scenarios {
		scenario, err := bind(&s.Scenarios[i], s.Engine.Agents)
		if err != nil {
			return nil, err
		}
		if mentions(scenario.Name, s.Only) {
			chosen = append(chosen, scenario)
		}
	}
	if chosen == nil {
		return nil, fmt.Errorf("no scenario's name contains %q", s.Only)
	}
	return chosen, nil
}

// collect waits for one scenario's plays. It has fewer than all if the plays were given up.
func (s Suite) collect(plays <-chan play) (t tally) {
	for p := range plays {
		t.add(p)
		if t.plays == s.Repeat {
			break
		}
	}
	return t
}

// playAll sends each play to its scenario's channel, and stops at the first that has no verdict.
func (s Suite) playAll(outer context.Context, scenarios []bound, plays []chan play) error {
	playing, ctx := errgroup.WithContext(outer)
	playing.SetLimit(s.Parallel)
	for i, scenario := range scenarios {
		tooSlow := fmt.Errorf("%w: the scenario at %s did not end within %s (--timeout)", ErrNoVerdict, scenario.at, s.Timeout)
		for n := 0; n < s.Repeat && ctx.Err() == nil; n++ {
			playing.Go(func() error {
				ctx, cancel := context.WithTimeoutCause(ctx, s.Timeout, tooSlow)
				defer cancel()
				p, err := playOnce(ctx, scenario, s.Engine)
				if err == nil {
					plays[i] <- p
				}
				return err
			})
		}
	}
	err := playing.Wait()
	if outer.Err() != nil {
		return fmt.Errorf("%w: interrupted", ErrNoVerdict)
	}
	return err
}
