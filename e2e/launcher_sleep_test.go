package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

const (
	hasNoFrame     = `!chat.shadowRoot.querySelector("iframe")`
	launcherButton = `chat.shadowRoot.querySelector("#launcher")`
	readyCount     = `events.filter((e) => e === "ready").length`
)

// asleep opens a page whose launcher is ready without a frame.
func (h *hostSite) asleep(attributes, script string) *browsertest.Tab {
	h.t.Helper()
	tab := h.browser.Open(h.serve("/app", `<errand-chat agent="main" launcher `+attributes+`></errand-chat>`, script))
	tab.WaitFor(`events.includes("ready") && ` + hasNoFrame)
	return tab
}

func TestClosedLauncherMakesFewRequests(t *testing.T) {
	t.Parallel()
	s := newStockSite(t, "", 0)
	tab := browsertest.New(t).Open("about:blank")
	visit := func(path string, want ...string) {
		t.Helper()
		s.take()
		tab.Go(s.host + path)
		tab.WaitFor("window.ready")
		tab.Eval(`Object.assign(document.querySelector("errand-chat"), { pilot: true, clientTools: { a() {} }, getContext: () => 1 }); null`)
		linger(tab.Page)
		if got := s.take(); !slices.Equal(got, want) {
			t.Errorf("%s made the requests %q, want %q", path, got, want)
		}
	}
	visit("/launcher", "GET /embed.js")
	visit("/signed-in", "GET /embed.js", "POST /ui/idle")
	visit("/launcher", "GET /embed.js")

	// Loading ahead of a click makes no session.
	tab.Press("Tab")
	chat := tab.Frame("errand-chat")
	chat.WaitSelector("#composer:not([hidden])")
	linger(tab.Page)
	if s.hasSeen("/ui/start") || tab.Int("localStorage.length + sessionStorage.length") > 0 {
		t.Errorf("a visitor who never opened the chat has a session or stored state, after %q", s.take())
	}

	tab.Press("Enter")
	tell(chat, "Hello")
	chat.WaitSelector("#thread[data-status=done]")
	tab.Click("Chat")
	visit("/launcher", "GET /embed.js", "POST /ui/idle")
}

func TestSleepingLauncherIsReadyOnceForEachUser(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab := h.asleep("", "")
	tab.Eval(h.signIn("ada"))
	tab.WaitFor(readyCount + ` === 2 && ` + hasNoFrame)
	tab.Eval(h.signIn("bob"))
	tab.WaitFor(readyCount + ` === 3 && ` + hasNoFrame)
	tab.Eval(`chat.send("do echo")`)
	tab.WaitControl("Chat, 1 unread")
	if got := tab.Int(readyCount); got != 3 {
		t.Errorf("errand-ready fired %d times for 3 users", got)
	}
	h.browser.CheckConsole()
}

func TestSleepingLauncherRunsWhatABackendBegan(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	backend := h.server.Client(h.token("ada"))
	tab := h.asleep(`thread="t" auth="token"`, h.signIn("ada"))
	backend.Send("t", "main", "do echo")
	backend.WaitStatus("t", "suspended")
	tab.Reload()
	tab.WaitControl("Chat, 1 unread")
	h.wantRuns(tab.Page, "echo", 1)
	tab.Close()

	// A tab also asks when it comes back into view.
	tab = h.browser.Open(h.origin + "/app")
	tab.WaitFor(`events.includes("ready") && ` + hasNoFrame)
	tab.Hide()
	backend.Send("t", "main", "do gated")
	backend.WaitStatus("t", "suspended")
	tab.Show()
	tab.WaitFor(launcherButton + `.ariaExpanded === "true"`)
	h.browser.CheckConsole()
}

