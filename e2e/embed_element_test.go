package e2e

import (
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/static"
)

func TestEmbedLauncher(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed(`launcher unread-label="neu" thread="t" scheme="dark" accent="rgb(200, 0, 100)" radius="3px" font="monospace"`, "")
	const open = `chat.shadowRoot.querySelector("button").ariaExpanded === "true"`

	tab.Eval(`chat.send("do echo")`)
	tab.WaitControl("Chat, 1 neu")
	tab.WaitFor(`events.includes("ready") && events.includes("thread main t") && events.includes("status t done")`)
	tab.CheckAccessibility()
	tab.Click("Chat, 1 neu")
	tab.WaitControl("Chat")
	chat.WaitFor(`document.activeElement.matches("textarea")`)
	chat.WaitFor(`document.documentElement.dataset.theme === "dark" && getComputedStyle(document.body).fontFamily.startsWith("monospace")`)
	tab.Press("Escape")
	tab.WaitFor(`!(` + open + `) && chat.shadowRoot.activeElement.matches("button")`)

	tab.Eval(`document.activeElement.blur(); chat.send("do gated")`)
	tab.WaitFor(open + ` && document.activeElement === document.body`)
	chat.Click("Approve")
	h.wantRuns(tab.Page, "gated", 1)
	h.browser.CheckConsole()
	tab.Reload()
	tab.WaitFor(open)
}

func TestEmbedOffersAgentsUnlessItNamesOne(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab := h.browser.Open(h.serve("/app", `<errand-chat></errand-chat>`, ""))
	chat := tab.Frame("errand-chat")
	chat.WaitSelector("#thread[data-agent=main]")
	chat.ClickSelector(".agents [data-agent=other]")
	chat.WaitSelector("#thread[data-agent=other]")
	tell(chat, "do echo")
	chat.WaitText("Got {}")
	tab.Reload()
	chat.WaitText("Got {}")
	chat.WaitSelector("#threads [data-agent=other] small")

	tab.Eval(`chat.agent = "main"`)
	chat.WaitFor(`document.querySelector("#thread[data-agent=main] .agents")?.checkVisibility() === false`)
	chat.WaitSelector("#threads .empty")

	tab.Eval(`chat.agent = "nope"`)
	tab.WaitFor(`events.includes('error there is no agent "nope" not_found')`)
}

func TestEmbedIsMovedAndRemoved(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed(`thread="t"`, h.signIn("ada"))
	tell(chat, "do again ; hold")
	tab.WaitFor("window.held")
	tab.Eval(`window.first = held; document.body.append(chat)`)
	h.wantRuns(tab.Page, "again", 2)
	tab.Eval(`finish(first.signal.aborted)`)
	h.wantRuns(tab.Page, "hold", 1)

	tab.Eval(`chat.remove()`)
	tab.WaitFor(`held.signal.aborted && !chat.shadowRoot.querySelector("iframe")`)
	calls := h.server.Client(h.token("ada")).WaitStatus("t", "done").Calls
	if string(calls[0].Output) != "true" || calls[1].Error == "" {
		t.Errorf("the calls are %+v", calls)
	}

	// A server that is down when the element comes back is an error to see, and to get over.
	h.server.Kill()
	tab.Eval(`document.body.append(chat)`)
	tab.WaitFor(`events.some((e) => e.startsWith("error cannot load") && e.endsWith(" load_failed"))`)
	h.server.Restart()
	tab.WaitControl("Try again")
	tab.Eval(`chat.append(Object.assign(document.createElement("span"), { slot: "retry", textContent: "Noch einmal" }))`)
	tab.ClickSelector("[slot=retry]")
	chat.WaitText("Got true")
}

func TestEmbedKeepsThePagesAddressFromItsFrame(t *testing.T) {
	h := newHostSite(t, "host.test", nil)
	tab := h.browser.Open(h.serve("/secret", `<meta name="referrer" content="unsafe-url"><errand-chat agent="main"></errand-chat>`, ""))
	tab.WaitFor(`events.some((e) => e.startsWith("thread"))`)
	if referrer := tab.Frame("errand-chat").String("document.referrer"); referrer != h.origin+"/" {
		t.Errorf("the frame was asked for from %s", referrer)
	}
}

func TestEmbedScriptIsSmall(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t, servertest.Options{})
	// A site whose visitors may be anonymous gets a script of its own.
	var sizes []int
	for _, origin := range []string{server.URL, "https://other.test"} {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/embed.js", nil)
		req.Header = http.Header{"Accept-Encoding": {"gzip"}, "Origin": {origin}}
		res, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(res.Body)
		res.Body.Close()
		if res.Header.Get("Content-Encoding") != "gzip" || len(body) > 5000 {
			t.Errorf("embed.js is %d bytes, with the encoding %q; the budget is 5,000 gzipped", len(body), res.Header.Get("Content-Encoding"))
		}
		sizes = append(sizes, len(body))
	}
	if sizes[0] == sizes[1] {
		t.Error("both sites got the same script")
	}
}

func TestEmbedOnTheServersOwnOriginUnderAPrefix(t *testing.T) {
	t.Parallel()
	h := &hostSite{pages: http.NewServeMux()}
	h.origin = browsertest.Site(t, "app.test", h.pages)
	h.chat = h.origin + "/ai"
	h.stage = newStage(t, "", map[string]string{"tools/m.js": "export default { orphan: () => 2 }"}, "--anonymous", "--public-url", h.chat)
	server, _ := url.Parse(h.server.URL)
	proxy, late := http.StripPrefix("/ai", httputil.NewSingleHostReverseProxy(server)), make(chan struct{})
	h.pages.Handle("/ai/", proxy)
	h.pages.HandleFunc("/ai/static/js"+static.Stamp()+"/page/embedded.js", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-late:
			proxy.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
	tab := h.browser.Open(h.serve("/app", "", ""))
	tab.Eval(`document.body.append(Object.assign(document.createElement("errand-chat"), { agent: "main", clientTools: { echo: (x) => x } })); null`)
	chat := tab.Frame("errand-chat")
	// Until its script is in, the page offers no composer that would drop a message.
	chat.WaitFor(`document.querySelector("#send")?.checkVisibility() === false`)
	close(late)
	tell(chat, "do echo & orphan")
	chat.WaitText("Got {} 2")
}
