package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

func TestEmbedOnAWildcardOrigin(t *testing.T) {
	t.Parallel()
	h := &hostSite{pages: http.NewServeMux()}
	h.origin = browsertest.Site(t, "pr-7.preview.host.test", h.pages)
	pattern := strings.Replace(h.origin, "pr-7", "*", 1)
	h.stage = newStage(t, fmt.Sprintf("embed_origins: [%q]", pattern), map[string]string{}, "--anonymous", "--public-url", "http://chat.test:PORT")
	h.chat = h.server.URLAt("chat.test")
	url := h.serve("/app", `<errand-chat agent="main"></errand-chat>`, "")
	for _, subdomain := range []string{"pr-7.", "a.b."} {
		tab := h.browser.Open(strings.Replace(url, "pr-7.", subdomain, 1))
		tab.Eval(`chat.send("do echo")`)
		tab.Frame("errand-chat").WaitText("Got {}")
	}
	h.browser.Open(strings.Replace(url, "pr-7.", "", 1)).WaitControl("Try again")
}

func TestEmbedIgnoresTheHostsInheritedStyles(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed("launcher eager", "")
	const look = `JSON.stringify([...chat.shadowRoot.querySelectorAll("*")].map((part) => {
	  const { pointerEvents, writingMode, letterSpacing, textTransform, textIndent, userSelect, webkitTextFillColor, whiteSpace } = getComputedStyle(part);
	  return [pointerEvents, writingMode, letterSpacing, textTransform, textIndent, userSelect, webkitTextFillColor, whiteSpace];
	}))`
	before := tab.String(look)
	tab.Eval(`document.body.style.cssText = "pointer-events: none; letter-spacing: 1em; text-transform: uppercase; text-indent: -999px;" +
	  "user-select: none; -webkit-text-fill-color: transparent; white-space: pre"`)
	if after := tab.String(look); after != before {
		t.Errorf("the element's look went from\n%s to\n%s", before, after)
	}
	tab.Click("Chat")
	tell(chat, "do gated")
	chat.Click("Approve")
	h.wantRuns(tab.Page, "gated", 1)

	tab.Eval("chat.launcher = false")
	tell(chat, `do gated {"note":"inline"}`)
	chat.Click("Approve")
	h.wantRuns(tab.Page, "gated", 2)

	tab.Eval(`document.body.style.visibility = "hidden"`)
	tab.WaitFor(`!chat.shadowRoot.querySelector("iframe").checkVisibility({ visibilityProperty: true })`)
}

func TestEmbedLinksLeadIntoTheHost(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	h.serve("/help/credit-notes", "<p>All about credit notes</p>", "")
	tab, chat := h.embed("", `window.links = []; window.routing = true;
	  document.addEventListener("errand-link", (event) => {
	    links.push(event.detail.href + " " + event.detail.url);
	    if (routing) event.preventDefault();
	  })`)
	tell(chat, "[Credit notes](/help/credit-notes) [Next](next?a=1#b) [Whole]("+h.origin+"/whole) [Away](http://stranger.test/)")
	waitAddress := func(name, address string) {
		t.Helper()
		chat.WaitFor(fmt.Sprintf(`[...document.querySelectorAll("article:not(.draft) a")].some((a) => a.text === %q && a.href === %q)`, name, address))
	}
	waitAddress("Credit notes", h.origin+"/help/credit-notes")
	waitAddress("Next", h.origin+"/next?a=1#b")

	tab.Eval(`history.pushState(null, "", "/invoices/7")`)
	for count, name := range []string{"Credit notes", "Next", "Whole"} {
		chat.Click(name)
		tab.WaitFor(fmt.Sprint("links.length > ", count))
	}
	waitAddress("Next", h.origin+"/invoices/next?a=1#b")
	var got []string
	tab.Eval("links", &got)
	want := []string{
		"/help/credit-notes " + h.origin + "/help/credit-notes",
		"next?a=1#b " + h.origin + "/invoices/next?a=1#b",
		h.origin + "/whole " + h.origin + "/whole",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the host heard of %q, want %q", got, want)
	}

	// The last listener stands in for the browser, which gets these clicks untouched.
	const leftToBrowser = `((selector, keys) => {
	  let untouched;
	  addEventListener("click", (event) => { untouched = !event.defaultPrevented; event.preventDefault() }, { once: true });
	  document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, ...keys }));
	  return untouched;
	})`
	if !chat.Bool(leftToBrowser+`("a[href*=stranger]")`) || !chat.Bool(leftToBrowser+`("a[data-relative]", { ctrlKey: true })`) {
		t.Error("a link to another site, or a click for a new tab, was taken for the host's router")
	}

	tab.Eval("routing = false")
	chat.Click("Credit notes")
	tab.WaitText("All about credit notes")
}

