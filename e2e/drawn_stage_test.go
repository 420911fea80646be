package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// A studio is the built server, and an app whose tools draw. They are in a module, or else in a host page on another site.
type studio struct {
	t       testing.TB
	server  *servertest.Server
	model   *modeltest.Server
	browser *browsertest.Browser
	inHost  bool
	pages   *http.ServeMux
	url     string
	// replies, while it holds any, overrides obey.
	replies chan modeltest.Reply

	tab *browsertest.Tab
	// app is where the tools' script runs.
	chat, app *browsertest.Page
}

const studioConfig = `
models:
  main: {api: openai-chat, name: scripted, base_url: %q}
tools:
  - {name: plain, description: Is declared by the server}
  - {name: gated, description: Asks first, needs_approval: true}
agents:
  - {slug: main, model: main, tools: [plain, gated], delegates: [scout]}
  - {slug: scout, model: main, internal: true}
modules: ./tools
embed_origins: [%q]
rate_limits: false
`

// studioHelpers is in scope for the tools. They may note things in `log`.
const studioHelpers = `
window.log = [];
const tag = (name, properties, ...children) => {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
};
const button = (text, onclick) => tag("button", { type: "button", onclick }, text);
`

const studioStyles = `
body { margin: 3rem; min-height: 100vh; display: grid; background: #f4f1ea; color: rgb(40, 30, 20); font: 15px/1.4 Georgia, serif }
body.night { background: #101820; color: rgb(230, 235, 240) }
errand-chat { display: block; width: min(30rem, 100%); height: 40rem }
@media (max-width: 500px) { body { margin: 0 } }
.invoice { display: grid; gap: .4rem; justify-items: start; padding: .75rem; border: 2px solid rgb(0, 128, 128); border-radius: 8px }
[data-brand=plum] .invoice { border-color: rgb(128, 0, 128) }
`

// newStudio starts the server. tools is a JavaScript expression. The host's CSP has no inline script or style, no blob: and Trusted Types.
func newStudio(t testing.TB, inHost bool, tools string) *studio {
	t.Helper()
	s := &studio{
		t: t, browser: browsertest.New(t),
		inHost: inHost, pages: http.NewServeMux(), replies: make(chan modeltest.Reply, 4),
	}
	s.model = modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		select {
		case reply := <-s.replies:
			return reply
		default:
			return obey(r)
		}
	})
	origin := browsertest.Site(t, "host.test", s.pages)
	files := map[string]string{"tools/.keep": ""}
	if !inHost {
		files["tools/app.js"] = studioHelpers + "export default " + tools
	}
	addr := servertest.FreeAddr(t)
	s.server = servertest.Start(t, servertest.Options{
		Config: fmt.Sprintf(studioConfig, s.model.URL, origin), Files: files, Addr: addr,
		Args: []string{"--anonymous", "--public-url", "http://chat.test" + addr[strings.LastIndex(addr, ":"):]},
	})
	chat := s.server.URLAt("chat.test")
	s.url = chat + "/chat/main/one"
	if !inHost {
		return s
	}
	s.url = origin + "/app"
	s.pages.HandleFunc("/app", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", fmt.Sprintf("default-src 'none'; style-src 'self' 'nonce-abc'; img-src 'self'; font-src 'self'; "+
			"base-uri 'none'; script-src 'self' %s/; frame-src %[1]s/ %s; require-trusted-types-for 'script'; trusted-types 'none'", chat, r.FormValue("frames")))
		fmt.Fprintf(w, `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Host</title>
			<link rel="stylesheet" href="app.css"><main><h1>Host</h1><errand-chat agent="main" thread="one"></errand-chat></main>
			<script src="app.js"></script><script type="module" src="%s/embed.js"></script>`, chat)
	})
	s.serveFile("/app.css", "text/css", studioStyles)
	s.serveFile("/app.js", "text/javascript", studioHelpers+`
		window.chat = document.querySelector("errand-chat");
		if (sessionStorage.fresh) chat.removeAttribute("thread");
		window.errors = [];
		chat.addEventListener("errand-error", ({ detail }) => errors.push(detail.code));
		window.makeTools = () => (`+tools+`);
		chat.clientTools = makeTools();`)
	return s
}

func (s *studio) serveFile(path, mediaType, content string) {
	s.pages.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		fmt.Fprint(w, content)
	})
}

// inNewTab returns the studio as another tab sees it.
func (s *studio) inNewTab() *studio {
	s.t.Helper()
	other := *s
	other.tab = s.browser.Open(s.url)
	other.chat, other.app = other.tab.Page, other.tab.Page
	if s.inHost {
		other.chat = other.tab.Frame("errand-chat")
	}
	awaitThread(other.chat, "one")
	return &other
}

// drawing returns the page that holds what is drawn in the first card that matches.
func (s *studio) drawing(card string) *browsertest.Page {
	if s.inHost {
		return s.chat.Frame(card + " .drawn iframe")
	}
	return s.chat
}

// wantLog waits until the tools have noted just this.
func (s *studio) wantLog(want string) {
	s.t.Helper()
	if !servertest.Poll(func() bool { return s.app.String(`log.join(" ")`) == want }) {
		s.t.Fatalf("the log is %q, want %q", s.app.String(`log.join(" ")`), want)
	}
}

// inModuleAndHost runs a test with the tools in a module, and again with them in a host page.
func inModuleAndHost(t *testing.T, tools string, test func(t *testing.T, s *studio)) {
	t.Helper()
	for _, where := range []string{"module", "host"} {
		t.Run(where, func(t *testing.T) { test(t, newStudio(t, where == "host", tools).inNewTab()) })
	}
}
