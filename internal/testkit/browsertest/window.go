package browsertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand-chat/errand/internal/testkit/webdriver"
)

// A window is what a tab is in Firefox and WebKit. It does over WebDriver what a session does over DevTools.
type window struct {
	driver *webdriver.Session
	handle string
}

// keyCodes holds WebDriver's character for each key that has none of its own.
var keyCodes = map[string]string{
	"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008", "Control": "\ue009", "Alt": "\ue00a",
	"Escape": "\ue00c", "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012", "ArrowUp": "\ue013",
	"ArrowRight": "\ue014", "ArrowDown": "\ue015", "Delete": "\ue017", "Meta": "\ue03d", "\n": "\ue006",
}

// openWindow opens a window beside the browser's first one, which stays blank and keeps the browser running.
func openWindow(driver *webdriver.Session) (*window, error) {
	var handles []string
	if err := driver.Get("/window/handles", &handles); err != nil {
		return nil, err
	}
	first := &window{driver: driver, handle: handles[0]}
	var opened struct{ Handle string }
	err := first.post("/window/new", Params{"type": "window"}, &opened)
	return &window{driver: driver, handle: opened.Handle}, err
}

// enter makes the window's top document the target of the next commands.
func (w *window) enter() error {
	return w.driver.Post("/window", Params{"handle": w.handle}, nil)
}

func (w *window) post(path string, params Params, result any) error {
	if err := w.enter(); err != nil {
		return err
	}
	return w.driver.Post(path, params, result)
}

// enterPage makes a page of the window the target of the next commands.
func (w *window) enterPage(p *Page) error {
	if p.parent == nil {
		return w.enter()
	}
	if err := w.enterPage(p.parent); err != nil {
		return err
	}
	var iframe map[string]string
	if err := w.execute("return "+p.iframe, &iframe); err != nil {
		return err
	}
	if iframe == nil {
		return errors.New("there is no such iframe")
	}
	return w.driver.Post("/frame", Params{"id": iframe}, nil)
}

func (w *window) execute(body string, result any) error {
	return w.driver.Post("/execute/sync", Params{"script": body, "args": []any{}}, result)
}

// evaluate runs js in a page. WebDriver takes a function's body, and a page's CSP may forbid eval,
// so js must be one expression if its value is wanted.
func (w *window) evaluate(p *Page, js string, into any) error {
	if err := w.enterPage(p); err != nil {
		return err
	}
	if into != nil {
		var value json.RawMessage
		if err := w.execute("return ("+js+"\n)", &value); err != nil {
			return err
		}
		return json.Unmarshal(value, into)
	}
	var compiled bool
	isExpression := w.execute("return !!(() => ("+js+"\n))", &compiled) == nil
	if isExpression {
		return w.execute("return Promise.resolve(("+js+"\n)).then(() => null)", nil)
	}
	return w.execute(js, nil)
}

// mouse takes the name of a DevTools mouse event.
func (w *window) mouse(event string, at point) error {
	actions := []Params{{"type": "pointerMove", "x": int(at.X), "y": int(at.Y), "duration": 0}}
	switch event {
	case "mouseMoved":
		// Firefox drops a move to where the pointer is, though the page under it may be a new one.
		actions = slices.Insert(actions, 0, Params{"type": "pointerMove", "x": int(at.X) + 1, "y": int(at.Y), "duration": 0})
	case "mousePressed":
		actions = append(actions, Params{"type": "pointerDown", "button": 0})
	case "mouseReleased":
		actions = append(actions, Params{"type": "pointerUp", "button": 0})
	}
	return w.post("/actions", Params{"actions": []Params{{"type": "pointer", "id": "mouse", "actions": actions}}}, nil)
}

// press presses each key in turn, as [Page.Press] names them.
func (w *window) press(p *Page, keys []string) error {
	var actions []Params
	for _, key := range keys {
		together := []string{key}
		if key != "+" {
			together = strings.Split(key, "+")
		}
		for _, eventType := range []string{"keyDown", "keyUp"} {
			for _, name := range together {
				code, known := keyCodes[name]
				if !known && len([]rune(name)) > 1 {
					return fmt.Errorf("there is no key named %q", name)
				}
				if !known {
					code = name
				}
				actions = append(actions, Params{"type": eventType, "value": code})
			}
		}
	}
	if err := w.enterPage(p); err != nil {
		return err
	}
	return w.driver.Post("/actions", Params{"actions": []Params{{"type": "key", "id": "keyboard", "actions": actions}}}, nil)
}

// resize sets the size of the page, which is less than the window's by the browser's own bars.
func (w *window) resize(top *Page, width, height int) error {
	var bars struct{ Width, Height int }
	if err := w.evaluate(top, `{width: outerWidth - innerWidth, height: outerHeight - innerHeight}`, &bars); err != nil {
		return err
	}
	return w.post("/window/rect", Params{"width": width + bars.Width, "height": height + bars.Height}, nil)
}

func (w *window) screenshot() (png []byte, err error) {
	if err := w.enter(); err != nil {
		return nil, err
	}
	err = w.driver.Get("/screenshot", &png)
	return png, err
}

func (w *window) close() {
	if w.enter() == nil {
		_ = w.driver.Delete("/window") // The browser ends with the test in any case.
	}
}
