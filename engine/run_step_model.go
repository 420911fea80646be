package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine/internal/budget"
)

// generate makes one model request and counts its tokens. Its error is a [ModelError].
func (s *stepper) generate(ctx context.Context, req *Request, tokens *budget.Reservation, emit func(Delta)) (*Reply, error) {
	req.FailFast = s.model.failFast
	tokens.Advance(req.Tokens)
	ctx, span := s.startSpan(ctx, req)
	began := time.Now()
	ctx, end := s.announce(ctx, req, began)
	reply, size, err := s.callModel(ctx, req, emit)
	var usage Usage
	failed, isModelError := errors.AsType[*ModelError](err)
	switch {
	case isModelError && failed != nil:
		usage = failed.Usage
	case err == nil && reply != nil:
		usage = reply.Usage
	default:
		failed = &ModelError{Reason: "The model failed. The server's log has the cause.", Err: err}
	}
	// A stopped stream reports no use, yet is billed: Stop must not be a way round the budget.
	if usage == (Usage{}) && (failed == nil || size.billed() > 0 || ctx.Err() != nil) {
		usage = req.Estimate(size.billed())
	}
	switch limit := s.setup.limits.ReplyBytes; {
	case size.kept() > limit:
		failed = &ModelError{Reason: "The answer grew too long (limits.reply_bytes)."}
	case failed != nil && failed.ContextFull && size.text > 0:
		failed = &ModelError{Reason: failed.Reason, Err: failed.Err} // another try would show its text twice
	case failed == nil && !answers(reply):
		failed = &ModelError{Reason: "The model gave no answer."}
	}
	err = nil
	if failed != nil {
		reply, err = nil, failed
	}
	if ctx.Err() == nil {
		s.model.record(err)
	}
	span.End(reply, usage, errorTypeOf(ctx, failed))
	end(err)
	tokens.Settle(usage)
	s.uses = append(s.uses, s.useOf(req, began, usage, failed))
	if hook := s.engine.hooks.Step; hook != nil {
		s.engine.callHook(func() { hook(s.agent.Slug, time.Since(began), usage, err) })
	}
	return reply, err
}

// A replySize counts the bytes that a model has written.
type replySize struct {
	// text includes reasoning. input is that of calls, and withdrawn that of the calls which were taken back.
	text, input, withdrawn int
}

func (n *replySize) kept() int   { return n.text + n.input }
func (n *replySize) billed() int { return n.kept() + n.withdrawn }

func (n *replySize) addDelta(d *Delta) {
	if d.WithdrawCalls {
		n.withdrawn += n.input
		n.input = 0
	}
	n.text += len(d.Text) + len(d.Reasoning)
	n.input += len(d.Input.Text)
}

// addReply counts what the model has not streamed of its reply.
func (n *replySize) addReply(reply *Reply) {
	var text, input int
	for _, part := range reply.Parts {
		text += len(part.Text)
		input += len(part.JSON)
	}
	n.text, n.input = max(n.text, text), max(n.input, input)
}

// callModel streams the reply to emit, and stops one that grows past the limit.
func (s *stepper) callModel(ctx context.Context, req *Request, emit func(Delta)) (reply *Reply, size replySize, err error) {
	defer survive(&err, "the model")
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.out.Asking()
	limit := s.setup.limits.ReplyBytes
	reply, err = s.model.Generate(ctx, req, func(d Delta) {
		if size.kept() <= limit {
			size.addDelta(&d)
		}
		if size.kept() > limit {
			cancel()
			return
		}
		emit(d)
	})
	if reply != nil {
		size.addReply(reply)
	}
	return reply, size, err
}

// answers reports whether a reply has text, a call or a notice.
func answers(reply *Reply) bool {
	return slices.ContainsFunc(reply.Parts, func(p Part) bool {
		return p.Type == PartCall || p.Type == PartNotice || p.Type == PartText && strings.TrimSpace(p.Text) != ""
	})
}
