package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/errand-chat/errand/engine"
)

// load plays users who repeat a command only while it is not acknowledged, so
// one that was acknowledged and lost leaves its run stuck or makes the next fail.
type load struct {
	world      *loadWorld
	url, token string
	client     *http.Client

	mu     sync.Mutex
	counts map[string]int
}

type loadThread struct {
	Status   string
	Messages []struct{ Text string }
	Calls    []engine.Call
}

// A loadAck is the answer to a command about a call.
type loadAck struct {
	engine.Call
	Next *engine.Call
}

type loadBody = map[string]any

var errLoadConflict = errors.New("409")

func (l *load) count(what string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.counts[what]++
}

// awaitWork gives a new server up to a second to acknowledge some commands.
// On a slow machine, quicker kills would only cut off the same jobs again and again.
func (l *load) awaitWork() {
	acknowledged := func() int {
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.counts["acknowledged"]
	}
	enough, deadline := acknowledged()+10, time.Now().Add(time.Second)
	for acknowledged() < enough && time.Now().Before(deadline) {
		time.Sleep(10 * time.Millisecond)
	}
}

// converse has two turns. The first one's answer is so long that the second needs a summary.
func (l *load) converse(ctx context.Context, id string) error {
	for number := range 2 {
		turn := &loadTurn{load: l, thread: id, path: "/api/threads/" + id, number: number, outputs: map[string]string{}}
		if err := turn.play(ctx); err != nil {
			return fmt.Errorf("turn %d: %w", number, err)
		}
		l.count("turns")
	}
	l.count("summaries")
	return l.world.auditSummary(id)
}

// A loadTurn is one message, the two steps that the model makes of it, and an undo.
type loadTurn struct {
	*load
	thread, path string
	number       int
	// outputs holds what the acknowledged result of each call said, which is its claim.
	outputs map[string]string
}

// The places of a turn's calls. Its server calls come first.
const (
	loadRemove = loadServerCalls + iota
	loadGrantingPaint
	loadRacedPaint
	loadLook
	loadLastPaint
	loadUndo
	loadCallsPerTurn
)

func (t *loadTurn) text() string { return fmt.Sprintf("turn %d of <%s>", t.number, t.thread) }

func (t *loadTurn) play(ctx context.Context) error {
	if _, err := t.command(ctx, t.path+"/messages", loadBody{"agent": "studio", "text": t.text(), "id": t.text()}); err != nil {
		return err
	}
	for _, part := range []func(context.Context) error{t.firstStep, t.secondStep, t.undo, t.audit} {
		if err := part(ctx); err != nil {
			return err
		}
	}
	return nil
}

// firstStep approves, grants, and races a claim against a claim and then against a result's next.
func (t *loadTurn) firstStep(ctx context.Context) error {
	calls, err := t.awaitCalls(ctx, "suspended", loadLook)
	if err != nil {
		return err
	}
	for _, c := range calls[loadRemove:] {
		if c.State != engine.CallStateAwaitingApproval {
			return fmt.Errorf("a call does not ask, though this run has no grant: %+v", c)
		}
	}
	remove, granting, raced := calls[loadRemove].ID, calls[loadGrantingPaint].ID, calls[loadRacedPaint].ID
	if _, err := t.post(ctx, remove, "approve", loadBody{}); err != nil {
		return err
	}
	winner, err := t.raceClaims(ctx, remove, false)
	if err != nil {
		return err
	}
	if _, err := t.post(ctx, granting, "approve", loadBody{"grant": true}); err != nil {
		return err
	}
	if carried, err := t.report(ctx, remove, winner, loadBody{"next": loadBody{"call": granting, "claim": "a"}}); err != nil || !carried {
		return errors.Join(err, errors.New("want the result to claim the approved call"))
	}

	winner, err = raceTabs(func(tab string) error {
		if tab == "b" {
			_, err := t.post(ctx, raced, "claim", loadBody{"claim": tab})
			return err
		}
		carried, err := t.report(ctx, granting, tab, loadBody{"next": loadBody{"call": raced, "claim": tab}})
		if err == nil && !carried {
			return errLoadConflict
		}
		return err
	})
	if err != nil {
		return err
	}
	_, err = t.report(ctx, raced, winner, loadBody{})
	return err
}

