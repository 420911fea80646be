package browsertest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// Page is the document of a tab or of a frame. It follows reloads and navigation.
type Page struct {
	t      testing.TB
	tab    *Tab
	parent *Page  // nil for a tab
	iframe string // JavaScript that finds the frame's element in parent
}

// Frame returns the page in the first iframe that is, or is inside, the element
// matching selector: "iframe", or "errand-chat#left". It looks into open shadow
// roots, and the frame need not exist yet.
func (p *Page) Frame(selector string) *Page {
	find := fmt.Sprintf(`(e => e?.localName === "iframe" ? e : e && %s(e).find(e => e.localName === "iframe"))(%s)`, allElements, query(selector))
	return &Page{t: p.t, tab: p.tab, parent: p, iframe: find}
}

// Eval runs js, which may be several statements, and awaits its value. If a
// pointer is given, the value is decoded into it as JSON. It grants no user activation.
func (p *Page) Eval(js string, into ...any) {
	p.t.Helper()
	if p.parent != nil {
		p.WaitFor(`location.href !== "about:blank" && document.readyState !== "loading"`)
	}
	var result any
	if len(into) > 0 {
		result = into[0]
	}
	if err := p.try(js, result); err != nil {
		p.t.Fatalf("evaluating %.300s: %v", js, err)
	}
}

// String is [Page.Eval] for a string.
func (p *Page) String(js string) (value string) {
	p.t.Helper()
	p.Eval(js, &value)
	return value
}

// Int is [Page.Eval] for an integer.
func (p *Page) Int(js string) (value int) {
	p.t.Helper()
	p.Eval(js, &value)
	return value
}

// Bool reports whether the expression js is truthy.
func (p *Page) Bool(js string) (value bool) {
	p.t.Helper()
	p.Eval(truthy(js), &value)
	return value
}

// Text returns the page's visible text.
func (p *Page) Text() string {
	p.t.Helper()
	return p.String("document.body.innerText")
}

// WaitFor waits until the expression js is truthy. An exception counts as not yet.
// It asks from outside the page, so it works in a hidden tab and across a reload.
func (p *Page) WaitFor(js string) {
	p.t.Helper()
	p.wait(js, func() (ok bool, err error) {
		err = p.try(truthy(js), &ok)
		return ok, err
	})
}

// WaitText waits until the page's visible text contains text.
func (p *Page) WaitText(text string) {
	p.t.Helper()
	p.WaitFor("document.body.innerText.includes(" + Quote(text) + ")")
}

// WaitSelector waits until an element matches selector.
func (p *Page) WaitSelector(selector string) {
	p.t.Helper()
	p.wait(selector, func() (ok bool, err error) {
		err = p.try("!!"+query(selector), &ok)
		return ok, err
	})
}

// CDP sends a DevTools command to the page's process, and decodes its answer into result unless that is nil.
func (p *Page) CDP(method string, params Params, result any) {
	p.t.Helper()
	needDevTools(p.t)
	s, _, err := p.locate()
	must(p.t, err)
	must(p.t, s.call(method, params, result))
}

// Quote returns text as a JavaScript string literal.
func Quote(text string) string {
	literal, _ := json.Marshal(text) // A string always encodes.
	return string(literal)
}

func truthy(js string) string { return "(async () => !!(await (" + js + "\n)))()" }

func (p *Page) wait(what string, done func() (bool, error)) {
	p.t.Helper()
	var ok bool
	var err error
	servertest.Poll(func() bool {
		ok, err = done()
		return ok || err != nil && strings.HasPrefix(err.Error(), "SyntaxError")
	})
	if !ok {
		p.t.Fatalf("gave up waiting for %s (last error: %v)", what, err)
	}
}

type remoteObject struct {
	Value                 json.RawMessage
	ObjectID, Description string
}

func (p *Page) try(js string, into any) error {
	if p.tab.window != nil {
		return p.tab.window.evaluate(p, js, into)
	}
	_, object, err := p.evaluate(js, into != nil)
	if err != nil || into == nil || object.Value == nil {
		return err
	}
	return json.Unmarshal(object.Value, into)
}

func (p *Page) evaluate(js string, byValue bool) (*session, remoteObject, error) {
	s, world, err := p.locate()
	if err != nil {
		return nil, remoteObject{}, err
	}
	params := Params{"expression": js, "awaitPromise": true, "returnByValue": byValue}
	if world != 0 {
		params["contextId"] = world
	}
	var answer struct {
		Result           remoteObject
		ExceptionDetails *struct{ Text string }
	}
	if err = s.call("Runtime.evaluate", params, &answer); err == nil && answer.ExceptionDetails != nil {
		err = errors.New(cmp.Or(answer.Result.Description, answer.ExceptionDetails.Text))
	}
	if err != nil && strings.Contains(err.Error(), "Cannot find context") {
		s.forget(world)
	}
	return s, answer.Result, err
}

// locate finds where the page's scripts run now. A frame of the parent's site
// is a context in the parent's process; any other has a session of its own.
func (p *Page) locate() (*session, runtime.ExecutionContextID, error) {
	if p.parent == nil {
		return p.tab.session, 0, nil
	}
	outer, element, err := p.parent.evaluate(p.iframe, false)
	if err != nil || element.ObjectID == "" {
		return nil, 0, cmp.Or(err, errors.New("there is no such iframe"))
	}
	var described struct{ Node struct{ FrameID string } }
	if err := outer.call("DOM.describeNode", Params{"objectId": element.ObjectID}, &described); err != nil {
		return nil, 0, err
	}
	id := described.Node.FrameID
	if world, ok := outer.world(id); ok {
		return outer, world, nil
	}
	if s := p.tab.frames[id]; s != nil {
		if !s.detached() {
			return s, 0, nil
		}
		s.close()
	}
	// Closing a frame's target would close its whole tab.
	s, err := p.tab.browser.attach(chromedp.WithTargetID(target.ID(id)), chromedp.WithDetachOnCancel())
	if err != nil {
		return nil, 0, err
	}
	p.tab.frames[id] = s
	return s, 0, p.tab.applyMedia(s)
}