func TestSleepingLauncherFollowsAnotherTab(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	first := h.asleep("", h.signIn("ada"))
	second := h.browser.Open(h.origin + "/app")
	second.WaitFor(`events.includes("ready") && ` + hasNoFrame)
	first.Eval(`chat.send("do hold")`)
	first.WaitFor("window.held")
	second.WaitFor(`events.some((e) => e.endsWith("suspended"))`)
	thread := strings.Fields(second.String(`events.find((e) => e.startsWith("status"))`))[1]

	// The run ends while no tab has the chat, and a new tab has its answer to count.
	second.Close()
	first.Go(h.serve("/plain", "", ""))
	h.server.Client(h.token("ada")).WaitStatus(thread, "done")
	h.browser.Open(h.origin + "/app").WaitControl("Chat, 1 unread")
}

func TestSleepingLauncherAsksAgainAfterBack(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	backend := h.server.Client(h.token("ada"))
	tab := h.asleep(`thread="t"`, h.signIn("ada"))
	tab.Go(h.serve("/plain", "", ""))
	backend.Send("t", "main", "do echo")
	backend.WaitStatus("t", "suspended")
	tab.Eval("setTimeout(() => history.back())")
	backend.WaitStatus("t", "done")
	tab.WaitControl("Chat, 1 unread")
}

func TestSleepingLauncherSignsOut(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab := h.asleep("", "")
	tab.Click("Chat")
	tell(tab.Frame("errand-chat"), "a secret")
	tab.WaitFor(`events.some((e) => e.endsWith("done"))`)
	tab.Click("Chat")
	tab.Reload()
	tab.WaitFor(`events.includes("ready") && ` + hasNoFrame)
	old := h.server.Client(tab.String(`Object.entries(localStorage).find(([key]) => key.endsWith(":token"))[1]`))
	tab.Eval("chat.signOut()")
	if status, _ := old.Do(http.MethodGet, "/api/me", nil); status != http.StatusUnauthorized {
		t.Errorf("the old token is answered with %d", status)
	}
}

func TestSleepingLauncherWakesInDoubt(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	const element = `<errand-chat agent="main" launcher></errand-chat>`
	for i, c := range []struct{ html, script, want string }{
		{element, `chat.getToken = () => { throw "no" }`, "get_token_failed"},
		{element, `chat.getToken = () => "forged"`, "unauthorized"},
		{element, h.signIn("ada") + `chat.agent = "nope"`, "not_found"},
		{element, `chat.eager = true`, "thread main"},
		{element, h.signIn("ada") + `document.head.append(Object.assign(document.createElement("meta"),
			{ httpEquiv: "Content-Security-Policy", content: "form-action 'none'" }))`, "thread main"},
	} {
		tab := h.browser.Open(h.serve(fmt.Sprint("/case", i), c.html, c.script))
		tab.WaitFor(fmt.Sprintf(`events.some((e) => e.includes(%q))`, c.want))
		tab.Close()
	}
	unlisted := strings.Replace(h.serve("/app", element, ""), "host.test", "stranger.test", 1)
	h.browser.Open(unlisted).WaitFor(`events.some((e) => e.endsWith("load_failed")) && !events.includes("ready")`)
}

func TestSleepingLauncherNeedsNoStorageOrReferrer(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	const deny = `for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get() { throw new Error("denied") } });`
	tab := h.browser.Open(h.serve("/app", `<meta name="referrer" content="no-referrer"><errand-chat agent="main" launcher></errand-chat>`, deny+h.signIn("ada")))
	tab.WaitFor(`events.includes("ready") && ` + hasNoFrame)
	tab.Eval(`chat.send("hello")`)
	tab.WaitControl("Chat, 1 unread")
}

func TestLauncherKeepsWhatIsTypedWhileItLoads(t *testing.T) {
	t.Parallel()
	typed := make(chan struct{})
	h := newProxiedSite(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/ai/chat/") {
			select {
			case <-typed:
			case <-r.Context().Done():
			}
		}
		return false
	})
	tab := h.asleep("", "")
	launcherScreen(tab, "closed")
	tab.Click("Chat")
	tab.Type("Where is ")
	launcherScreen(tab, "loading")
	close(typed)
	chat := tab.Frame("errand-chat")
	chat.WaitFor(`document.activeElement.id === "message" && document.querySelector("#thread[data-thread]")`)
	tab.Type("my order?")
	launcherScreen(tab, "open")
	tab.Press("Enter")
	chat.WaitText("Heard Where is my order?")
	tab.WaitFor(readyCount + " === 1")
	tab.Click("Chat")
	tab.Eval(`chat.send("again")`)
	tab.WaitControl("Chat, 1 unread")
	launcherScreen(tab, "unread")
}