// secondStep races two results that have no claim yet. Each asks for the next call, which the grant covers.
func (t *loadTurn) secondStep(ctx context.Context) error {
	calls, err := t.awaitCalls(ctx, "suspended", loadUndo)
	if err != nil {
		return err
	}
	look, paint := calls[loadLook].ID, calls[loadLastPaint].ID
	if _, err := t.report(ctx, paint, "c", loadBody{"unclaimed": true}); !errors.Is(err, errLoadConflict) {
		return errors.Join(err, errors.New("want a write's result refused without a claim"))
	}
	winner, err := raceTabs(func(tab string) error {
		_, err := t.report(ctx, look, tab, loadBody{"unclaimed": true, "next": loadBody{"call": paint, "claim": tab}})
		return err
	})
	if err != nil {
		return err
	}
	t.count("unclaimed-results")
	_, err = t.report(ctx, paint, winner, loadBody{"undoable": true})
	return err
}

// undo takes the last call back, which must work once only.
func (t *loadTurn) undo(ctx context.Context) error {
	calls, err := t.awaitCalls(ctx, "done", loadUndo)
	if err != nil {
		return err
	}
	paint := calls[loadLastPaint].ID
	undo, err := t.post(ctx, paint, "undo", loadBody{})
	if err != nil {
		return err
	}
	winner, err := t.raceClaims(ctx, undo.ID, true)
	if err != nil {
		return err
	}
	if _, err := t.report(ctx, undo.ID, winner, loadBody{}); err != nil {
		return err
	}
	if _, err := t.post(ctx, paint, "undo", loadBody{}); !errors.Is(err, errLoadConflict) {
		return errors.Join(err, errors.New("want a second undo refused"))
	}
	return nil
}

// audit holds the stored turn against what was acknowledged.
func (t *loadTurn) audit(ctx context.Context) error {
	thread, err := t.await(ctx, t.path, "done")
	if err != nil {
		return err
	}
	m, n := thread.Messages, t.number
	if len(m) != 2*n+2 || m[2*n].Text != t.text() || m[2*n+1].Text != loadAnswer(t.text()) || len(thread.Calls) != (n+1)*loadCallsPerTurn {
		return fmt.Errorf("something is lost or doubled: %+v", thread)
	}
	calls := thread.Calls[n*loadCallsPerTurn:]
	t.world.keepServerCalls(calls[:loadServerCalls])
	for at := loadServerCalls; at < loadCallsPerTurn; at++ {
		c := calls[at]
		switch {
		case c.Outcome != engine.OutcomeSucceeded || c.Tries != 1 || string(c.Output) != `"`+t.outputs[c.ID]+`"`:
			return fmt.Errorf("want one try with the output %q: %+v", t.outputs[c.ID], c)
		case c.Granted != (at == loadRacedPaint || at == loadLastPaint):
			return fmt.Errorf("the grant covers the wrong calls: %+v", calls)
		case (c.Undoes == calls[loadLastPaint].ID) != (at == loadUndo):
			return fmt.Errorf("the wrong call is undone: %+v", calls)
		case c.Granted:
			t.count("granted-calls")
		case c.Undoes != "":
			t.count("undos")
		}
	}
	return nil
}

// awaitCalls returns this turn's calls, which must be so many when the run has that status.
func (t *loadTurn) awaitCalls(ctx context.Context, status string, count int) ([]engine.Call, error) {
	thread, err := t.await(ctx, t.path, status)
	if err != nil {
		return nil, err
	}
	earlier := t.number * loadCallsPerTurn
	if len(thread.Calls) != earlier+count {
		return nil, fmt.Errorf("want %d calls: %+v", earlier+count, thread)
	}
	return thread.Calls[earlier:], nil
}

