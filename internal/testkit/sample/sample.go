// Package sample makes up a month of use, for looking at the console and for timing it.
package sample

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/owners"
	"github.com/errand-chat/errand/store/memory"
)

// Month returns a store with the threads of the last 30 days. A real engine has run them, under a clock that skips the waits.
func Month(t *testing.T) engine.Store {
	st, start := memory.New(), time.Now().UTC().Truncate(24*time.Hour).AddDate(0, 0, -30)
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(start))
		m := &month{t: t, random: rand.New(rand.NewPCG(1, 2))} //nolint:gosec // the same month each time
		for day := range 30 {
			time.Sleep(time.Until(start.AddDate(0, 0, day).Add(9 * time.Hour)))
			m.playDay(st, day)
		}
	})
	return st
}

type month struct {
	t      *testing.T
	random *rand.Rand
	engine *engine.Engine
}

// A topic is a user's message, the call that it leads to, and the answer.
type topic struct{ agent, message, tool, input, answer string }

func topics() []topic {
	return []topic{
		{"support", "Where is order 1042?", "findOrder", `{"order":1042}`, "It left the warehouse on Monday, and should arrive tomorrow."},
		{"support", "Show me the late orders", "filterTable", `{"status":"late"}`, "The table now shows the 14 late orders."},
		{"support", "Has order 2210 been paid?", "findOrder", `{"order":2210}`, "Yes, by card, on the day that it was placed."},
		{"billing", "Refund invoice 311, it was sent twice", "refund", `{"invoice":311,"amount":84.5}`, "I have refunded 84.50 for invoice 311."},
		{"billing", "Which invoices are overdue?", "filterTable", `{"status":"overdue"}`, "Six are overdue. The oldest is from March."},
		{"reports", "Chart this quarter's sales by region", "showChart", `{"by":"region"}`, "The north leads, with 41% of sales."},
	}
}

// playDay has an engine of its own, whose sweeper would otherwise tick through every night.
func (m *month) playDay(st engine.Store, day int) {
	var err error
	m.engine, err = engine.New(engine.Options{Store: st, Agents: m.agents(day), Logger: slog.New(slog.DiscardHandler)})
	m.check(err)
	count := 8 + day/2 + m.random.IntN(6)
	if day%7 >= 5 {
		count /= 3
	}
	for i := range count {
		user := engine.User{Owner: owners.OfJWT("", fmt.Sprint("user-", 100+m.random.IntN(60)))}
		m.playThread(user, fmt.Sprintf("t%d-%d", day, i), day)
	}
	m.check(m.engine.Close())
}

func (m *month) agents(day int) (agents []engine.Agent) {
	backend := func(context.Context, engine.Invocation) (engine.Output, error) {
		m.pause(400 * time.Millisecond)
		if m.random.IntN(12) == 0 {
			return engine.Output{}, errors.New("there is no such record")
		}
		return engine.Output{JSON: json.RawMessage(`{"ok":true}`)}, nil
	}
	tools := []engine.Tool{
		{Name: "findOrder", Danger: engine.Read, Run: backend}, {Name: "refund", Danger: engine.Destructive, Run: backend},
		{Name: "filterTable", Danger: engine.Read}, {Name: "showChart", Danger: engine.Read},
	}
	failsOneIn := 25
	if day == 19 {
		failsOneIn = 2
	}
	main := &model{m, "main", engine.Prices{Input: 3, CachedInput: 0.3, Output: 15}, failsOneIn}
	spare := &model{m, "spare", engine.Prices{Input: 1, CachedInput: 0.1, Output: 5}, 3}
	for _, slug := range []string{"support", "billing", "reports"} {
		agents = append(agents, engine.Agent{Slug: slug, Model: main, Fallbacks: []engine.Model{spare}, Tools: tools})
	}
	return agents
}

func (m *month) playThread(user engine.User, thread string, day int) {
	ctx, about := m.t.Context(), topics()[m.random.IntN(len(topics()))]
	m.must(m.engine.Send(ctx, user, thread, engine.Send{Agent: about.agent, Text: about.message}))
	transcript := m.awaitRest(user, thread)
	for _, call := range transcript.Open {
		switch {
		case call.State == engine.CallStateReady:
			m.must(m.engine.Claim(ctx, user, thread, call.ID, engine.Claim{Claim: "page"}))
			m.pause(200 * time.Millisecond)
			m.must(m.engine.Result(ctx, user, thread, call.ID, engine.Result{Claim: "page", Output: json.RawMessage(`{"shown":true}`)}))
		case day > 25 && m.random.IntN(3) == 0:
			return // left waiting
		case m.random.IntN(6) == 0:
			m.must(m.engine.Decline(ctx, user, thread, call.ID, "That is the wrong invoice."))
		default:
			m.pause(5 * time.Second)
			m.must(m.engine.Approve(ctx, user, thread, call.ID, nil))
		}
		transcript = m.awaitRest(user, thread)
	}
	if transcript.Status != engine.StatusDone || m.random.IntN(3) > 0 {
		return
	}
	feedback := engine.Feedback{Seq: transcript.Seq - 1, Rating: engine.RatingGood}
	if m.random.IntN(6) == 0 {
		feedback.Rating, feedback.Comment = engine.RatingBad, "That is not the one I meant."
	}
	m.must(m.engine.Rate(ctx, user, thread, feedback))
}

func (m *month) awaitRest(user engine.User, thread string) engine.Transcript {
	for {
		synctest.Wait()
		transcript, err := m.engine.Transcript(m.t.Context(), user, thread, engine.Stretch{})
		m.check(err)
		if transcript.Status != engine.StatusRunning {
			return transcript
		}
		time.Sleep(300 * time.Millisecond)
	}
}

func (m *month) pause(about time.Duration) {
	time.Sleep(about/2 + time.Duration(m.random.Int64N(int64(about))))
}

func (m *month) must(_ engine.Receipt, err error) { m.check(err) }

func (m *month) check(err error) {
	if err != nil {
		m.t.Fatal(err)
	}
}

type model struct {
	*month
	name       string
	prices     engine.Prices
	failsOneIn int
}

func (m *model) String() string { return m.name }

func (m *model) Capabilities() engine.Capabilities {
	return engine.Capabilities{Tools: true, Prices: &m.prices}
}

func (m *model) Generate(_ context.Context, req *engine.Request, emit func(engine.Delta)) (*engine.Reply, error) {
	m.pause(1500 * time.Millisecond)
	if m.random.IntN(m.failsOneIn) == 0 {
		return nil, &engine.ModelError{Reason: "The model's server is overloaded.", Unavailable: true}
	}
	input := 4000 + m.random.Int64N(5000)
	reply := &engine.Reply{Usage: engine.Usage{Input: input, Cached: input * m.random.Int64N(50) / 100, Output: 60 + m.random.Int64N(300)}}
	about := topicOf(req)
	if req.Messages[len(req.Messages)-1].Role != engine.RoleTool {
		reply.Parts = []engine.Part{{Type: engine.PartCall, Tool: about.tool, JSON: json.RawMessage(about.input)}}
		return reply, nil
	}
	emit(engine.Delta{Text: about.answer})
	reply.Parts, reply.Usage.Cached = []engine.Part{{Type: engine.PartText, Text: about.answer}}, input*9/10
	return reply, nil
}

func topicOf(req *engine.Request) topic {
	for _, about := range topics() {
		for _, message := range req.Messages {
			if message.Parts[0].Text == about.message {
				return about
			}
		}
	}
	return topic{}
}
