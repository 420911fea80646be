package console

import (
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/debugging"
)

// A callForm calls one tool of an open page.
type callForm struct {
	// page is nil if it has been closed since the call was made.
	page  *debugging.Page
	tool  clientTool
	input string
	// refusal is why no call was made, and made is the one that was.
	refusal string
	made    *madeCall
}

// A madeCall is a manual call as it stands.
type madeCall struct {
	engine.Call
	key engine.Key
	// waitsFor says what holds up a call that is not done.
	waitsFor string
}

// callFormPath does not use the page's Number, which after a restart may be that of another user's page.
func callFormPath(page *debugging.Page, tool string) string {
	return "/call?" + url.Values{"page": {page.ID}, "tool": {tool}}.Encode()
}

func (m *madeCall) query() string { return threadQuery(m.key) + "&call=" + m.ID }

// statePath is for asking whether the call has got any further.
func (m *madeCall) statePath() string {
	return "/call/state?" + m.query() + "&shown=" + url.QueryEscape(m.waitsFor)
}

// formIn returns the form for the page and tool that a URL names.
func (c *console) formIn(r *http.Request) *callForm {
	query := r.URL.Query()
	form := &callForm{input: "{}"}
	form.tool.Name = query.Get("tool")
	for _, page := range c.Development.Pages.Open() {
		if page.ID == query.Get("page") {
			form.page = page
		}
	}
	if form.page == nil {
		return form
	}
	for _, tool := range c.toolsOf(form.page) {
		if tool.Name == form.tool.Name {
			form.tool = tool
		}
	}
	return form
}

func (c *console) showCallForm(w http.ResponseWriter, r *http.Request) {
	form := c.formIn(r)
	if r.URL.Query().Has("call") {
		made, err := c.callIn(r)
		if err != nil {
			c.showError(w, r, err)
			return
		}
		form.made, form.input = made, indented(made.Input)
	}
	c.showForm(w, r, http.StatusOK, form)
}

func (c *console) showForm(w http.ResponseWriter, r *http.Request, status int, form *callForm) {
	render(w, r, status, layout("Call a tool", c.sections(), "/pages", callPage(form)))
}

func (c *console) makeCall(w http.ResponseWriter, r *http.Request) {
	// Without this, an input that is too large would be taken for none.
	if err := r.ParseForm(); err != nil {
		c.showProblem(w, r, http.StatusBadRequest, "The form could not be read. It may hold at most "+whole(maxBodyBytes)+" bytes.")
		return
	}
	form := c.formIn(r)
	form.input = r.PostForm.Get("input")
	page := form.page
	if page == nil {
		c.showForm(w, r, http.StatusConflict, form)
		return
	}
	if _, found := page.Handler(form.tool.Name); !found {
		form.refusal = "the page has no handler for this tool"
		c.showForm(w, r, http.StatusConflict, form)
		return
	}
	receipt, err := c.Engine.CallManually(r.Context(), page.User, page.Thread, engine.ManualCall{
		Agent: page.Agent, Tool: form.tool.Name, Input: []byte(form.input), Tools: page.Tools, Place: page.Place, Scope: page.Scope,
	})
	if errors.Is(err, engine.ErrUnavailable) {
		c.showError(w, r, err)
		return
	}
	if err != nil {
		form.refusal = err.Error()
		c.showForm(w, r, http.StatusUnprocessableEntity, form)
		return
	}
	made := madeCall{Call: *receipt.Call, key: page.Key()}
	http.Redirect(w, r, callFormPath(page, form.tool.Name)+"&"+made.query(), http.StatusSeeOther)
}

// sendCallState sends nothing while the page shows the call as it stands.
func (c *console) sendCallState(w http.ResponseWriter, r *http.Request) {
	made, err := c.callIn(r)
	switch {
	case errors.Is(err, engine.ErrNotFound):
		render(w, r, http.StatusOK, failure("The call's thread has been deleted."))
	case err != nil || made.waitsFor == r.URL.Query().Get("shown"):
		w.WriteHeader(http.StatusNoContent)
	default:
		render(w, r, http.StatusOK, callState(made))
	}
}

// callIn returns the call that a URL names.
func (c *console) callIn(r *http.Request) (*madeCall, error) {
	made, id := &madeCall{key: keyIn(r)}, r.URL.Query().Get("call")
	thread, err := engine.LoadThread(r.Context(), c.Store, made.key)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(thread.Open, func(call engine.Call) bool { return call.ID == id }); i >= 0 {
		made.Call = thread.Open[i]
		made.waitsFor = c.holdUp(made)
		return made, nil
	}
	err = engine.ScanLog(r.Context(), c.Store, made.key, thread.Seq, func(e *engine.Event) {
		if e.Call != nil && e.Call.ID == id {
			made.Call = *e.Call
		}
	})
	if err == nil && made.ID == "" {
		err = engine.ErrNotFound
	}
	return made, err
}

func (c *console) holdUp(made *madeCall) string {
	isDisplayed := slices.ContainsFunc(c.Development.Pages.Open(), func(page *debugging.Page) bool { return page.Key() == made.key })
	switch {
	case made.State == engine.CallStateClaimed:
		return "The handler is running."
	case !isDisplayed:
		return "No page is open on this thread. The call waits 10 minutes for one."
	case made.State == engine.CallStateAwaitingApproval:
		return "The call needs approval. Give it in the chat page."
	default:
		return "Waiting for the page to take the call. If its card asks for something, answer there."
	}
}
