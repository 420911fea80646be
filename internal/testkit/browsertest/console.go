package browsertest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// Message is one line of the console.
type Message struct {
	// Level is the console method (log, warning, error…), "exception" for an
	// uncaught one, "csp" for a violation, or "network" for a failed request.
	Level string
	Text  string
}

// Messages returns the console of every tab, and of every frame that the test has used.
// Firefox and WebKit report only errors.
func (b *Browser) Messages() []Message {
	if b.driver != nil {
		return printedErrors(b.driver.Output())
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.messages)
}

// WaitConsole waits for a console message that contains text.
func (b *Browser) WaitConsole(text string) {
	b.t.Helper()
	needDevTools(b.t)
	servertest.Eventually(b.t, "the console to say "+text, func() bool {
		return slices.ContainsFunc(b.Messages(), func(m Message) bool { return strings.Contains(m.Text, text) })
	})
}

// CheckConsole fails the test for each console.error, uncaught exception and CSP violation so far.
func (b *Browser) CheckConsole() {
	b.t.Helper()
	for _, m := range b.Messages() {
		if m.Level == "error" || m.Level == "exception" || m.Level == "csp" {
			b.t.Errorf("unexpected console %s: %s", m.Level, m.Text)
		}
	}
}

func (b *Browser) collect(event any) {
	var m Message
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		words := make([]string, len(e.Args))
		for i, arg := range e.Args {
			words[i] = describe(arg)
		}
		m = Message{string(e.Type), strings.Join(words, " ")}
	case *runtime.EventExceptionThrown:
		m = Message{"exception", e.ExceptionDetails.Text + " " + describe(e.ExceptionDetails.Exception)}
	case *log.EventEntryAdded:
		m = Message{string(e.Entry.Level), e.Entry.Text + " " + e.Entry.URL}
		if strings.Contains(m.Text, "Content Security Policy") {
			m.Level = "csp"
		} else if e.Entry.Source == "network" {
			m.Level = "network"
		}
	default:
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.messages = append(b.messages, m)
}

func describe(object *runtime.RemoteObject) string {
	if object == nil {
		return ""
	}
	var text string
	_ = json.Unmarshal(object.Value, &text) // Only a string has a text of its own.
	return cmp.Or(text, object.Description, string(object.Value))
}