func TestLauncherSendsWhatIsEnteredWhileItLoads(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab := h.asleep("", "")
	tab.Eval(`chat.open(); document.execCommand("insertText", false, "quick\n")`)
	tab.Frame("errand-chat").WaitText("Heard quick")
}

// launcherScreen saves a picture, if the tests were asked for them.
func launcherScreen(tab *browsertest.Tab, name string) {
	if *screenshots != "" {
		tab.Screenshot(*screenshots + "/launcher-" + name + ".png")
	}
}

func TestSleepingLauncherJoinsAModalDialog(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab := h.browser.Open(h.serve("/app", `<dialog><button>OK</button></dialog>`+pilotElement, ""))
	tab.WaitFor(`events.includes("ready") && ` + hasNoFrame)
	tab.Show()
	tab.Eval(`document.querySelector("dialog").showModal()`)
	tab.WaitFor(`chat.parentNode.localName === "dialog"`)
}

func TestSleepingLauncherIsNotReadyAgainWhenItsVisitorGetsASession(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	first := h.asleep("", "")
	first.Hide()
	second := h.browser.Open(h.origin + "/app")
	second.Click("Chat")
	second.WaitFor(`events.some((e) => e.startsWith("thread"))`)
	first.Eval(`addEventListener("message", () => setTimeout(() => (window.answered = true)))`)
	first.Show()
	first.WaitFor("window.answered")
	if got := first.Int(readyCount); got != 1 {
		t.Errorf("errand-ready fired %d times for one visitor", got)
	}
}

func TestSleepingLauncherIsReadyAgainForAUserWhoComesBack(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab := h.asleep(`auth="token"`, h.signIn("ada"))
	tab.Eval(`chat.getToken = () => { window.asked = true }`)
	tab.WaitFor("window.asked")
	tab.Eval(h.signIn("ada"))
	tab.WaitFor(readyCount + ` === 2 && ` + hasNoFrame)
}

func TestEmbedNamesTheCauseOfARefusedToken(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	token := servertest.Token(t, strings.Repeat("wrong", 8), "ada", time.Hour)
	tab := h.browser.Open(h.serve("/app", `<errand-chat agent="main" auth="token"></errand-chat>`,
		fmt.Sprintf("console.error = (line) => (window.logged = line); chat.getToken = () => %q", token)))
	tab.WaitFor(`window.logged?.includes("the token's signature is wrong")`)
	tab.Frame("errand-chat").WaitText("the token's signature is wrong")
	launcherScreen(tab, "refused")
}

func TestTabThatIsDuplicatedWhileItsLauncherSleepsIsAnotherTab(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab := h.asleep("", h.signIn("ada"))
	tab.Click("Chat")
	tell(tab.Frame("errand-chat"), "hello")
	tab.WaitFor(`events.some((e) => e.endsWith("done"))`)
	tab.Click("Chat")
	tab.Eval(`location.assign("/app?second")`)
	tab.WaitFor(`location.search === "?second" && events.includes("ready") && ` + hasNoFrame)

	copied := h.browser.Open(h.serve("/plain", "", ""))
	copied.Eval("Object.assign(sessionStorage, " + tab.String("JSON.stringify(sessionStorage)") + ")")
	copied.Eval(`location.assign("/app?third")`)
	copied.WaitFor(`location.search === "?third" && events.includes("ready")`)
	tab.WaitFor("performance.now() > 2000")
	copied.Eval(`chat.paused = true; chat.send("do look")`)

	tab.WaitFor(`events.some((e) => e.endsWith("suspended"))`)
	linger(tab.Page)
	if tab.Bool("!!window.ranHere") {
		t.Fatal("the first tab ran a call of its duplicate")
	}
	copied.Eval("chat.paused = false")
	copied.WaitFor("window.ranHere")
}
