package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/budget"
	"github.com/errand-chat/errand/engine/internal/live"
	"github.com/errand-chat/errand/engine/internal/prompt"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/wake"
)

// A stepper asks a lane's model for one step. It reads the thread but never changes it.
type stepper struct {
	engine *Engine
	setup  *setup
	thread *state.Thread
	lane   *state.Lane
	agent  *Agent
	model  *modelChoice
	// tools is what the model is offered, which the run may replace meanwhile.
	tools []offered
	out   *live.Output
	// inputs holds the calls that the model is writing, by their index. One that is not shown is nil.
	inputs map[int]*live.Input
	// uses holds the step's requests so far.
	uses []ModelUse
}

// runStep asks a lane's model for its next step.
func (e *Engine) runStep(ctx context.Context, under *setup, t *state.Thread, l *state.Lane, out *live.Output) (outcome state.Step) {
	if slug := under.firstMissing(t.AgentsOf(l.Parent)); slug != "" {
		return e.stepWithout(t, slug)
	}
	if slug := under.firstBarred(userOf(t), t.AgentsOf(l.Parent)); slug != "" {
		return state.Step{Failure: fmt.Sprintf("You no longer have access to the agent %q.", slug)}
	}
	a := under.agents[l.Agent]
	tools, err := under.offer(t, l)
	if err != nil {
		e.logCrash(err)
		return state.Step{Failure: "The agent's tools could not be listed. The server's log has the cause."}
	}
	model := under.models[a.Slug].choose(l.FailedModels)
	defer model.release()
	s := &stepper{engine: e, setup: under, thread: t, lane: l, agent: a, model: model, tools: tools, out: out, inputs: map[int]*live.Input{}}
	err = untilStoreAnswers(ctx, func() (err error) {
		outcome, err = s.ask(ctx)
		return err
	})
	if model.passesOn(err) {
		return state.Step{FailedModel: &model.place, Uses: s.uses}
	}
	if err != nil {
		outcome = state.Step{Failure: failureOf(err)}
	}
	if err != nil && ctx.Err() == nil {
		e.logCrash(err)
		e.log.Warn("a step failed", "agent", l.Agent, "thread", t.Key.Thread, "error", err)
	}
	outcome.Uses = s.uses
	return outcome
}

// failureOf words a step's error for the user.
func failureOf(err error) string {
	switch modelErr, ok := errors.AsType[*ModelError](err); {
	case ok:
		return cmp.Or(modelErr.Reason, "The model failed.")
	case errors.Is(err, ErrLimited):
		return err.Error()
	case errors.Is(err, ErrDamaged):
		return "This thread could not be read: it is damaged in the server's store. Delete it, or start another."
	default:
		return "This thread could not be read. The server's log has the cause."
	}
}

// ask returns the model's reply, or else the checkpoint that its prompt needs first.
func (s *stepper) ask(ctx context.Context) (_ state.Step, err error) {
	defer survive(&err, "the prompt") // a damaged log must fail its own thread alone
	if !s.model.Capabilities().Tools {
		s.tools = nil // a fallback may lack what the first model has
	}
	p, err := s.prompt(ctx)
	if err != nil {
		return state.Step{}, err
	}
	next, size := p.Shorten(), p.Size()
	if next != nil && next.Horizon == p.Memory.Checkpoint.Horizon {
		return state.Step{Checkpoint: next}, nil
	}
	if next != nil {
		tokens := p.SummaryRequest(*next).Tokens
		size = prompt.Size{Tokens: tokens, Bytes: tokens * chat.BytesPerToken}
	}
	// A step that waits holds no history: there may be thousands of them.
	who := budget.Payer{Owner: s.thread.Key.Owner, Address: s.thread.Run.Address}
	permit, err := s.engine.queue(ctx, s.setup, who, s.agent.Slug, size, func() { p = nil })
	if err != nil {
		return state.Step{}, err
	}
	defer permit.release()
	if p == nil {
		if p, err = s.prompt(ctx); err != nil {
			return state.Step{}, err
		}
	}
	if next != nil {
		return s.summarise(ctx, p, next, permit)
	}
	return s.askForReply(ctx, p, permit)
}

func (s *stepper) askForReply(ctx context.Context, p *prompt.Prompt, permit *permit) (state.Step, error) {
	for {
		files, err := p.OpenFiles(func(ref FileRef) (File, error) { return s.fileForModel(ctx, ref) })
		if err != nil {
			return state.Step{}, err
		}
		if next := p.DropOldMedia(files); next != nil {
			return state.Step{Checkpoint: next}, nil
		}
		permit.shrink(p.TextBytes() + files.Bytes)
		req := &Request{
			Instructions: s.agent.Instructions, Tools: s.toolInfos(), Messages: p.Messages(files), Tokens: p.Size().Tokens,
			Conversation: s.conversation(), Checkpoint: p.Memory.Checkpoint.Seq,
		}
		reply, err := s.generate(ctx, req, permit.tokens, s.show)
		if err == nil {
			outcome := s.stepOf(reply)
			outcome.Unread = p.NewlyUnread(files, reply.Refused)
			outcome.Measured = state.Measure{Bytes: p.TextBytes(), Tokens: int(cmp.Or(reply.PromptTokens, reply.Usage.Input))}
			return outcome, nil
		}
		s.withdrawCalls()
		if !isContextFull(err) {
			return state.Step{}, err
		}
		// A new image or PDF is given up last, unless it is the likely cause.
		next := p.AfterRefusal()
		if next != nil && !p.BlamesPDF(files) {
			return state.Step{Checkpoint: next}, nil
		}
		lighter := p.LeaveOutNewMedia(files)
		if !lighter {
			return state.Step{}, err
		}
	}
}

