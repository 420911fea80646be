package e2e

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
)

// The main paths, in Firefox and WebKit. Each test starts both browsers, which is most of its time.

const reloadedInMidHandler = `{"error":"outcome unknown: the page was closed or reloaded while the tool was running"}`

func TestOtherBrowsersHostedPage(t *testing.T) {
	t.Parallel()
	browsertest.InOtherBrowsers(t, func(t *testing.T) {
		s := newStage(t, "", nil)
		tab := s.open("t")
		tell(tab.Page, `do echo {"pace":"slowly"}`)
		tab.WaitText("Still writing")
		s.finishWriting <- struct{}{}
		tab.WaitText(`Got {"pace":"slowly"}`)
		s.wantRuns(tab.Page, "echo", 1)

		approveAndReloadInMidHandler(s, tab, tab.Page)
		s.browser.CheckConsole()
	})
}

func TestOtherBrowsersEmbedWithoutCookies(t *testing.T) {
	t.Parallel()
	browsertest.InOtherBrowsers(t, func(t *testing.T) {
		h := newHostSite(t, "host.test", nil)
		tab, chat := h.embed("", "")
		if chat.Bool(`(document.cookie = "probe=1", document.cookie)`) {
			t.Fatal("the test needs a frame that is denied cookies")
		}
		tell(chat, "Hello")
		chat.WaitSelector("#thread[data-status=done]")
		tab.Reload()
		chat.WaitText("Heard Hello")

		approveAndReloadInMidHandler(h.stage, tab, chat)
		h.browser.CheckConsole()
	})
}

// approveAndReloadInMidHandler reloads while a call asks, and again while the next one runs. The handlers are in tab.
func approveAndReloadInMidHandler(s *stage, tab *browsertest.Tab, chat *browsertest.Page) {
	s.t.Helper()
	tell(chat, `do gated {"note":"yes"} ; hold`)
	chat.WaitControl("Approve")
	tab.Reload()
	chat.WaitControl("Approve")
	s.wantRuns(tab.Page, "gated", 0)
	otherBrowserScreen(s.t, tab, "approval")
	chat.Click("Approve")
	tab.WaitFor("window.held")
	tab.Reload()
	chat.WaitText(`Got {"note":"yes"} ` + reloadedInMidHandler)
	s.wantRuns(tab.Page, "gated", 1)
	s.wantRuns(tab.Page, "hold", 1)
	otherBrowserScreen(s.t, tab, "reloaded")
}

func TestOtherBrowsersLauncher(t *testing.T) {
	t.Parallel()
	browsertest.InOtherBrowsers(t, func(t *testing.T) {
		h := newHostSite(t, "host.test", nil)
		tab := h.asleep("", "")
		chat := tab.Frame("errand-chat")
		tab.Click("Chat")
		tell(chat, "do echo")
		chat.WaitSelector("#thread[data-status=done]")
		tab.Click("Chat")
		tab.ClickSelector("h1") // A pointer that rests on the launcher would wake it.

		// Now that the visitor has a token, the launcher sleeps only if the server says that it may.
		tab.Reload()
		tab.WaitFor(`events.includes("ready") && ` + hasNoFrame)
		tab.Click("Chat")
		chat.WaitText("Got {}")
		otherBrowserScreen(t, tab, "open")

		// A live run wakes it.
		tell(chat, "do again")
		tab.WaitFor("window.held")
		tab.Click("Chat")
		tab.Reload()
		h.wantRuns(tab.Page, "again", 2)
		tab.Eval("finish(2)")
		tab.WaitControl("Chat, 1 unread")
		otherBrowserScreen(t, tab, "unread")
		h.browser.CheckConsole()
	})
}

func TestOtherBrowsersHostCard(t *testing.T) {
	t.Parallel()
	browsertest.InOtherBrowsers(t, func(t *testing.T) {
		s := newStudio(t, true, invoiceTools).inNewTab()
		s.replies <- modeltest.Calling("invoice", `{"number":"A-17"}`)
		tell(s.chat, "Show my invoice")
		s.chat.WaitSelector("#thread[data-status=done]")
		card := s.drawing(".card")
		card.WaitText("secret-margin, scanned")
		card.WaitFor(borderColour + ` === "rgb(0, 128, 128)" && innerHeight === Math.ceil(document.documentElement.getBoundingClientRect().height)`)
		otherBrowserScreen(t, s.tab, "frame")
		card.Click("Remind")
		s.chat.WaitText("Heard Remind about A-17")
		s.wantLog("ran")

		// Where the host may be in no frame, WebKit draws in a sheet of the host's page.
		s.tab.Go(s.url + "?frames=" + url.QueryEscape("; frame-ancestors 'none'"))
		if strings.HasSuffix(t.Name(), "WebKit") {
			s.chat.ClickSelector(".drawn button")
			card = s.app
		}
		card.WaitText("secret-margin, scanned")
		otherBrowserScreen(t, s.tab, "unframed")
		s.wantLog("")
	})
}

func TestOtherBrowsersPilot(t *testing.T) {
	t.Parallel()
	browsertest.InOtherBrowsers(t, func(t *testing.T) {
		p := newPilotSite(t, pilotForm, "")
		outline := p.read("{}").Outline
		wantParts(t, outline, `textbox "Name" = "Ada"`, `button "Save"`)
		wantParts(t, p.act(
			action("fill", refIn(t, outline, "Name"), "Grace"), action("type", "Notes", "Hi"), action("select", "Plan", "Team"),
			action("check", "Newsletter", true), action("click", "Bill"), action("fill", "Start", "2027-03-01"),
		), `"ran":6`, "!error")
		p.wantJS(pilotFormData, "name=Grace&notes=Hi&plan=Team&news=on&pay=bill&start=2027-03-01")

		// The run follows the form to the next page, where a further step needs no way back.
		results := p.begin(acting(action("click", "Save")), acting(action("click", "Carry on")))
		p.chat.WaitControl("Approve")
		otherBrowserScreen(t, p.tab, "asks")
		p.decide("Approve")
		p.tab.WaitText("Order saved")
		p.chat.WaitFor(`document.querySelector(".explained")?.textContent.includes("Carry on")`)
		if p.chat.Bool(`document.querySelector(".moved")`) {
			t.Error("the pilot's own submit was taken for the user's move")
		}
		otherBrowserScreen(t, p.tab, "next")
		p.decide("Approve")
		wantParts(t, results()[0], `"ran":1`, "/next", "Order saved", `button "Carry on"`)
		p.wantHits("POST /do/save")
		p.browser.CheckConsole()
	})
}

// otherBrowserScreen saves a picture, if the tests were asked for them.
func otherBrowserScreen(t *testing.T, tab *browsertest.Tab, name string) {
	if *screenshots != "" {
		test := strings.ReplaceAll(strings.TrimPrefix(t.Name(), "TestOtherBrowsers"), "/", "-")
		tab.Screenshot(filepath.Join(*screenshots, test+"-"+name+".png"))
	}
}
