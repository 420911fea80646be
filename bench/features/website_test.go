package features

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

// A website is a chat for a browser: the hosted page with a handler module, or
// another site's page that gives the same handlers to the embed element.
type website struct {
	*site
	url      string
	embedded bool
}

// Each declared tool notes when it was started. frame, which the server declares, returns an image.
// write has a preview and a card that follow its input, in a tab that sets draws.
const toolsModule = `
const run = () => ((globalThis.started = performance.timeOrigin + performance.now()), { ok: true });
let image;
function draw() {
	const noise = new Uint8Array(2e6).map(() => Math.random() * 256);
	noise.set([137, 80, 78, 71, 13, 10, 26, 10]);
	return new Blob([noise], { type: "image/png" });
}
const write = {
	run,
	preview: ({ text }) => (globalThis.previewed = text),
	render: (element, { input }) => element.replaceChildren(input.text?.length + " characters"),
};
const drawing = globalThis.draws ? { write } : {};
export default { ...drawing, frame: () => (image ??= draw()), ...Object.fromEntries(%s.map((tool) => [tool.name, { ...tool, run }])) };`

const hostPage = `<!doctype html><title>Host</title><link rel="icon" href="data:,">
<script type="module" src="%s/embed.js"></script>
<errand-chat agent="` + agent + `" style="display:block;height:700px"></errand-chat>
<script type="module">import tools from "/tools.js"; document.querySelector("errand-chat").clientTools = tools;</script>`

// newWebsite declares that many tools. With a toolbox it has the ready-made cards too.
func newWebsite(b *testing.B, embedded bool, tools int, arrive func(*http.Request), toolboxes ...engine.Toolbox) *website {
	declared, err := json.Marshal(pageTools(tools, 300))
	must(b, err)
	files := fstest.MapFS{"tools.js": {Data: fmt.Appendf(nil, toolsModule, declared)}}
	w := &website{site: newSite(b, openBolt(b), true, toolboxes...), embedded: embedded}
	var readyMade []string
	if toolboxes != nil {
		readyMade = []string{"showTable", "showChart", "askForm"}
	}
	if !embedded {
		w.serve(b, handlers.Options{Modules: []handlers.ModuleSet{{Files: files, ReadyMade: readyMade}}}, arrive)
		w.url = w.server.URL + "/chat/" + agent
		return w
	}
	var modules []handlers.ModuleSet
	if readyMade != nil {
		modules = []handlers.ModuleSet{{ReadyMade: readyMade}}
	}
	w.url = browsertest.Site(b, "host.localhost", http.FileServerFS(files))
	w.serve(b, handlers.Options{EmbedOrigins: []string{w.url}, Modules: modules}, arrive)
	files["index.html"] = &fstest.MapFile{Data: fmt.Appendf(nil, hostPage, strings.Replace(w.server.URL, "127.0.0.1", "chat.localhost", 1))}
	return w
}

// chat returns the document that shows the thread.
func (w *website) chat(tab *browsertest.Tab) *browsertest.Page {
	if w.embedded {
		return tab.Frame("errand-chat")
	}
	return tab.Page
}

// afterOrder returns how many milliseconds after the model's last call a time of the browser's was.
func (w *website) afterOrder(unixMilli float64) float64 {
	return unixMilli - float64(w.model.ordered.Load())/1000
}
