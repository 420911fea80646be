package pilot

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

const config = `
models:
  main: {api: openai-chat, name: scripted, base_url: %q}
agents:
  - {slug: main, model: main}
embed_origins: [%q]
rate_limits: false
`

const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Orders</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="/files/%[1]s.css"><style>main { width: 640px } section { margin: 16px }</style>
<main><h1>Orders</h1></main><script type="module" src="/files/%[1]s.js"></script>%[2]s`

const (
	withPilot = `<errand-chat agent="main" pilot launcher></errand-chat>
		<script src="/files/stopwatch.js"></script><script type="module" src="%s/embed.js"></script>
		<script>sessionStorage.clear(); localStorage.clear();
		addEventListener("errand-thread", () => { window.isReady = true }, true);
		addEventListener("errand-status", ({ detail }) => { window.runStatus = detail.status }, true)</script>`
	withPeer = `<script type="module" src="/files/peer.js"></script>`
)

// A site serves each page twice: with the pilot, on the built server, and with the peer.
type site struct {
	b       *testing.B
	origin  string
	files   string
	browser *browsertest.Browser
	// tabs holds one for each driver.
	tabs  map[string]*browsertest.Tab
	model *model
}

func newSite(b *testing.B) *site {
	if _, err := os.Stat("node_modules"); err != nil {
		b.Skip("the widget libraries are not installed: use bench/pilot/run.sh")
	}
	s := &site{b: b, files: b.TempDir(), browser: browsertest.New(b), tabs: map[string]*browsertest.Tab{}, model: &model{}}
	mux := http.NewServeMux()
	s.origin = browsertest.Site(b, "host.localhost", mux)
	provider := modeltest.New(b, s.model.reply)
	server := servertest.Start(b, servertest.Options{Config: fmt.Sprintf(config, provider.URL, s.origin), Args: []string{"--anonymous"}})
	scripts := map[string]string{"pilot": fmt.Sprintf(withPilot, server.URLAt("chat.localhost")), "peer": withPeer}
	mux.Handle("/files/", http.StripPrefix("/files/", http.FileServer(http.Dir(s.files))))
	mux.HandleFunc("/pages/{page}/{driver}", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, page, r.PathValue("page"), scripts[r.PathValue("driver")])
	})
	s.bundle("peer.js")
	s.bundle("stopwatch.js")
	return s
}

// bundle builds a script as an app would for production, unless that is done.
func (s *site) bundle(path string) {
	out := filepath.Join(s.files, filepath.Base(path))
	if _, err := os.Stat(out); err == nil {
		return
	}
	// Every page links a style sheet, which the build replaces if its script imports one.
	if err := os.WriteFile(strings.TrimSuffix(out, ".js")+".css", nil, 0o600); err != nil {
		s.b.Fatal(err)
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{path}, Outfile: out, Bundle: true, Write: true, MinifyWhitespace: true, MinifySyntax: true,
		Loader: map[string]api.Loader{".ttf": api.LoaderDataURL},
		Define: map[string]string{"process.env.NODE_ENV": `"production"`},
	})
	if len(result.Errors) > 0 {
		s.b.Fatal(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
}

// open loads a page, such as "mui" or "table?rows=100", in the tab of the driver: "pilot" or "peer".
func (s *site) open(address, driver string) *browsertest.Tab {
	name, query, _ := strings.Cut(address, "?")
	s.bundle("pages/" + name + ".js")
	if s.tabs[driver] == nil {
		s.tabs[driver] = s.browser.Open(s.origin + "/files/")
		s.tabs[driver].CountCPU()
	}
	tab := s.tabs[driver]
	tab.Go(fmt.Sprintf("%s/pages/%s/%s?%s", s.origin, name, driver, query))
	tab.Show()
	tab.WaitFor("window.app")
	if driver == "pilot" {
		tab.WaitFor(`customElements.get("errand-chat")`)
		tab.Eval(`document.querySelector("errand-chat").open()`)
		tab.WaitFor("window.isReady")
	}
	tab.Eval("new Promise((resolve) => requestIdleCallback(() => resolve(), { timeout: 2000 }))")
	return tab
}

// A task is one widget's, as its page states it.
type task struct {
	Name        string
	Steps, Peer []step
}

// A step names its target, and for a drag its destination, as the screen does.
type step struct {
	Do    string `json:"do"`
	Ref   string `json:"ref,omitempty"`
	Name  string `json:"name"`
	Value any    `json:"value,omitempty"`
	To    string `json:"to,omitempty"`
	// Shift is for the peer alone.
	Shift int `json:"shift,omitempty"`
}

func (s *site) tasks(address string) (tasks []task) {
	s.open(address, "peer").Eval("app.tasks", &tasks)
	return tasks
}
