package e2e

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

const (
	devKey    = "sk-a-key-of-the-provider"
	devMarkup = `<b id=injected>"&lt;`
	devModule = `export default {
	  greet: ({ name }) => { if (name === "nobody") throw new Error(${markup}); return { greeting: "Hello, " + name }; },
	  wipe: { description: ${markup}, danger: "destructive", run: () => "wiped" },
	  stray: () => 1,
	  typo: { description: "Saves.", needsAproval: true, run: () => 1 },
	};`
)

// startDevelopment starts a server with a tool of every kind. Its model refuses a message that asks it to, and repeats the key.
func startDevelopment(t *testing.T, args ...string) (*servertest.Server, *modeltest.Server) {
	model := modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		if strings.Contains(string(r.Body), "Refuse this") {
			return modeltest.Reply{Status: http.StatusBadRequest, Error: "The key " + devKey + " may not send " + devMarkup}
		}
		return modeltest.Reply{Text: "Good morning."}
	})
	return servertest.Start(t, servertest.Options{
		Config: fmt.Sprintf(`
models: {main: {api: openai-chat, name: test, base_url: %q, api_key_env: KEY}}
mcp: {shop: {url: %q}}
tools:
  - {name: greet, description: Greets someone., input_schema: {type: object, properties: {name: {type: string}}, required: [name]}}
  - {name: orphan}
  - {name: refund, url: "http://127.0.0.1:1/refund?key=in-the-query"}
agents: [{slug: main, instructions: Be brief., ask: true, tools: [greet, orphan, refund], mcp: [shop]}]
modules: tools
`, model.URL, newStockServer(t, func() {}).url),
		Files: map[string]string{"tools/mine.js": strings.ReplaceAll(devModule, "${markup}", browsertest.Quote(devMarkup))},
		Args:  append([]string{"--console-addr", "127.0.0.1:0"}, args...),
		Env:   []string{"KEY=" + devKey},
	}), model
}

// A devConsole is a tab that has signed in to the console.
type devConsole struct {
	*browsertest.Tab
	t      *testing.T
	origin string
}

func openDevConsole(t *testing.T, browser *browsertest.Browser, s *servertest.Server) devConsole {
	tab := browser.Open(consoleLink(s))
	return devConsole{tab, t, tab.String("location.origin")}
}

// visit loads a page until it has the text.
func (c devConsole) visit(path, text string) {
	c.t.Helper()
	servertest.Eventually(c.t, path+" to say "+text, func() bool {
		c.Go(c.origin + path)
		return strings.Contains(c.Text(), text)
	})
}

// follow clicks a control, and waits for the page that it leads to.
func (c devConsole) follow(name, text string) {
	c.t.Helper()
	c.Eval(`window.isOld = true`)
	c.Click(name)
	c.WaitFor(`!window.isOld && document.readyState === "complete"`)
	c.WaitText(text)
}

func (c devConsole) wantRows(rows ...string) {
	c.t.Helper()
	all := c.String(`[...document.querySelectorAll("tr")].map((row) => [...row.cells].map((cell) => cell.innerText).join("|")).join("\n")`)
	for _, row := range rows {
		if !strings.Contains(all, row) {
			c.t.Errorf("no row has %q:\n%s", row, all)
		}
	}
}

func (c devConsole) screen(name string) {
	c.t.Helper()
	consoleScreen(c.t, c.Tab, name)
	if c.Bool(`!!document.querySelector("#injected")`) || strings.Contains(c.String("document.body.innerHTML"), devKey) {
		c.t.Errorf("the page %s has markup or the key", name)
	}
}

// choose opens the form that calls a tool in the newest page.
func (c devConsole) choose(tool, text string) {
	c.t.Helper()
	c.visit("/pages", "Call "+tool)
	c.follow("Call "+tool, text)
}