func TestEmbedKeepsItsUnreadBadgeFromPageToPage(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, _ := h.embed(`launcher thread="t"`, h.signIn("ada"))
	waitDone := func() { tab.WaitFor(`events.includes("status t done")`) }
	tab.Eval(`chat.send("do echo")`)
	tab.WaitControl("Chat, 1 unread")
	tab.Reload()
	waitDone()
	tab.WaitControl("Chat, 1 unread")

	// This run ends while no page has the chat.
	tab.Eval(`chat.send("do hold")`)
	tab.WaitFor(`window.held && events.includes("status t suspended")`)
	tab.Go(h.serve("/plain", "", ""))
	h.server.Client(h.token("ada")).WaitStatus("t", "done")
	tab.Go(h.origin + "/app")
	tab.WaitControl("Chat, 2 unread")

	tab.Eval(h.signIn("bob"))
	tab.WaitControl("Chat")
}

func TestEmbedDescribesWhatAHandlerThrows(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed("", `window.js = () => { throw { code: "E_LOCKED", by: "ada" } }`)
	tab.Eval(`chat.send("do js")`)
	chat.WaitText("Got ")
	if got := h.model.Last().Results[0].Output; !strings.Contains(got, "E_LOCKED") {
		t.Errorf("the model read %q", got)
	}
}

func TestEmbedOffersOnlyThePagesOwnWebMCPTools(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed("webmcp", `{
	  const inner = document.body.appendChild(document.createElement("iframe")).contentWindow;
	  const owners = {
	    ownWindow: { window }, ownSource: { source: window },
	    innerWindow: { window: inner }, innerSource: { source: inner }, mixed: { window, source: inner }, unknown: { owner: window }, gone: { source: null },
	  };
	  document.modelContext = Object.assign(new EventTarget(), {
	    getTools: async () => Object.entries(owners).map(([name, owner]) => ({ name, description: name, annotations: { readOnlyHint: true }, ...owner })),
	    executeTool: async () => '{"id":7301122334455667789}',
	  });
	}`)
	tab.Eval(`chat.send("do ownSource")`)
	chat.WaitText("Got ")
	for _, name := range []string{"ownWindow", "ownSource", "innerWindow", "innerSource", "mixed", "unknown", "gone"} {
		if got := h.model.Last().Offers(name); got != strings.HasPrefix(name, "own") {
			t.Errorf("%s is offered: %v", name, got)
		}
	}
}

func TestLinksOfABareFrameLeadIntoTheHost(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	h.serve("/help", "<p>All about credit notes</p>", "")
	tab := h.browser.Open(h.serve("/bare", `<iframe src="`+h.chat+`/chat/main" width="400" height="600"></iframe>`, ""))
	chat := tab.Frame("iframe")
	tell(chat, "[Credit notes](/help)")
	chat.WaitSelector(fmt.Sprintf(`article:not(.draft) a[href="%s/help"]`, h.origin))
	chat.Click("Credit notes")
	tab.WaitText("All about credit notes")
}

func TestEmbedTellsItsConfirmHookOfAStop(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed("", `chat.confirmClientAction = (call, { signal }) => new Promise(() => (window.asking = signal))`)
	tell(chat, "do gated")
	tab.WaitFor("window.asking && !asking.aborted")
	chat.Click("Stop")
	tab.WaitFor("asking.aborted")
	h.wantRuns(tab.Page, "gated", 0)
}
