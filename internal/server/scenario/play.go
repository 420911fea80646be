package scenario

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/memory"
)

const thread = "scenario"

// A play is one try of a scenario.
type play struct {
	usage engine.Usage
	// problems are those of the first turn that had any, and story is that turn. Both are empty if the play has passed.
	problems []string
	story    []string
}

// A player is the user, the page and the backend of one play, on an engine of its own.
type player struct {
	bound
	engine *engine.Engine
	feed   *engine.Feed
	stubs  stubs
	page   page
}

// playOnce returns an error only if it has no verdict on the scenario.
func playOnce(ctx context.Context, s bound, o engine.Options) (play, error) {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	p := &player{bound: s, page: s.Setting.Page, stubs: stubs{results: map[string]chan *result{}}}
	store := memory.New()
	defer store.Close()
	var err error
	p.engine, err = engine.New(engine.Options{
		Store: store, Agents: p.stubs.replaceIn(o.Agents), Limits: o.Limits, Logger: slog.New(slog.DiscardHandler),
		// A delegate's failure would otherwise reach the agent as a mere result.
		Hooks: engine.Hooks{Step: func(agent string, _ time.Duration, _ engine.Usage, err error) {
			if failed, ok := errors.AsType[*engine.ModelError](err); ok && (failed.Unavailable || failed.ServerFault) {
				giveUp(fmt.Errorf("%w: the model of agent %q is not available: %w", ErrNoVerdict, agent, failed))
			}
		}},
	})
	if err != nil {
		return play{}, err
	}
	defer p.engine.Close()
	outcome, err := p.playTurns(ctx)
	if ctx.Err() != nil {
		return play{}, context.Cause(ctx)
	}
	return outcome, err
}

func (p *player) playTurns(ctx context.Context) (outcome play, err error) {
	if p.feed, err = p.engine.Watch(ctx, p.user, thread, 0); err != nil {
		return outcome, err
	}
	defer p.feed.Close()
	for i := range p.Turns {
		t := &p.Turns[i]
		responses := newResponder(p, t)
		if err := p.playTurn(ctx, t, responses); err != nil {
			return outcome, err
		}
		transcript, err := p.engine.Transcript(ctx, p.user, thread, engine.Stretch{Turns: 1})
		if err != nil {
			return outcome, err
		}
		outcome.usage.Add(transcript.Usage)
		if outcome.problems = judge(t, &transcript, responses); outcome.problems != nil {
			outcome.story = storyOf(&transcript)
			break
		}
	}
	return outcome, nil
}

// playTurn sends the turn's message, and responds to calls until the run has ended.
func (p *player) playTurn(ctx context.Context, t *turn, responses *responder) error {
	p.page = p.page.changedBy(t.Page)
	_, err := p.engine.Send(ctx, p.user, thread, engine.Send{
		Agent: p.agent, Text: t.Exchange.Message, Files: filesOf(t.Exchange.Files), Page: p.page.declaration(),
		Locale: engine.Locale{TimeZone: p.Setting.TimeZone, Language: p.Setting.Language},
	})
	if err != nil {
		return t.at.errorf("%w", err)
	}
	for ctx.Err() == nil {
		now, err := p.engine.Thread(ctx, p.user, thread)
		if err != nil || !now.Status.Live() {
			return err
		}
		for _, call := range now.Open {
			if call.State == engine.CallStateAwaitingApproval {
				responses.asked[call.ID] = true
			}
		}
		if next := slices.IndexFunc(now.Open, responses.isDue); next >= 0 {
			err = responses.respond(ctx, &now.Open[next])
		} else {
			_, err = p.feed.Next(ctx, time.Minute)
		}
		// On a conflict the run has ended in another lane meanwhile.
		if err != nil && !errors.Is(err, engine.ErrConflict) {
			return err
		}
	}
	return ctx.Err()
}