func (c devConsole) call(input, text string) {
	c.t.Helper()
	c.Fill("Input, as JSON", input)
	c.follow("Call the tool", text)
}

func TestDevelopmentIsOffUnlessAskedFor(t *testing.T) {
	t.Parallel()
	operate(t, t.TempDir(), false, "--addr 127.0.0.1:0 --dev", "add --console-addr")
	s, _ := startDevelopment(t)
	if status, _ := s.Anonymous().Do(http.MethodPost, "/ui/report", map[string]any{}); status != http.StatusNotFound {
		t.Errorf("a page's report gets %d", status)
	}
	if _, page := s.Anonymous().Do(http.MethodGet, "/", nil); strings.Contains(string(page), "development") {
		t.Errorf("the chat page is %s", page)
	}
	for _, route := range []string{"GET /requests", "GET /request?id=1", "GET /request/body", "GET /pages", "GET /call", "POST /call", "GET /call/state"} {
		method, path, _ := strings.Cut(route, " ")
		if status, _ := askConsole(t, s, method, path); status != http.StatusNotFound {
			t.Errorf("%s gets %d", route, status)
		}
	}
}

func TestDevelopmentShowsRequestsAndHandlers(t *testing.T) {
	s, model := startDevelopment(t, "--dev")
	if !strings.Contains(s.Log(), `level=WARN msg="--dev is on`) {
		t.Error("the log has no warning")
	}
	browser := browsertest.New(t)
	console := openDevConsole(t, browser, s)
	console.visit("/pages", "No page is open")
	chat := browser.Open(s.URL + "/chat/main/first")
	console.visit("/pages", "The hosted chat")
	console.wantRows("Call greet|The config|Module mine.js /modules/", "Call orphan|The config|The open page has no handler",
		"Call wipe|The page|Module mine.js", "stray|Not offered", "greet|main|Page 1: Module mine.js", "orphan|main|No open page has one")
	console.wantRows("typo|Not offered. Its declaration has a mistake")
	console.screen("open-pages")

	tell(chat.Page, "Hello")
	chat.WaitText("Good morning.")
	tell(chat.Page, "Refuse this "+devMarkup)
	console.visit("/requests", "400 Bad Request")
	console.screen("requests")
	console.follow("first", "Timeline")
	console.Eval(`[...document.querySelectorAll(".timeline a")].at(-1).click()`)
	console.WaitText("The key [hidden] may not send <b id=injected>")
	console.wantRows("greet|The config|Module mine.js", "orphan|The config|The open page has no handler", "refund|The config|HTTP tool at 127.0.0.1:1",
		"ask_user|Built in|", "wipe|The page|Module mine.js", "stock|Its server|MCP server shop")
	console.screen("request")
	exact := `fetch("/request/body?id=2&attempt=1").then((r) => r.text())`
	if got := console.String(exact); got != string(model.Last().Body) {
		t.Errorf("the console has\n%s\nand the model got\n%s", got, model.Last().Body)
	}

	chat.Eval(`fetch("/api/threads/first", { method: "DELETE" }).then(() => {})`)
	console.visit("/requests", "None of these is in memory")
	if got := console.String(exact); strings.Contains(got, "Refuse this") {
		t.Errorf("a deleted thread's request is still there: %s", got)
	}
}

