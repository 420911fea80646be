package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

func TestEmbedRunsHandlersInTheHost(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", map[string]string{"tools/m.js": `export default { echo: () => "module", framed: { run: () => location.hostname } }`})
	tab, chat := h.embed("", `chat.getContext = () => ({ heading: document.querySelector("h1").textContent });
	  window.js = () => {
	    document.querySelector("h1").textContent = "Changed";
	    chat.clientTools = { ...chat.clientTools, added: { run: () => new Proxy({ file: new File(["from the host"], "a.txt") }, {}) } };
	    return location.hostname;
	  }`)
	if tab.Bool("isSecureContext") || chat.Bool(`(document.cookie = "a=1; SameSite=None") && document.cookie`) {
		t.Fatal("the test needs plain http and no third-party cookies")
	}
	tell(chat, "do echo & framed & js ; hold ; added")
	tab.WaitFor("window.held")
	tab.Eval(`held.progress("Rendering", 0.2); chat.clientTools = { ...chat.clientTools }`)
	chat.WaitText("Rendering")
	tab.Eval("finish(held.signal.aborted)")
	chat.WaitText(`Got {} "chat.test" "host.test" false {"file":{"name":"a.txt"`)
	for _, want := range []string{"from the host", `\"heading\":\"Changed\"`} {
		if body := string(h.model.Last().Body); !strings.Contains(body, want) {
			t.Errorf("the model's request lacks %s: %s", want, body)
		}
	}
	h.browser.WaitConsole("The tool echo has two handlers")

	// A context that is too large or fails, and tools past the limit, do not stop a message.
	tab.Eval(`chat.getContext = () => "x".repeat(1e5); chat.send("one")`)
	chat.WaitText("Heard one")
	chat.WaitText("the context is 100002 bytes")
	tab.Eval(`for (let i = 0; i < 130; i++) chat.clientTools["t" + i] = { run() {} };
	  chat.getContext = () => { throw new Error("no scene") }; chat.send("two")`)
	chat.WaitText("Heard two")
	tab.WaitFor(`events.some((e) => e.includes("no scene")) && events.some((e) => e.includes("from t127 on"))`)
}

func TestEmbedReloadOfTheHost(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	h.browser = browsertest.Launch(t, "--disable-features=ThirdPartyStoragePartitioning")
	tab, chat := h.embed("", "")
	tell(chat, "do gated ; hold ; hold ; echo")
	chat.WaitControl("Approve")
	tab.Reload()
	chat.Click("Approve")
	h.wantRuns(tab.Page, "hold", 1)
	failPosts(chat, "/release", "[0]")
	tab.Reload()
	h.wantRuns(tab.Page, "hold", 2)
	failPosts(chat, "/result", "[0]")
	tab.Eval(`finish("kept")`)
	chat.WaitFor("failed > 0")
	tab.Reload()
	chat.WaitText(`Got {} {"error":"outcome unknown: the page was closed or reloaded while the tool was running"} "kept" {}`)
	h.wantRuns(tab.Page, "gated", 1)
	h.wantRuns(tab.Page, "hold", 2)
	if !chat.Bool(`Promise.try(() => !localStorage).catch(() => true)`) {
		t.Error("the test needs a frame that is denied its storage")
	}
}

func TestEmbedRequestCutOffByAReloadIsNoResult(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	h.pages.HandleFunc("/order", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte("{")) // Firefox gives the page no response until its body has begun.
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	tab, chat := h.embed("", `window.js = async (_, { signal }) => {
	  const response = await fetch("/order", { method: "POST", signal });
	  window.ordered = true;
	  return response.text();
	}`)
	tell(chat, "do js")
	tab.WaitFor("window.ordered")
	tab.Reload()
	chat.WaitText(`Got {"error":"outcome unknown`)
}

func TestEmbedHandlerNavigatesTheHost(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	h.serve("/next", `<errand-chat agent="main"></errand-chat>`, `window.js = () => location.pathname`)
	// The old page lives on while the site is slow to answer.
	h.pages.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(2 * time.Second)
		http.Redirect(w, r, "/next", http.StatusFound)
	})
	_, chat := h.embed("", `window.js = (_, { afterResult }) => { afterResult(() => location.assign("/slow")); return location.pathname }`)
	tell(chat, "do js ; js")
	chat.WaitText(`Got "/app" "/next"`)
}

func TestEmbedScopeAndPause(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed(`scope="doc-1" paused`, "")
	tell(chat, "do echo")
	chat.WaitSelector("[data-mark=queued]")
	tab.Eval(`chat.scope = "doc-2"; chat.paused = false`)
	chat.WaitSelector("[data-mark=elsewhere]")
	chat.WaitText("doc-1")
	tab.Eval(`window.tools = chat.clientTools; chat.clientTools = {}; chat.scope = "doc-1"`)
	chat.WaitSelector("[data-mark=no-handler]")
	h.wantRuns(tab.Page, "echo", 0)
	tab.Eval(`chat.clientTools = tools`)
	chat.WaitText("Got {}")
}

