package browsertest

import (
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/errand-chat/errand/internal/testkit/servertest"
)

type point struct{ X, Y float64 }

// Click waits for a visible, enabled control with exactly this accessible name
// and clicks it with the mouse, which grants user activation.
func (p *Page) Click(name string) {
	p.t.Helper()
	p.click("a control named "+Quote(name), named(name))
}

// ClickSelector is [Page.Click] for the first element that matches selector.
func (p *Page) ClickSelector(selector string) {
	p.t.Helper()
	p.click(selector, query(selector))
}

// Has reports whether [Page.Click] would find the name now.
func (p *Page) Has(name string) bool {
	p.t.Helper()
	return p.Bool(named(name))
}

// WaitControl waits until [Page.Has] is true.
func (p *Page) WaitControl(name string) {
	p.t.Helper()
	p.wait("a control named "+Quote(name), func() (ok bool, err error) {
		err = p.try("!!"+named(name), &ok)
		return ok, err
	})
}

// click presses only once the element has stopped moving and the pointer is
// over it: a new frame takes no input until it has been drawn.
func (p *Page) click(what, element string) {
	p.t.Helper()
	p.tab.Show()
	var last point
	p.wait(what+" to be clickable", func() (bool, error) {
		var found *struct {
			point
			Hovered bool
		}
		err := p.try(`(e => {
			if (!e) return null;
			const hovered = e.matches(e.localName + ":hover"); // A bare :hover fails in quirks mode.
			if (!hovered) e.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
			const box = e.getBoundingClientRect();
			return {x: box.x + box.width / 2, y: box.y + box.height / 2, hovered};
		})(`+element+`)`, &found)
		if err != nil || found == nil {
			return false, err
		}
		at, err := p.inTab(found.point)
		if err != nil || found.Hovered && at == last {
			return err == nil, err
		}
		last = at
		p.tab.mouse("mouseMoved", at, "none")
		return false, errors.New("it is moving or covered")
	})
	p.tab.ClickAt(last.X, last.Y)
}

// inTab converts a point of this page's viewport to one of the tab's.
func (p *Page) inTab(at point) (point, error) {
	if p.parent == nil {
		return at, nil
	}
	var corner point
	err := p.parent.try(`(e => {
		const box = e.getBoundingClientRect();
		return {x: box.x + e.clientLeft, y: box.y + e.clientTop};
	})(`+p.iframe+`)`, &corner)
	if err != nil {
		return at, err
	}
	return p.parent.inTab(point{at.X + corner.X, at.Y + corner.Y})
}

// ClickAt clicks a point of the viewport.
func (tab *Tab) ClickAt(x, y float64) {
	tab.t.Helper()
	tab.mouse("mousePressed", point{x, y}, "left")
	tab.mouse("mouseReleased", point{x, y}, "left")
}

// Drag moves the mouse from one point of the viewport to another with its button down.
func (tab *Tab) Drag(fromX, fromY, toX, toY float64) {
	tab.t.Helper()
	tab.mouse("mousePressed", point{fromX, fromY}, "left")
	tab.mouse("mouseMoved", point{(fromX + toX) / 2, (fromY + toY) / 2}, "left")
	tab.mouse("mouseMoved", point{toX, toY}, "left")
	tab.mouse("mouseReleased", point{toX, toY}, "left")
}

func (tab *Tab) mouse(event string, at point, button string) {
	tab.t.Helper()
	if tab.window != nil {
		must(tab.t, tab.window.mouse(event, at))
		return
	}
	tab.CDP("Input.dispatchMouseEvent", Params{"type": event, "x": at.X, "y": at.Y, "button": button, "clickCount": 1}, nil)
}

// Fill clicks the field with this accessible name and replaces its text.
func (p *Page) Fill(name, text string) {
	p.t.Helper()
	p.Click(name)
	p.WaitFor(`(e => e.matches(":focus") && (e.select?.(), true))(` + named(name) + `)`)
	p.Type(text)
}

// Type inserts text at the focus, as an input method would. Use [Page.Press] for key events.
func (p *Page) Type(text string) {
	p.t.Helper()
	if p.tab.window != nil {
		p.Press(strings.Split(text, "")...)
		return
	}
	p.CDP("Input.insertText", Params{"text": text}, nil)
}

// Press presses keys in turn. A key is a character or a KeyboardEvent.key name,
// after any modifiers: "a", "Enter", "ArrowDown", "Shift+Tab", "Control+z".
func (p *Page) Press(keys ...string) {
	p.t.Helper()
	p.tab.Show()
	if p.tab.window != nil {
		must(p.t, p.tab.window.press(p, keys))
		return
	}
	for _, key := range keys {
		var held chromedp.Modifier
		for name, modifier := range map[string]chromedp.Modifier{
			"Shift+": kb.ModifierShift, "Control+": kb.ModifierCtrl, "Alt+": kb.ModifierAlt, "Meta+": kb.ModifierMeta,
		} {
			if strings.Contains(key, name) {
				key, held = strings.Replace(key, name, "", 1), held|modifier
			}
		}
		for _, event := range p.keyEvents(key, held) {
			_, err := chromedp.Call(p.tab.session.ctx, input.DispatchKeyEvent, *event)
			must(p.t, err)
		}
	}
}

// keyEvents sends the character with the key-down event, as a keyboard does, so
// that a page which cancels the event gets no character.
func (p *Page) keyEvents(key string, held chromedp.Modifier) []*input.DispatchKeyEventParams {
	p.t.Helper()
	for char, known := range kb.Keys {
		if known.Key != key {
			continue
		}
		events := kb.Encode(char)
		down, up := events[0], events[len(events)-1]
		if known.Print && held&^kb.ModifierShift == 0 {
			down.Text = known.Text
		}
		down.Modifiers |= int64(held)
		up.Modifiers |= int64(held)
		return []*input.DispatchKeyEventParams{down, up}
	}
	p.t.Fatalf("there is no key named %q", key)
	return nil
}

// ChooseFiles waits for this page to open a file chooser, and picks the paths.
// With none it cancels the chooser.
func (p *Page) ChooseFiles(paths ...string) {
	p.t.Helper()
	needDevTools(p.t)
	s, _, err := p.locate()
	must(p.t, err)
	select {
	case node := <-s.choosers:
		if len(paths) > 0 {
			must(p.t, s.call("DOM.setFileInputFiles", Params{"files": paths, "backendNodeId": node}, nil))
			return
		}
		var field struct{ Object remoteObject }
		must(p.t, s.call("DOM.resolveNode", Params{"backendNodeId": node}, &field))
		cancel := `function () { this.dispatchEvent(new Event("cancel", {bubbles: true})) }`
		must(p.t, s.call("Runtime.callFunctionOn", Params{"objectId": field.Object.ObjectID, "functionDeclaration": cancel}, nil))
	case <-time.After(servertest.Patience):
		p.t.Fatal("no file chooser opened")
	}
}
