package engine_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

var rewrite = flag.Bool("rewrite", false, "write what happens into testdata/protocol in place of comparing")

// TestProtocol plays each file of testdata/protocol. "== name" starts a case on a
// new store, "> " a command and "#" a comment; every other line is what came of
// the command: a refusal, the stored events, and the news that the model read.
//
//	> send SCRIPT                      see enginetest.Model
//	> VERB [CALL] [BODY] [+ SCRIPT]    as in the JSON API, with calls numbered from 1
//	> wait 10m, restart 1h, resume     time, a crash with that long down, the end of stalls
//	> history, tools, transcript       the model's last request, or the reader's view
func TestProtocol(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/protocol/*.txt")) {
		var whole strings.Builder
		for _, want := range strings.Split("\n"+string(must(os.ReadFile(path))), "\n== ")[1:] {
			want = "== " + strings.TrimSpace(want) + "\n"
			name, _, _ := strings.Cut(want[3:], "\n")
			got := want
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txt")+"/"+name, func(t *testing.T) {
				onMemory(t, func(t *testing.T, f *fixture) {
					if got = (&player{fixture: f}).play(want); got != want && !*rewrite {
						t.Errorf("got:\n%s\nwant:\n%s\nIf the change is right, run with -rewrite.", got, want)
					}
				})
			})
			whole.WriteString("\n" + got)
		}
		if *rewrite {
			equal(t, "writing", os.WriteFile(path, []byte(whole.String()[1:]), 0o644), nil)
		}
	}
}

type player struct {
	*fixture
	out              strings.Builder
	calls            []string
	events, requests int
}

func (p *player) play(text string) string {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "  ") {
			continue
		}
		p.out.WriteString(line)
		if command, ok := strings.CutPrefix(strings.TrimSpace(line), "> "); ok {
			verb, rest, _ := strings.Cut(command, " ")
			p.do(verb, rest)
			synctest.Wait()
			p.report()
		}
	}
	return p.out.String()
}

func (p *player) say(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		p.out.WriteString(strings.TrimRight("  "+line, " ") + "\n")
	}
}

func (p *player) do(verb, rest string) {
	switch verb {
	case "wait":
		p.Wait(must(time.ParseDuration(rest)))
	case "restart":
		p.Restart(must(time.ParseDuration(cmp.Or(rest, "0s"))))
	case "resume":
		p.Resume()
	case "admin":
		p.User.Claims = map[string]any{"role": []any{"staff", "admin"}}
	case "history":
		p.say(history(p.fixture))
	case "tools":
		var names []string
		for _, tool := range p.LastRequest().Tools {
			names = append(names, tool.Name)
		}
		p.say("tools: " + strings.Join(names, " "))
	case "transcript":
		for _, e := range p.Transcript().Entries {
			p.say(p.describe(e))
		}
	default:
		r, err := p.command(verb, rest)
		if r.Next != nil {
			p.say("the answer holds " + p.number(r.Next.ID))
		}
		switch {
		case err != nil:
			p.say(fmt.Sprintf("refused (%v): %v", kindOf(err), err))
		case r.Repeat:
			p.say("acknowledged, nothing changed")
		case verb == "claim" && r.Call.Undoes != "":
			p.say("the handler gets " + string(r.Call.Input))
		}
	}
}

func (p *player) command(verb, rest string) (engine.Receipt, error) {
	e, ctx, call := p.Engine, p.T.Context(), "call_unknown"
	if number, after, _ := strings.Cut(rest, " "); number != "" && strings.Trim(number, "0123456789") == "" {
		if rest = after; must(strconv.Atoi(number)) <= len(p.calls) {
			call = p.calls[must(strconv.Atoi(number))-1]
		}
	}
	switch verb {
	case "send":
		m := engine.Send{Agent: "main", Text: rest}
		if fields, script, _ := strings.Cut(rest, " + "); strings.HasPrefix(rest, "{") {
			m = body(fields, engine.Send{Agent: "main", Text: script})
		}
		return e.Send(ctx, p.User, p.Thread, m)
	case "retry":
		return e.Retry(ctx, p.User, p.Thread, body(rest, engine.Retry{}))
	case "cancel":
		return e.Cancel(ctx, p.User, p.Thread)
	case "approve":
		return e.Approve(ctx, p.User, p.Thread, call, json.RawMessage(rest))
	case "approve-seen":
		return e.ApproveSeen(ctx, p.User, p.Thread, call, body(rest, engine.Approval{}))
	case "approve-all":
		all := body(rest, engine.ApproveAll{})
		for i := range all.Calls {
			all.Calls[i].ID = p.calls[must(strconv.Atoi(all.Calls[i].ID))-1]
		}
		return e.ApproveAll(ctx, p.User, p.Thread, all)
	case "undo":
		return e.Undo(ctx, p.User, p.Thread, call, body(rest, engine.Undo{}))
	case "decline":
		return e.Decline(ctx, p.User, p.Thread, call, rest)
	case "claim":
		return e.Claim(ctx, p.User, p.Thread, call, body(rest, engine.Claim{Claim: "a"}))
	case "release":
		return e.Release(ctx, p.User, p.Thread, call, body(rest, engine.Release{Claim: "a"}))
	case "result":
		result := body(rest, engine.Result{Claim: "a"})
		if next := result.Next; next != nil && strings.HasPrefix(next.Call, "#") {
			next.Call = p.calls[must(strconv.Atoi(next.Call[1:]))-1]
		}
		return e.Result(ctx, p.User, p.Thread, call, result)
	case "visit":
		return e.Visit(ctx, p.User, p.Thread, call, body(rest, engine.Visit{}))
	case "arrive":
		return e.Arrive(ctx, p.User, p.Thread, call, body(rest, engine.Arrival{Claim: "a", Navigation: "n"}))
	case "skip":
		return e.Skip(ctx, p.User, p.Thread, call)
	case "answer":
		return e.Answer(ctx, p.User, p.Thread, call, json.RawMessage(rest))
	}
	panic("unknown command " + verb)
}

func kindOf(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func body[T any](text string, defaults T) T {
	return must(defaults, json.Unmarshal([]byte(cmp.Or(text, "{}")), &defaults))
}

func (p *player) report() {
	events, _ := engine.Log(p.T.Context(), p.Store, engine.Key{Owner: p.User.Owner, Thread: p.Thread})
	for _, e := range events[p.events:] {
		if e.Role != engine.RoleAssistant || e.Text() != "" {
			p.say(p.describe(e))
		}
	}
	requests := p.Model.Requests()
	var news []string
	for _, r := range requests[p.requests:] {
		messages := slices.DeleteFunc(slices.Clone(r.Messages), func(m engine.Message) bool { return m.Note })
		from := len(messages)
		for messages[from-1].Role == engine.RoleTool {
			from--
		}
		if results := messages[from:]; len(results) > 0 {
			news = append(news, "model read "+strings.NewReplacer("\ntool:", ",", "tool: ", "").Replace(enginetest.Describe(results)))
		}
	}
	// Lanes ask side by side, in no fixed order.
	for _, line := range slices.Sorted(slices.Values(news)) {
		p.say(line)
	}
	p.events, p.requests = len(events), len(requests)
}

func (p *player) number(call string) string {
	if !slices.Contains(p.calls, call) {
		p.calls = append(p.calls, call)
	}
	return "#" + strconv.Itoa(slices.Index(p.calls, call)+1)
}

func (p *player) describe(e *engine.Event) string {
	var line string
	add := func(when bool, format string, args ...any) {
		if when {
			line += fmt.Sprintf(format, args...)
		}
	}
	lane := func(name, parent string) {
		if parent != "" {
			line += fmt.Sprintf("[%s for %s] ", name, p.number(parent))
		}
	}
	switch c := e.Call; {
	case c != nil:
		lane(c.Lane, c.Parent)
		line += fmt.Sprintf("%s %s %s", p.number(c.ID), c.Tool, cmp.Or(string(c.Outcome), string(c.State)))
		add(c.State == engine.CallStateAwaitingApproval || c.Proposed != nil, " (%s)", c.Danger)
		add(c.Proposed != nil, " edited to %s", c.Input)
		add(c.Repeatable, " repeatable")
		add(c.Stale, " stale")
		add(c.Grants, " grants")
		add(c.Granted, " granted")
		add(c.Undoable, " undoable")
		if c.Undoes != "" {
			line += " undoes " + p.number(c.Undoes)
		}
		add(c.Tries > 1, " tries=%d", c.Tries)
		add(c.Scope != "", " scope=%s", c.Scope)
		if c.Page != nil && c.State != engine.CallStateDone {
			line += fmt.Sprintf(" page=%s tab=%s", c.Page.ID, c.Page.Tab)
		}
		add(c.Moved, " moved")
		if c.Late != nil {
			line += fmt.Sprintf(" late=%s%s", c.Late.Output, c.Late.Error)
		}
	case e.Type == engine.EventMessage:
		lane(e.Lane, e.Parent)
		line += fmt.Sprintf("%s@%d", e.Role, e.Seq)
		add(e.Role == engine.RoleAssistant, " %q", e.Text())
		add(e.Partial, " partial")
	case e.Type == engine.EventRun:
		line = "run " + string(e.Status)
		add(e.Error != "", ": %s", e.Error)
	default:
		line = string(e.Type)
		add(e.Withdrawn != nil, " %v", e.Withdrawn)
		add(e.Superseded != 0, " superseded=%d", e.Superseded)
	}
	return line
}
