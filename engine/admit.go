package engine

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/budget"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

// cleanRun checks the page and the scope that a new run will store.
func (e *Engine) cleanRun(p Page, scope string) (Page, error) {
	if len(scope) > maxNoteBytes {
		return p, Errorf(ErrTooLarge, "a scope is at most %d bytes", maxNoteBytes)
	}
	return e.cleanPage(p)
}

// admit decides whether a user may begin a run with an agent now.
func (e *Engine) admit(ctx context.Context, u User, slug string, files []File) error {
	a, err := e.Agent(u, slug)
	if err != nil {
		return err
	}
	var refusals []string
	for _, f := range files {
		if !a.Model.Capabilities().Reads(f.Type) {
			refusals = append(refusals, fmt.Sprintf("%q (%s): %s", f.Name, f.Type, whyUnreadable(f.Type)))
		}
	}
	if refusals != nil {
		return Errorf(ErrBadValue, "this agent cannot read %s", strings.Join(refusals, "; nor "))
	}
	if inFlight := e.current().inFlight[slug]; inFlight != nil && len(inFlight) == cap(inFlight) {
		return chat.LimitErrorf(ErrLimited, "model_requests", cap(inFlight), "the agent is busy with %d requests; try again shortly", cap(inFlight))
	}
	return e.budgetError(e.meter.Check(ctx, budget.Payer{Owner: u.Owner, Address: addressOf(u)}))
}

// cleanPage checks what a page declares and returns a compact copy.
func (e *Engine) cleanPage(p Page) (_ Page, err error) {
	l := &e.current().limits
	if p.Place, err = cleanPlace(p.Place); err != nil {
		return p, err
	}
	if p.Context != nil {
		if p.Context, err = l.clean("the context", p.Context, l.ContextBytes, "context_bytes"); err != nil {
			return p, WithDetail(err, Detail{Field: "context"})
		}
	}
	if len(p.Tools) > l.PageTools {
		return p, chat.LimitErrorf(ErrTooLarge, "page_tools", l.PageTools, "the page declares %d tools; the limit is %d", len(p.Tools), l.PageTools)
	}
	p.Tools = slices.Clone(p.Tools)
	names := map[string]bool{}
	for i := range p.Tools {
		tool := &p.Tools[i]
		err := e.cleanPageTool(tool)
		if err == nil && !tool.LookOnly && names[tool.Name] {
			err = Errorf(ErrInvalid, "the page declares two tools named %q", tool.Name)
		}
		if err != nil {
			return p, WithDetail(err, Detail{Tool: shorten.Text(tool.Name, 80)})
		}
		names[tool.Name] = names[tool.Name] || !tool.LookOnly
	}
	return p, nil
}

func (e *Engine) cleanPageTool(p *PageTool) (err error) {
	l, what := &e.current().limits, fmt.Sprintf("the declaration of tool %q", shorten.Text(p.Name, 80))
	size := len(p.Title) + len(p.Description) + len(p.InputSchema) + len(p.OutputSchema)
	if err := checkSize(what, size, l.SchemaBytes, "schema_bytes"); err != nil {
		return err
	}
	for _, text := range []*json.RawMessage{&p.InputSchema, &p.OutputSchema} {
		if jsonvalue.Absent(*text) {
			*text = nil
		} else if *text, err = l.clean(what, *text, l.SchemaBytes, "schema_bytes"); err != nil {
			return err
		}
	}
	tool := toolOf(*p)
	if err := tool.check(e.schemas, false); err != nil {
		return Errorf(ErrInvalid, "%v", err)
	}
	return nil
}

// senderOf returns what a run keeps of the user who begins it. The claims are a copy, as they
// will read back from the store, so that a tool sees the same types before and after a restart.
func senderOf(u User) (state.Sender, error) {
	from := state.Sender{PartialClaims: u.PartialClaims, Address: addressOf(u)}
	if u.Claims == nil {
		return from, nil
	}
	claims, err := jsonvalue.Exact(u.Claims).MarshalJSON()
	if err == nil {
		err = from.Claims.UnmarshalJSON(claims)
	}
	if err != nil {
		return from, Errorf(ErrInvalid, "the user's claims cannot be stored as JSON: %v", err)
	}
	return from, nil
}

// addressOf returns the digest of an anonymous user's network address.
func addressOf(u User) string {
	if u.AnonymousAt == "" {
		return ""
	}
	digest := sha256.Sum256([]byte(u.AnonymousAt))
	return hex.EncodeToString(digest[:8])
}

// userOf returns who began the thread's live run.
func userOf(t *state.Thread) User { return User{Owner: t.Key.Owner, Claims: t.Run.Claims} }
