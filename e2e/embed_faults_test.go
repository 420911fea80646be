package e2e

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

// newProxiedSite is a host that serves the chat under /ai. intercept sees each of its requests, and reports whether it has answered.
func newProxiedSite(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) *hostSite {
	t.Helper()
	h := &hostSite{pages: http.NewServeMux()}
	h.origin = browsertest.Site(t, "app.test", h.pages)
	h.chat = h.origin + "/ai"
	h.stage = newStage(t, "", map[string]string{}, "--anonymous", "--public-url", h.chat)
	server, _ := url.Parse(h.server.URL)
	proxy := http.StripPrefix("/ai", httputil.NewSingleHostReverseProxy(server))
	h.pages.HandleFunc("/ai/", func(w http.ResponseWriter, r *http.Request) {
		if !intercept(w, r) {
			proxy.ServeHTTP(w, r)
		}
	})
	return h
}

func TestEmbedOnASlowLineLosesNoMessage(t *testing.T) {
	t.Parallel()
	var failed atomic.Bool
	h := newProxiedSite(t, func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/features/host-page.js") {
			return false
		}
		if !failed.Swap(true) {
			w.WriteHeader(http.StatusBadGateway)
			return true
		}
		time.Sleep(3 * time.Second) // longer than the element waits for a greeting
		return false
	})
	tab := h.browser.Open(h.serve("/app", `<errand-chat agent="main"></errand-chat>`, ""))
	tab.Eval(`chat.send("early")`)
	tab.Frame("errand-chat").WaitText("Heard early")
	if got := tab.String(`events.filter((e) => e.startsWith("error")).join()`); got != "" {
		t.Errorf("the host was told: %s", got)
	}
}

func TestBareFrameLinkWaitsForItsScript(t *testing.T) {
	t.Parallel()
	var restored atomic.Bool
	h := newProxiedSite(t, func(w http.ResponseWriter, r *http.Request) bool {
		if restored.Load() || !strings.HasSuffix(r.URL.Path, "/features/links.js") {
			return false
		}
		w.WriteHeader(http.StatusBadGateway)
		return true
	})
	tab := h.browser.Open(h.serve("/app", `<iframe src="/ai/chat/main" width="600" height="600"></iframe>`, ""))
	chat := tab.Frame("iframe")
	tell(chat, "[Help](/help)")
	chat.WaitFor(`document.querySelector("#thread").dataset.status === "done"`)
	chat.ClickSelector(".assistant a")
	restored.Store(true)
	chat.WaitSelector(`.assistant a[data-relative="/help"]`)
	chat.ClickSelector(".assistant a")
	tab.WaitFor(`location.pathname === "/help"`)
}

func TestEmbedSignOutOutlastsItsElement(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]string{
		"moved":   `document.body.append(chat)`,
		"removed": `chat.remove(); setTimeout(() => document.body.append(chat), 100)`,
		"left":    `location.reload()`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHostSite(t, "host.test", nil)
			tab, chat := h.embed("", "")
			tell(chat, "a secret")
			chat.WaitText("Heard a secret")
			chat.Fill("Message", "a secret draft")
			tab.WaitFor(`JSON.stringify(localStorage).includes("secret")`)
			const token = `Object.entries(localStorage).find(([key]) => key.endsWith(":token"))?.[1]`
			old := tab.String(token)

			tab.Eval(`chat.signOut().catch(() => {}); ` + leave + `; null`)
			tab.WaitFor(`![undefined, ` + browsertest.Quote(old) + `].includes(` + token + `) && !/secret|signOut/.test(JSON.stringify(localStorage))`)
			chat = tab.Frame("errand-chat")
			chat.WaitFor(`document.querySelector("#thread[data-thread]") && !(` + allText + `).includes("secret")`)
			chat.WaitFor(`fetch("/api/me", { headers: { Authorization: "Bearer " + ` + browsertest.Quote(old) + ` } }).then(({ status }) => status === 401)`)
		})
	}
}

func TestEmbedKeepsFilesInTheHostIfTheFrameIsDenied(t *testing.T) {
	t.Parallel()
	h := newProxiedSite(t, func(http.ResponseWriter, *http.Request) bool { return false })
	tab, chat := h.embed(`auth="token"`, h.signIn("ada"))
	tab.BeforeLoad(`if (parent !== window) indexedDB.open = indexedDB.deleteDatabase = () => { throw new DOMException("denied", "SecurityError"); };`)
	tab.Reload()
	chat.WaitSelector("#thread[data-thread]")
	attachNotes(t, chat, "one.txt")
	tab.WaitFor(storedFiles + `.then((count) => count === 1)`)
	tab.Reload()
	waitDraft(chat, "", "one.txt")
	chat.Click("Send")
	chat.WaitSelector(".user .file")

	attachNotes(t, chat, "two.txt")
	tab.Eval(`chat.signOut()`)
	tab.WaitFor(`indexedDB.databases().then((all) => all.length === 0)`)
}

func TestContextWaitsForABusyHostButNotForASlowHook(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	// The host's thread is taken for longer than getContext may take, just as the result is to be kept.
	tab, chat := h.embed("", `chat.getContext = () => ({ drawn: window.drawn });
	  const { setItem } = Storage.prototype;
	  Storage.prototype.setItem = function (key, value) {
	    if (key.includes(":owed:")) {
	      for (const until = Date.now() + 4000; Date.now() < until; );
	      window.drawn = "at last";
	    }
	    setItem.call(this, key, value);
	  };
	  window.js = () => "ran"`)
	tell(chat, "do js")
	chat.WaitText(`Got "ran"`)
	if body := string(h.model.Last().Body); !strings.Contains(body, "at last") {
		t.Errorf("the model's request lacks the context: %s", body)
	}

	tab.Eval(`window.js = () => { chat.getContext = () => new Promise(() => {}); return "again" }; null`)
	tell(chat, "do js")
	chat.WaitText(`Got "again"`)
	tab.WaitFor(`events.some((e) => e.includes("taking too long"))`)
}

func TestEmbedErrorsHaveCodes(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", map[string]string{"tools/broken.js": "export default 1"})
	tab, _ := h.embed("", `
		chat.clientTools = { lame: { description: "Has no run" }, odd: { inputSchema: { type: "string" }, run() {} } };
		chat.getContext = () => { throw new Error("no scene"); };`)
	tab.Eval(`chat.send("hello")`)
	for text, code := range map[string]string{
		"broken.js": "module_failed", "lame": "bad_declaration", "odd": "bad_declaration", "no scene": "context_failed",
	} {
		tab.WaitFor(`events.some((e) => e.includes("` + text + `") && e.endsWith(" ` + code + `"))`)
	}
	if code := tab.String(`chat.send("").catch((error) => error.code)`); code != "invalid" {
		t.Errorf("an empty message gave the code %q", code)
	}
	if code := tab.String(`Promise.all([chat.send("bye"), chat.remove()]).catch((error) => error.code)`); code != "disconnected" {
		t.Errorf("a removed chat gave the code %q", code)
	}
}

func TestEditingTheFirstMessageRetitlesTheThread(t *testing.T) {
	t.Parallel()
	p := startPage(t, nil)
	p.ask("zebra", "done")
	p.WaitFor(`document.title.startsWith("zebra")`)
	p.Click("Edit")
	p.ask("giraffe", "done")
	p.WaitFor(`document.title.startsWith("giraffe")`)
}