func TestEmbedHooksConfirmAndOwnTheLoop(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed("", `window.asked = [];
	  chat.confirmClientAction = async ({ input: { note } }) => {
	    asked.push(note);
	    if (note === "throw") throw new Error("no dialog");
	    return { yes: true, no: false, truthy: 1 }[note];
	  };
	  chat.onClientTools = ({ clientAction: { tool, input }, respondClientAction }) =>
	    setTimeout(respondClientAction, 0, input.fail ? { error: "refused" } : { output: tool });`)
	tell(chat, `do hold ; gated {"note":"yes"} & gated {"note":"no"} ; orphan & orphan {"fail":1} ; gated {"note":"throw"} ; gated {"note":"truthy"}`)
	tab.WaitFor("window.held")
	tab.Hide()
	tab.Eval("finish(0)")
	chat.WaitSelector("[data-state=awaiting_approval]")
	if tab.Int("asked.length") > 0 {
		t.Error("the hook was asked in a hidden page")
	}
	tab.Show()
	for _, note := range []string{"throw", "truthy"} {
		tab.WaitFor(`asked.includes("` + note + `")`)
		chat.Click("Approve")
	}
	chat.WaitText(`Got 0 {"note":"yes"} {"error":"declined by user"} "orphan" {"error":"refused"} {"note":"throw"} {"note":"truthy"}`)
	if got := tab.String("asked.join()"); got != "yes,no,throw,truthy" {
		t.Errorf("the hook was asked about %s", got)
	}
}

func TestEmbedApprovalLendsItsGesture(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed("", `import("`+h.chat+`/static/js/modules/pickFile.js").then((m) => Object.assign(chat.clientTools, (window.picker = m.default)))`)
	tab.WaitFor("window.picker")
	tab.Eval(`chat.send("do pickFile")`)
	chat.Click("Approve")
	tab.ChooseFiles()
	chat.WaitText(`Got {"cancelled":true}`)
}

func TestEmbedThreadSwitchKeepsItsHandler(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed(`thread="a"`, h.signIn("ada"))
	api := h.server.Client(h.token("ada"))
	tell(chat, "do hold")
	tab.WaitFor("window.held")
	tab.Eval(`window.first = finish; window.held = null; chat.thread = "b"`)
	awaitThread(chat, "b")
	tell(chat, "do hold")
	tab.WaitFor("window.held")
	tab.Eval(`chat.setAttribute("thread", "c"); chat.setAttribute("agent", "other")`)
	awaitThread(chat, "c")

	tab.Eval("first(1)")
	if got := api.WaitStatus("a", "done").Calls[0]; string(got.Output) != "1" {
		t.Errorf("the first thread's call is %+v", got)
	}
	api.Post("/api/threads/b/cancel", struct{}{})
	tab.WaitFor("held.signal.aborted")
	tell(chat, "hello")
	if got := api.WaitStatus("c", "done").Agent; got != "other" {
		t.Errorf("the third thread's agent is %s", got)
	}
}

func TestEmbedCarriesOnABackgroundRun(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	api := h.server.Client(h.token("ada"))
	api.Post("/api/threads/night/messages", map[string]any{"agent": "main", "text": "do echo", "ifIdle": true})
	api.WaitStatus("night", "suspended")
	tab, chat := h.embed(`thread="night" auth="token"`, h.signIn("ada"))
	chat.WaitText("Got {}")
	h.wantRuns(tab.Page, "echo", 1)
}

func TestEmbedOffersWebMCPTools(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.localhost", nil)
	h.browser = browsertest.Launch(t, "--enable-features=WebMCP")
	tab, chat := h.embed("", `document.modelContext.registerTool({ name: "cart.count", description: "Counts", annotations: { readOnlyHint: true },
	  inputSchema: { type: "object", properties: { of: { type: "string" } } }, execute: ({ of }) => ({ [of]: 3 }) })`)
	tell(chat, "hello")
	chat.WaitText("Heard hello")
	if h.model.Last().Offers("cart_count") {
		t.Error("the tool was offered though the host had not opted in")
	}
	tab.Eval(`chat.webmcp = true; document.modelContext.registerTool({ name: "empty", description: "Empties", execute() { window.emptied = true } })`)
	tell(chat, `do cart_count {"of":"eggs"} ; empty`)
	chat.WaitSelector("[data-tool=empty][data-state=awaiting_approval]")
	chat.Click("Approve")
	chat.WaitText(`Got {"eggs":3} null`)
	tab.WaitFor("window.emptied")
}
