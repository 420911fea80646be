package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// A hostSite is a site that embeds the stage's chat from another site, on plain http and under a strict CSP.
type hostSite struct {
	*stage
	origin, chat string
	pages        *http.ServeMux
}

// hostScript runs before embed.js, and keeps the element's events in window.events.
const hostScript = `
window.chat = document.querySelector("errand-chat");
window.events = [];
for (const type of ["ready", "error", "status", "thread"]) {
  document.addEventListener("errand-" + type, ({ detail }) => events.push([type, ...Object.values(detail ?? {})].join(" ")));
}
if (chat) chat.clientTools = ` + stageTools + ";\n"

func newHostSite(t *testing.T, name string, modules map[string]string) *hostSite {
	t.Helper()
	h := &hostSite{pages: http.NewServeMux()}
	h.origin = browsertest.Site(t, name, h.pages)
	if modules == nil {
		modules = map[string]string{}
	}
	h.stage = newStage(t, fmt.Sprintf("embed_origins: [%q]", h.origin), modules, "--anonymous", "--public-url", "http://chat.test:PORT")
	h.chat = h.server.URLAt("chat.test")
	return h
}

// serve adds a page to the site, and returns its URL.
func (h *hostSite) serve(path, html, script string) string {
	h.pages.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", fmt.Sprintf(
			"default-src 'none'; img-src 'self'; connect-src 'self'; script-src 'self' %s/; frame-src %[1]s/ http://stranger.test:*; require-trusted-types-for 'script'", h.chat))
		fmt.Fprintf(w, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title><main><h1>Host</h1>%s</main>
			<script src="%s.js"></script><script type="module" src="%s/embed.js"></script>`, html, path, h.chat)
	})
	h.pages.HandleFunc(path+".js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, hostScript, script)
	})
	return h.origin + path
}

// embed opens a page with one element, and returns it with its frame once a thread is displayed, or a closed launcher is ready.
func (h *hostSite) embed(attributes, script string) (*browsertest.Tab, *browsertest.Page) {
	h.t.Helper()
	tab := h.browser.Open(h.serve("/app", `<errand-chat agent="main" `+attributes+`></errand-chat>`, script))
	tab.WaitFor(`events.some((e) => e.startsWith(chat.launcher ? "ready" : "thread"))`)
	return tab, tab.Frame("errand-chat")
}

func (h *hostSite) token(user string) string {
	return servertest.Token(h.t, stageSecret, user, time.Hour)
}

// signIn is a script that gives the element a user's token.
func (h *hostSite) signIn(user string) string {
	return fmt.Sprintf("chat.getToken = () => %q;", h.token(user))
}
