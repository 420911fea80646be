package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestModulesDeclareToolsAndFailAlone(t *testing.T) {
	t.Parallel()
	s := newStage(t, "", map[string]string{
		"tools/broken.js":  "export default {",
		"tools/hanging.js": "await new Promise((resolve) => (window.wake = resolve)); export default { late: { run: () => 1 } }",
		"tools/Good.JS":    "\ufeffimport { two } from './lib/two.js';\r\nexport default { good: { description: 'Two', run: () => two }, echo: () => 'first' };\r\n",
		"tools/lib/two.js": "export const two = 2",
		"tools/odd.js": `export default { echo: () => "second", "no spaces": { run() {} }, noRun: {},
		  badSchema: { inputSchema: { type: "nope" }, run() {} }, badField: { timeout: "1m", run() {} }, fine: { run: () => 3 } }`,
	})
	tab := s.open("t")
	tell(tab.Page, "do good & fine & echo")
	tab.WaitText(`Got 2 3 "first"`)
	for _, name := range []string{"broken.js", "hanging.js", "no spaces", "noRun", "badSchema", "badField"} {
		tab.WaitText(name)
	}
	s.browser.WaitConsole("The tool echo has two handlers")

	tab.Eval("wake()")
	tab.WaitFor(`!document.body.innerText.includes("hanging.js")`)
	tell(tab.Page, "do late")
	tab.WaitText("Got 1")
}

func TestModuleAddedWhileACallWaits(t *testing.T) {
	t.Parallel()
	s := newStage(t, "", map[string]string{})
	tab := s.open("t")
	tell(tab.Page, "do orphan ; echo")
	tab.Click("Skip")
	tab.WaitSelector("[data-tool=echo][data-mark=no-handler]")
	s.server.WriteFile("tools/new.js", "export default { echo: () => 'at last' }")
	tab.Reload()
	tab.WaitText(`the tool was not run"} "at last"`)
}

func TestModuleCanBeStricterAndConfirm(t *testing.T) {
	t.Parallel()
	s := newStage(t, "", map[string]string{"tools/strict.js": `
	  export default { echo: { danger: "destructive", run: (x) => (window.ran = x) }, gated: { needsApproval: false, run: (x) => x } };
	  export const confirmClientAction = ({ input }) => ({ yes: true, no: false })[input.note];`})
	tab := s.open("t")
	tell(tab.Page, `do gated {"note":"yes"} & gated {"note":"no"} ; echo`)
	tab.WaitSelector("[data-tool=echo][data-mark=ask]")
	tab.Eval(`void document.dispatchEvent(new Event("visibilitychange"))`) // the runtime reads the card again
	if tab.Bool(`"ran" in window || !document.querySelector("[data-mark=ask]")`) {
		t.Fatal("the handler ran unasked")
	}
	if badges := tab.String(`document.querySelector(".mark .badges").textContent.trim()`); badges != "Destructive" {
		t.Errorf("the card's danger is %q", badges)
	}
	tab.ClickSelector(".mark .editor summary")
	tab.Eval(`void (document.querySelector(".mark .json").value = '{"note":"edited"}')`)
	tab.Click("Approve")
	tab.WaitText(`Got {"note":"yes"} {"error":"declined by user"} {"note":"edited"}`)
}

func TestReadyMadeModules(t *testing.T) {
	t.Parallel()
	// Plain http has no navigator.clipboard.
	for _, host := range []string{"chat.localhost", "chat.test"} {
		t.Run(host, func(t *testing.T) {
			s := newStage(t, "ready_modules: [readSelectedText, copyToClipboard, pickFile, setTheme]", map[string]string{},
				"--anonymous", "--public-url", "http://"+host+":PORT")
			tab := s.browser.Open(s.server.URLAt(host) + "/chat/main")

			tell(tab.Page, `do setTheme {"theme":"dark"}`)
			tab.WaitSelector("html[data-theme=dark]")
			tab.WaitSelector("#thread[data-status=done]")

			var box struct{ Left, Right, Top, Bottom float64 }
			tab.Eval(`{ const range = new Range(); range.selectNodeContents(document.querySelector("[data-role=assistant] code")); range.getBoundingClientRect().toJSON() }`, &box)
			middle := (box.Top + box.Bottom) / 2
			tab.Drag(box.Left+1, middle, box.Right-1, middle)
			tell(tab.Page, "do readSelectedText")
			tab.WaitText(`Got {"text":"{\"theme\":\"dark\"}"}`)

			tell(tab.Page, `do copyToClipboard {"text":"pasted"}`)
			tab.Click("Approve")
			tab.WaitText(`Got {"copied":true}`)
			tab.Click("Message")
			tab.Press("Control+v")
			tab.WaitFor(`document.activeElement.value === "pasted"`)

			tell(tab.Page, "do pickFile")
			tab.Click("Approve")
			tab.ChooseFiles()
			tab.WaitText(`Got {"cancelled":true}`)

			path := filepath.Join(t.TempDir(), "list.txt")
			if err := os.WriteFile(path, []byte("eggs and flour"), 0o600); err != nil {
				t.Fatal(err)
			}
			tell(tab.Page, "do pickFile")
			tab.Click("Approve")
			tab.ChooseFiles(path)
			tab.WaitText(`Got {"file":{"name":"list.txt"`)
			if !strings.Contains(string(s.model.Last().Body), "eggs and flour") {
				t.Errorf("the model did not get the file: %s", s.model.Last().Body)
			}
			s.browser.CheckConsole()
		})
	}
}
