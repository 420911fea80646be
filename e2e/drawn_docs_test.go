package e2e

import (
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/doctest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// cardsDocExamples returns the code blocks of docs/cards.md: the config, the module, then single tools.
func cardsDocExamples(t *testing.T) (blocks []string) {
	t.Helper()
	for _, block := range doctest.Blocks(doctest.Read(t, "docs/cards.md")) {
		blocks = append(blocks, block.Code)
	}
	return blocks
}

func TestCardsDocOpensWithAWholeExample(t *testing.T) {
	blocks := cardsDocExamples(t)
	server := servertest.Start(t, servertest.Options{Config: blocks[0], Files: map[string]string{"tools/prices.js": blocks[1]}})
	browser := browsertest.New(t)
	tab := browser.Open(server.URL + "/chat/shop/one")
	awaitThread(tab.Page, "one")
	tell(tab.Page, "setPrice product=lamp price=45")
	tab.WaitText("€40 → €45")
	tab.Click("Approve")
	tab.WaitControl("Announce it")
	tab.WaitSelector("#thread[data-status=done]")
	tab.Click("Undo")
	tab.WaitText("Undone")
	tell(tab.Page, "setPrice product=lamp price=50")
	tab.WaitText("€40 → €50")
	browser.CheckConsole()
}

func TestCardsDocExamplesWorkInAModuleAndAHost(t *testing.T) {
	blocks := cardsDocExamples(t)
	const editor = `const editor = (window.editor = document.createElement("textarea"));`
	module := strings.Replace(blocks[1], "export default {", editor+"return {"+strings.Join(blocks[2:], ""), 1)
	inModuleAndHost(t, "(() => {"+module+"})()", func(t *testing.T, s *studio) {
		tell(s.chat, `do setPrice {"product":"lamp","price":45}`)
		s.drawing(".card").WaitText("€40 → €45")
		s.chat.Click("Approve")
		s.chat.WaitText("Got null")
		s.drawing(".card").Click("Announce it")
		s.chat.WaitText("Heard Announce the new lamp price")

		tell(s.chat, "do pickColour")
		s.drawing("[data-tool=pickColour]").Click("plum")
		s.chat.WaitText(`Got {"colour":"plum"}`)

		tell(s.chat, `do writeNote {"text":"Buy milk"}`)
		s.app.WaitFor(`editor.value === "Buy milk"`)
		s.chat.Click("Decline")
		s.app.WaitFor(`editor.value === ""`)
		s.waitUntilIdle()

		tell(s.chat, `do deleteRows {"ids":[1]} ; deleteRows {"ids":[2,3]}`)
		s.chat.Click("Approve")
		s.chat.WaitText(`Got {"deleted":1} {"deleted":2}`)
		s.browser.CheckConsole()
	})
}
