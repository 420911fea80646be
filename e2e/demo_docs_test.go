package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/doctest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// demoDocRows returns the first cells of the table in docs/demo.md whose first heading is given.
func demoDocRows(t *testing.T, heading string) (cells []string) {
	t.Helper()
	_, table, found := strings.Cut(doctest.Read(t, "docs/demo.md"), "\n| "+heading+" |")
	if !found {
		t.Fatalf("docs/demo.md has no table headed %q", heading)
	}
	table, _, _ = strings.Cut(table, "\n\n")
	for _, row := range strings.Split(table, "\n")[2:] {
		cells = append(cells, strings.Trim(strings.Split(row, "|")[1], " `"))
	}
	return cells
}

func TestDemoDoesEveryRequestInItsDoc(t *testing.T) {
	browser := browsertest.New(t)
	e := openEditor(t, browser, servertest.Start(t, servertest.Options{}).URL)
	outcomes := map[string]func(){
		"Fly to the lighthouse": func() { e.waitUntil(`viewport.camera.controls.target.x < -1.79`) },
		"What have I selected?": func() { e.chat.WaitText("You have Lighthouse selected") },
		"Add a pink tree and move it left": func() {
			e.chat.WaitText("I moved Pink tree")
			e.waitUntil(`scene.get("pink-tree").color === "pink"`)
		},
		"Paint the cottage": func() {
			e.chat.Frame("[data-tool=pickColor]").Click("teal")
			e.waitUntil(`scene.get("cottage").color === "teal"`)
			e.chat.WaitText("Cottage is teal now")
			e.undo("recolorEntity")
			e.waitUntil(`scene.get("cottage").color !== "teal"`)
		},
		"Move the boat": func() {
			e.chat.Click("up")
			e.chat.Click("Answer")
			e.waitUntil(`scene.get("boat").position[1] > 0.5`)
			e.chat.WaitText("I moved Boat")
		},
		"Delete the boat": func() {
			e.chat.Frame("[data-tool=deleteEntity]").WaitFor(thumbnailLoaded)
			e.chat.Click("Approve")
			e.waitUntil(`!scene.get("boat")`)
			e.undo("deleteEntity")
			e.waitUntil(`scene.get("boat").position[1] > 0.5`)
		},
		"Import a model or a picture": func() {
			e.chat.Click("Approve")
			e.ChooseFiles(tempFile(t, "wedge.obj", wedgeOBJ))
			e.chat.WaitText("I imported wedge")
		},
		"Look at the scene": func() { e.chat.WaitText("The page sent me a picture of") },
		"Show me a table":   func() { e.chat.WaitFor(`document.querySelector(".sortable tbody").innerText.includes("Lighthouse")`) },
		"Make it night": func() {
			e.WaitSelector(`#night[aria-pressed=true]`)
			e.chat.WaitText("The theme is now dark")
		},
	}
	for _, request := range demoDocRows(t, "Try") {
		check, known := outcomes[request]
		if !known {
			t.Fatalf("add the outcome of %q to this test", request)
		}
		tellDemo(e.chat, request)
		check()
	}
	browser.CheckConsole()
}

func TestOfflineModelCallsAToolAsItsDocSays(t *testing.T) {
	client := servertest.Start(t, servertest.Options{}).Anonymous()
	properties := map[string]any{"text": map[string]any{"type": "string"}, "size": map[string]any{"type": "integer"}}
	addNote := map[string]any{"name": "addNote", "inputSchema": map[string]any{"type": "object", "properties": properties, "required": []string{"text"}}}
	var inputs []string
	for _, message := range demoDocRows(t, "Message") {
		client.Post("/api/threads/t/messages", map[string]any{"agent": "demo", "text": message, "tools": []any{addNote}})
		calls := client.WaitStatus("t", "suspended").Calls
		inputs = append(inputs, string(calls[len(calls)-1].Input))
	}
	if want := []string{`{"text":"Buy milk"}`, `{"size":3,"text":"Buy milk"}`, `{"text":"Buy milk"}`}; !slices.Equal(inputs, want) {
		t.Errorf("got %s, want %s", inputs, want)
	}
}

// The editor's starters are tried by the test of a first run.
func TestEveryStarterOfTheDemosOwnChatWorksThere(t *testing.T) {
	browser := browsertest.New(t)
	browser.Grant("clipboardReadWrite", "clipboardSanitizedWrite")
	url := servertest.Start(t, servertest.Options{}).URL + "/chat/demo"
	tab := browser.Open(url)
	outcomes := map[string]func(){
		"Switch to the dark theme": func() { tab.WaitText("The theme is now dark") },
		`Copy "Hello from Errand" to the clipboard`: func() {
			tab.Click("Approve")
			tab.WaitText("Copied “Hello from Errand”")
		},
		"Let me pick a file": func() {
			tab.Click("Approve")
			tab.ChooseFiles(tempFile(t, "prices.csv", "Caf\xe9;5 \x80"))
			tab.WaitText("Café;5 €")
		},
		"Show me a table": func() { tab.WaitText("142,984") },
		"Draw a chart":    func() { tab.WaitSelector(`canvas[aria-label="Bar chart: Boat trips"]`) },
		"Give me a form": func() {
			tab.Fill("Your name", "Ada")
			tab.Click("Sunset")
			tab.Click("Submit")
			tab.WaitText("Thank you, Ada")
		},
		"Ask me a question": func() {
			tab.Click("light")
			tab.Click("Answer")
			tab.WaitText("The theme is now light")
		},
	}
	tab.WaitSelector(".starters button")
	var starters []string
	tab.Eval(`[...document.querySelectorAll(".starters button")].map(button => button.textContent)`, &starters)
	for _, starter := range starters {
		check, known := outcomes[starter]
		if !known {
			t.Fatalf("add the outcome of %q to this test", starter)
		}
		tab.Go(url)
		tab.Click(starter)
		check()
	}
	browser.CheckConsole()
}