// report posts a result, and reports whether that claimed the next call.
func (t *loadTurn) report(ctx context.Context, call, claim string, body loadBody) (carried bool, err error) {
	body["claim"], body["output"] = claim, claim
	ack, err := t.post(ctx, call, "result", body)
	if err != nil {
		return false, err
	}
	if ack.Next != nil {
		t.count("carried-claims")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.outputs[call] = claim
	return ack.Next != nil, nil
}

func (t *loadTurn) raceClaims(ctx context.Context, call string, undo bool) (winner string, err error) {
	return raceTabs(func(tab string) error {
		_, err := t.post(ctx, call, "claim", loadBody{"claim": tab, "undo": undo})
		return err
	})
}

func (t *loadTurn) post(ctx context.Context, call, verb string, body loadBody) (loadAck, error) {
	return t.command(ctx, t.path+"/calls/"+call+"/"+verb, body)
}

// raceTabs lets the tabs "a" and "b" try at once. One must succeed, and the other get a 409.
func raceTabs(try func(tab string) error) (winner string, err error) {
	var a, b error
	var tabs sync.WaitGroup
	tabs.Go(func() { a = try("a") })
	tabs.Go(func() { b = try("b") })
	tabs.Wait()
	switch {
	case a == nil && errors.Is(b, errLoadConflict):
		return "a", nil
	case b == nil && errors.Is(a, errLoadConflict):
		return "b", nil
	}
	return "", errors.Join(errors.New("want exactly one tab to succeed"), a, b)
}

func (l *load) command(ctx context.Context, path string, body loadBody) (ack loadAck, err error) {
	answer, err := l.insist(ctx, http.MethodPost, path, body)
	if err != nil {
		return ack, err
	}
	l.count("acknowledged")
	err = json.Unmarshal(answer, &ack)
	return ack, err
}

// await returns the thread once it has stopped running, which must be with that status.
func (l *load) await(ctx context.Context, path, status string) (thread loadThread, err error) {
	for pause := 5 * time.Millisecond; thread.Status == "" || thread.Status == "running"; pause = min(2*pause, time.Second) {
		time.Sleep(pause)
		thread = loadThread{}
		answer, err := l.insist(ctx, http.MethodGet, path, nil)
		if err == nil {
			err = json.Unmarshal(answer, &thread)
		}
		if err != nil {
			return thread, fmt.Errorf("waiting for the run to be %s: %w", status, err)
		}
	}
	if thread.Status != status {
		err = fmt.Errorf("want the run %s: %+v", status, thread)
	}
	return thread, err
}

// insist repeats a request until the server gives a verdict.
func (l *load) insist(ctx context.Context, method, path string, body any) ([]byte, error) {
	payload, _ := json.Marshal(body)
	for pause := 10 * time.Millisecond; ctx.Err() == nil; pause = min(2*pause, 200*time.Millisecond) {
		req, _ := http.NewRequestWithContext(ctx, method, l.url+path, bytes.NewReader(payload))
		req.Header.Set("Authorization", "Bearer "+l.token)
		if res, err := l.client.Do(req); err == nil {
			answer, err := io.ReadAll(res.Body)
			res.Body.Close()
			switch {
			case err != nil || res.StatusCode == http.StatusServiceUnavailable:
			case res.StatusCode == http.StatusOK:
				return answer, nil
			case res.StatusCode == http.StatusConflict:
				return nil, fmt.Errorf("%s: %w %s", path, errLoadConflict, answer)
			default:
				return nil, fmt.Errorf("%s: %d %s", path, res.StatusCode, answer)
			}
		}
		l.count("failed-requests")
		time.Sleep(pause)
	}
	return nil, ctx.Err()
}