func TestDevelopmentCallsAToolWithNoModel(t *testing.T) {
	s, model := startDevelopment(t, "--dev")
	s.Signal(syscall.SIGHUP)
	servertest.Eventually(t, "a reload, which must keep --dev on", func() bool { return strings.Contains(s.Log(), reloaded) })
	browser := browsertest.New(t)
	console := openDevConsole(t, browser, s)
	chat := browser.Open(s.URL)
	console.visit("/pages", "The hosted chat")
	console.follow("Call greet", "Greets someone.")
	console.call(`{"name": 7}`, "The tool was not called: invalid input: at /name")
	console.screen("call-refused")
	console.call(`{"name": "Ada"}`, `"greeting": "Hello, Ada"`)
	console.screen("call")
	console.call(`{"name": "nobody"}`, devMarkup)
	console.screen("call-failed")

	console.visit("/threads", "greet")
	console.follow("greet", "Hello, Ada")
	console.choose("orphan", "Call the tool")
	console.call("{}", "the page has no handler")
	if status := console.Int(`fetch(location.href, { method: "POST", body: new URLSearchParams({ input: " ".repeat(2e6) }) }).then((r) => r.status)`); status != http.StatusBadRequest {
		t.Errorf("an input that is too large gets %d", status)
	}
	console.choose("wipe", devMarkup)
	console.call("{}", "The call needs approval")
	chat.WaitText("Asked for in the console")
	chat.Click("Approve")
	console.WaitText(`"wiped"`)

	tell(chat.Page, "Hello")
	chat.WaitText("Good morning.")
	if sent := string(model.Last().Body); len(model.Requests()) != 1 || strings.Contains(sent, "Ada") || strings.Contains(sent, "wiped") {
		t.Errorf("the last of %d requests is %s", len(model.Requests()), sent)
	}
	chat.Reload()
	chat.WaitText("Good morning.")
	servertest.Eventually(t, "the old page to go", func() bool {
		console.visit("/pages", "Page 2")
		return !strings.Contains(console.Text(), "Page 1")
	})
	console.follow("Call wipe", "Call the tool")
	console.call("{}", "The call needs approval")
	chat.Go("about:blank")
	console.WaitText("No page is open on this thread")
	console.call("{}", "That page is not open any more")
}

func TestDevelopmentKeepsAFormToItsPageOverARestart(t *testing.T) {
	t.Parallel()
	s, _ := startDevelopment(t, "--dev")
	report := func(id string) {
		page := map[string]any{"id": id, "agent": "main", "thread": id, "handlesAll": true}
		if status, body := s.Anonymous().Do(http.MethodPost, "/ui/report", page); status != http.StatusNoContent {
			t.Fatalf("a page's report gets %d: %s", status, body)
		}
	}
	report("mine")
	_, pages := askConsole(t, s, http.MethodGet, "/pages")
	form := html.UnescapeString(regexp.MustCompile(`/call\?[^"]*orphan`).FindString(pages))
	s.Restart()
	report("theirs")
	if status, page := askConsole(t, s, http.MethodPost, form); status != http.StatusConflict || !strings.Contains(page, "not open any more") {
		t.Errorf("with only another page open, the form gets %d:\n%s", status, page)
	}
	report("mine")
	if _, page := askConsole(t, s, http.MethodPost, form); !strings.Contains(page, "thread mine") || !strings.Contains(page, "Waiting for the page") {
		t.Errorf("once its page is back, the form gets:\n%s", page)
	}
}

func TestDevelopmentReachesAHostPageAndThePilot(t *testing.T) {
	h := &hostSite{pages: http.NewServeMux()}
	h.origin = browsertest.Site(t, "shop.test", h.pages)
	h.stage = newStage(t, fmt.Sprintf("embed_origins: [%q]", h.origin), map[string]string{},
		"--anonymous", "--public-url", "http://chat.test:PORT", "--console-addr", "127.0.0.1:0", "--dev")
	h.chat = h.server.URLAt("chat.test")
	host, _ := h.embed("pilot", "")
	console := openDevConsole(t, h.browser, h.server)
	console.visit("/pages", "The pilot")
	console.wantRows("Call echo|The config|The host page", "Call page_read|The page|The pilot")
	console.follow("Call echo", "Host, at "+h.origin)
	console.call(`{"said": "there"}`, "Succeeded")
	h.wantRuns(host.Page, "echo", 1)
	console.choose("page_read", "Call the tool")
	console.call("{}", "Succeeded")
	console.WaitText("heading")
	h.browser.CheckConsole()
}
