package features

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

// A drawing is one row of the Browser table: from sending a message until its card is drawn.
// The card's code is loaded already, by the try that warms up.
type drawing struct {
	name, title string
	sizes       []int
	// tool is ordered with the size.
	tool string
	// drawn selects what is there once the card is drawn.
	drawn string
}

func drawings() []drawing {
	return []drawing{
		{"table", "From a message to a ready-made table of # rows, ms", tenfold(100), "showTable", ".drawn tbody tr"},
		{"chart", "… a chart of # values", tenfold(100), "showChart", ".drawn canvas[width]"},
		{"form", "… a form of # fields", tenfold(3), "askForm", ".ask-form input"},
		{"view", "… an MCP App view of # kB that has its result", tenfold(300), "show_view", viewHasResult},
	}
}

func (d drawing) run(b *testing.B, embedded bool, size int) figures {
	w := newWebsite(b, embedded, 1, nil, viewBox{size})
	chat := w.chat(browsertest.New(b).Open(w.url))
	chat.WaitSelector("#thread[data-thread]")
	text := order(size, d.tool)
	if d.drawn == viewHasResult {
		text = order(1, d.tool)
	}
	return measure(b, func() figures {
		startThread(chat)
		var took float64
		chat.Eval(`new Promise((resolve) => {
			const began = performance.now();
			const look = () => document.querySelector(`+browsertest.Quote(d.drawn)+`) ? setTimeout(() => resolve(performance.now() - began)) : requestAnimationFrame(look);
			look();
			`+submit(text)+`
		})`, &took)
		return figures{"ms": took}
	})
}

// viewPage asks for a height of 321 pixels once it has its result. The last try's view may linger outside the thread.
const (
	viewHasResult = `#thread .mcp-view[style*="321px"]`
	viewPage      = `<!doctype html><title>View</title><script>
const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
addEventListener("message", ({ data }) => {
	if (data.id === 1) post({ method: "ui/notifications/initialized" });
	if (data.method === "ui/notifications/tool-result") post({ method: "ui/notifications/size-changed", params: { height: 321 } });
});
post({ id: 1, method: "ui/initialize", params: { protocolVersion: "2026-01-26", appInfo: { name: "view", version: "1" }, appCapabilities: {} } });
/* %s */</script>`
)

// A viewBox has one tool, whose view is filled up to that many kB.
type viewBox struct{ kB int }

func (viewBox) Tools() []engine.Tool {
	return []engine.Tool{{Name: "show_view", Danger: engine.Read, App: "ui://view", Run: func(context.Context, engine.Invocation) (engine.Output, error) {
		return engine.Output{JSON: json.RawMessage(ok), Data: json.RawMessage(`{"content":[]}`)}, nil
	}}}
}

func (viewBox) Definitions() map[string]engine.AppTool {
	return map[string]engine.AppTool{"show_view": {Name: "show_view", InputSchema: json.RawMessage(`{"type":"object"}`)}}
}

func (v viewBox) ReadResource(_ context.Context, uri string) (json.RawMessage, error) {
	page := fmt.Sprintf(viewPage, strings.Repeat("lamp ", v.kB*200))
	return json.Marshal(object{"contents": []object{{"uri": uri, "mimeType": engine.AppMediaType, "text": page}}})
}