// summarise completes a checkpoint that moves the horizon. If the model gives no summary, the run goes on without,
// unless the model is unavailable or a fallback can take over. Then a retry, or the fallback, can still get the summary.
func (s *stepper) summarise(ctx context.Context, p *prompt.Prompt, next *state.Checkpoint, permit *permit) (state.Step, error) {
	reply, err := s.askForSummary(ctx, p.SummaryRequest(*next), permit)
	if err == nil {
		summary := Event{Parts: reply.Parts}
		return state.Step{Checkpoint: next, Recap: p.Recap(*next, summary.Text())}, nil
	}
	if modelErr, ok := errors.AsType[*ModelError](err); ok && modelErr.Unavailable || s.model.passesOn(err) {
		return state.Step{}, err
	}
	if smaller := p.AfterSummaryRefusal(); isContextFull(err) && smaller != nil {
		return state.Step{Checkpoint: smaller}, nil
	}
	if ctx.Err() == nil {
		s.engine.logCrash(err)
		s.engine.log.Warn("a summary failed; the run goes on without it", "agent", s.agent.Slug, "thread", s.thread.Key.Thread, "error", err)
	}
	return state.Step{Checkpoint: next, Recap: p.Recap(*next, "")}, nil
}

// summaryPause is the wait before a summary is asked for again.
const summaryPause = 3 * time.Second

// askForSummary asks once more after a fault of the server, since no later step makes up for a summary that was left out.
func (s *stepper) askForSummary(ctx context.Context, req *Request, permit *permit) (*Reply, error) {
	hideText := func(d Delta) { s.out.Write(Delta{Wait: d.Wait}) }
	reply, err := s.generate(ctx, req, permit.tokens, hideText)
	if down := outageIn(err); down == nil || down.Unavailable || s.model.passesOn(err) {
		return reply, err
	}
	wake.Sleep(ctx, summaryPause)
	if ctx.Err() != nil {
		return nil, err
	}
	return s.generate(ctx, req, permit.tokens, hideText)
}

func isContextFull(err error) bool {
	modelErr, ok := errors.AsType[*ModelError](err)
	return ok && modelErr.ContextFull
}

// prompt reads the lane's history.
func (s *stepper) prompt(ctx context.Context) (*prompt.Prompt, error) {
	e, t, l := s.engine, s.thread, s.lane
	events, err := e.histories.Read(ctx, e.store, t, l)
	if err != nil {
		return nil, e.threadFailed(t.Key, err)
	}
	const toolFramingBytes = 80
	fixedBytes := len(s.agent.Instructions)
	for _, tool := range s.tools {
		fixedBytes += toolFramingBytes + len(tool.Name) + len(tool.Description) + len(tool.InputSchema)
	}
	return prompt.New(events, prompt.Options{
		Parent: l.Parent, Replaced: t.Turn.Answer, Memory: *t.MemoryOf(l), Model: s.model.Capabilities(), FixedBytes: fixedBytes,
	}), nil
}

// conversation names the lane's history without naming its owner.
func (s *stepper) conversation() string {
	t := s.thread
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%d", t.Key.Owner, t.Key.Thread, s.lane.Parent, t.Created.UnixMilli()))
	return hex.EncodeToString(sum[:16])
}

func (s *stepper) toolInfos() []ToolInfo {
	infos := make([]ToolInfo, len(s.tools))
	for i, tool := range s.tools {
		infos[i] = ToolInfo{Name: tool.Name, Description: tool.Description, InputSchema: s.engine.schemas.ForModel(tool.inputSchema())}
	}
	return infos
}

// stepOf checks a reply's calls.
func (s *stepper) stepOf(reply *Reply) state.Step {
	calls := callsIn(reply.Parts)
	if limit := s.setup.limits.CallsPerStep; len(calls) > limit {
		return state.Step{Failure: fmt.Sprintf("The model made %d calls at once; the limit is %d (limits.calls_per_step).", len(calls), limit)}
	}
	outcome := state.Step{Parts: reply.Parts, Truncated: reply.Truncated}
	for i, id := range s.out.CompleteInputs(calls) {
		proposed := s.engine.proposeCall(s.lane, calls[i], s.tools)
		proposed.ID = id
		outcome.Calls = append(outcome.Calls, proposed)
	}
	return outcome
}

func callsIn(parts []Part) []Part {
	return slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Type != PartCall })
}
