package e2e

import (
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

// watchPosts lists the last word of each call command's path in window.posts. One whose word is in
// window.slow waits for window.pass(): before it is sent, or for "answer:WORD" once it has been answered.
func watchPosts(chat *browsertest.Page, slow string) {
	chat.Eval(`window.posts = []; window.slow = ` + browsertest.Quote(slow) + `; { const real = fetch;
	  const waitIf = (what) => slow === what && new Promise((resolve) => (window.pass = () => { slow = ""; resolve() }));
	  window.fetch = async (url, init) => {
	    if (!String(url).includes("/calls/") || init?.method !== "POST") return real(url, init);
	    const word = String(url).split("/").at(-1);
	    posts.push(word);
	    await waitIf(word);
	    const response = await real(url, init);
	    await waitIf("answer:" + word);
	    return response;
	  } }`)
}

func TestEachResultCarriesTheNextClaim(t *testing.T) {
	t.Parallel()
	s := newStage(t, "", nil)
	tab := s.open("t")
	other := s.open("t")
	tab.Show()
	watchPosts(tab.Page, "")
	tell(tab.Page, `do echo {"n":1}`+strings.Repeat(` & echo {"n":2}`, 19))
	tab.WaitText(`Got {"n":1} {"n":2}`)
	s.wantRuns(tab.Page, "echo", 20)
	if got, want := tab.String(`posts.join(" ")`), "claim"+strings.Repeat(" result", 20); got != want {
		t.Errorf("20 calls took the commands %q, want %q", got, want)
	}
	if other.Bool("!!window.ranHere") {
		t.Error("the other tab ran a call")
	}
	tab.WaitFor(`!Object.keys(localStorage).some((key) => key.includes(":owed:"))`)
}

func TestAClaimThatCameWithAResultIsGivenBackByAReload(t *testing.T) {
	t.Parallel()
	s := newStage(t, "", nil)
	tab := s.open("t")
	watchPosts(tab.Page, "answer:result")
	tell(tab.Page, `do echo {"n":1} & gated {"note":"x"} & echo {"n":2}`)
	tab.WaitFor("window.pass")
	tab.Eval("pass()")
	tab.Click("Decline")
	tab.WaitText(`Got {"n":1} {"error":"declined by user"} {"n":2}`)

	tab.Eval(`slow = "answer:result"; pass = undefined`)
	tell(tab.Page, `do echo {"n":3} & echo {"n":4}`)
	tab.WaitFor("window.pass")
	tab.WaitSelector("[data-state=claimed]")
	s.wantRuns(tab.Page, "echo", 3)
	tab.Reload()
	tab.WaitText(`Got {"n":3} {"n":4}`)
	s.wantRuns(tab.Page, "echo", 4)
}

func TestOnlyARepeatableCallRunsBeforeItsClaimIsGranted(t *testing.T) {
	t.Parallel()
	s := newStage(t, "", nil)
	tab := s.open("t")
	watchPosts(tab.Page, "claim")
	tell(tab.Page, `do look {"n":1}`)
	tab.WaitText(`Got {"n":1}`)
	tab.Eval(`pass(); slow = "claim"; pass = undefined`)

	tell(tab.Page, `do again`)
	tab.WaitFor("window.pass")
	s.wantRuns(tab.Page, "again", 0)
	tab.Eval("pass()")
	s.wantRuns(tab.Page, "again", 1)
	tab.Eval("finish(2)")
	tab.WaitText("Got 2")
	s.wantRuns(tab.Page, "look", 1)

	// A claim that is refused stops the handler.
	tab.Eval(`slow = "claim"; pass = undefined`)
	tell(tab.Page, `do look {"hold":true}`)
	s.wantRuns(tab.Page, "look", 2)
	tab.Click("Stop")
	tab.WaitSelector("#thread[data-status=cancelled]")
	tab.Eval("pass()")
	tab.WaitFor("held.signal.aborted")
	tab.WaitFor(`!Object.keys(localStorage).some((key) => key.includes(":owed:"))`)
}

func TestAClaimThatComesAfterItsResultWasRefusedIsGivenBack(t *testing.T) {
	t.Parallel()
	s := newStage(t, "limits: {result_bytes: 2000}", nil)
	tab := s.open("t")
	watchPosts(tab.Page, "claim")
	tell(tab.Page, `do look {"hold":true}`)
	tab.WaitFor("window.finish && window.pass")
	tab.Eval(`finish("x".repeat(3000))`)
	tab.WaitFor(`posts.length === 3 && !Object.keys(localStorage).some((key) => key.includes(":owed:"))`)
	tab.Eval("pass()")
	s.wantRuns(tab.Page, "look", 2)
	tab.Eval("finish(2)")
	tab.WaitText("Got 2")
}

// A page goes on for a moment after its pagehide, and its requests may arrive in any order.
func TestAPageThatIsLeftEndsUpWithNoClaim(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed(`thread="t"`, h.signIn("ada"))
	watchPosts(chat, "claim")
	tell(chat, "do echo")
	chat.WaitFor("window.pass")
	chat.Eval(`window.passFirst = pass; slow = "answer:release"; pass = undefined; dispatchEvent(new Event("pagehide"))`)
	chat.WaitFor("window.pass")
	chat.Eval(`pass = undefined; passFirst(); slow = "answer:claim"`)
	chat.WaitFor("window.pass")
	chat.Eval("pass()")
	chat.WaitSelector(".card[data-mark=queued]")
	if call := h.server.Client(h.token("ada")).WaitStatus("t", "suspended").Calls[0]; call.State != "ready" {
		t.Fatalf("the call is %s", call.State)
	}

	chat.Eval(`dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))`)
	chat.WaitText("Got {}")
	h.wantRuns(tab.Page, "echo", 1)
}
