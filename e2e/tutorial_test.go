package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/modeltest"
)

func TestTutorial(t *testing.T) {
	t.Parallel()
	model := modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		switch {
		case !r.Offers("findOrders"):
			return modeltest.Reply{Text: "OK"}
		case len(r.Results) == 0:
			return modeltest.Reply{Calls: []modeltest.Call{{Tool: "findOrders", Input: `{"status":"open"}`}, {Tool: "refundOrder", Input: `{"id":1042}`}}}
		}
		return modeltest.Reply{Text: "The refund gave " + r.Results[1].Output}
	})
	r := newTutorialReader(t, model.URL)
	r.signIn("Ada, manager")
	r.tab.WaitText("Dodo Airways")

	r.follow("1. Embed the chat")
	r.tab.Click("Chat")
	r.send("hello")
	r.chat.WaitText(r.quoted("not an LLM"))
	r.waitUntilDone()
	r.tab.Click("1041")
	r.tab.WaitText("Order 1041")
	r.chat.WaitText("not an LLM")
	r.tab.Click("Orders")
	r.tab.WaitText("Dodo Airways")

	r.follow("2. Let it use your pages")
	r.send("Click 1042, set address to 5 Mill Lane and click Save")
	if approvals := approveUntilDone(r.tab); approvals != 2 {
		t.Errorf("the reader was asked %d times, and the step says twice", approvals)
	}
	r.tab.WaitText(r.quoted("The address is saved."))

	r.follow("3. Give it a tool of your own")
	r.tab.Click("Orders")
	r.tab.WaitText("Dodo Airways")
	r.send("Find orders that are open")
	r.waitUntilDone()
	r.chat.WaitText(r.quoted("Find the open orders"))
	r.chat.ClickSelector("[data-tool=findOrders] summary")
	r.chat.WaitFor(`document.querySelectorAll("[data-tool=findOrders] tbody tr").length === 2`)

	r.follow("4. Draw a card, and offer Undo")
	r.send("Ship order 1041")
	card := r.chat.Frame("[data-tool=shipOrder]")
	card.WaitText(r.quoted("Moonbeam Bakery, 1 High Street"))
	card.WaitFor(`getComputedStyle(document.querySelector(".order")).borderLeftWidth === "4px"`)
	r.chat.Click("Approve")
	r.waitForStatus("1041", "shipped")
	r.waitUntilDone()
	r.chat.ClickSelector("[data-tool=shipOrder] .undo button")
	r.waitForStatus("1041", "open")
	r.chat.WaitText("Undone")
	r.browser.CheckConsole()

	r.follow("5. Sign your users in")
	r.wantEmptyChat()
	r.send("Find orders that are shipped")
	r.chat.WaitText("Dodo Airways")
	r.waitUntilDone()
	r.switchUser("Ben, clerk")
	r.wantEmptyChat()

	r.follow("6. Add a tool in your backend")
	r.send("Refund order 1043")
	r.chat.Click("Approve")
	r.chat.WaitText(r.quoted("Only a manager may refund."))
	r.waitUntilDone()
	r.switchUser("Ada, manager")
	r.send("Refund order 1043")
	r.chat.Click("Approve")
	r.chat.WaitText(`"by": "Ada"`)
	r.waitUntilDone()
	r.tab.Reload()
	r.waitForStatus("1043", "refunded")
	if status := r.tab.Int(`fetch("/tools/refund", {method: "POST"}).then(({ status }) => status)`); status != http.StatusUnauthorized {
		t.Errorf("without Errand's token, the refund answered %d", status)
	}

	r.startProxy()
	r.follow("7. Deploy")
	wantParts(t, r.errand.Log(), r.quoted("the server would start"), r.quoted("it answers"))
	r.tab.Click("Chat")
	r.send("Which orders are still to be sent?")
	r.chat.WaitSelector("[data-tool=findOrders][data-state=done]") // It moves the approval below it until then.
	r.chat.Click("Approve")
	r.chat.WaitText("The refund gave")
	wantParts(t, model.Last().Results[0].Output, "Moonbeam Bakery", "!Dodo Airways")
	wantParts(t, model.Last().Results[1].Output, `"by":"Ada"`)
	if status, _ := r.errand.Client("").Do("POST", "/api/session", nil); status != http.StatusUnauthorized {
		t.Errorf("a visitor without a token got %d", status)
	}

	if rest := r.steps[0]; !strings.HasPrefix(rest, "Next\n") {
		t.Errorf("add this step to the test: %.40s", rest)
	}
}
