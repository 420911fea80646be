package e2e

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/testenv"
)

const borderColour = `getComputedStyle(document.querySelector(".invoice")).borderTopColor`

func TestHostCardHasTheHostsStyles(t *testing.T) {
	s := newStudio(t, true, invoiceTools).inNewTab()
	s.serveFile("/late.css", "text/css", `.invoice { padding-top: 40px }`)
	tell(s.chat, `do invoice {"number":"A-17"}`)
	card := s.drawing(".card")
	card.WaitFor(borderColour + ` === "rgb(0, 128, 128)" && getComputedStyle(document.querySelector("strong")).color === "rgb(40, 30, 20)"`)
	if got := card.String(`[document.compatMode, document.documentElement.lang, document.title].join()`); got != "CSS1Compat,en,Invoice A-17" {
		t.Errorf("the frame's mode, language and title are %s", got)
	}
	s.chat.WaitSelector(`iframe[title="Invoice A-17"]`)
	card.CheckAccessibility("landmark-one-main", "page-has-heading-one", "region") // the chat around it has those

	style := func(property string) string {
		return `getComputedStyle(document.querySelector(".invoice")).` + property
	}
	for _, change := range []struct{ script, effect string }{
		{`document.documentElement.dataset.brand = "plum"`, borderColour + ` === "rgb(128, 0, 128)"`},
		{`document.head.append(window.late = tag("link", { rel: "stylesheet", href: "late.css" }))`, style("paddingTop") + ` === "40px"`},
		{`late.remove()`, style("paddingTop") + ` === "12px"`},
		{`document.body.append(tag("style", { nonce: "abc" }, ".invoice { padding-left: 21px }"))`, style("paddingLeft") + ` === "21px"`},
		{`document.head.append(window.speedy = tag("style", { nonce: "abc" })); speedy.sheet.insertRule(".invoice { padding-right: 22px }")`, style("paddingRight") + ` === "22px"`},
		{`speedy.sheet.insertRule(".invoice { padding-bottom: 23px }", 1)`, style("paddingBottom") + ` === "23px"`},
		{`window.made = new CSSStyleSheet(); made.replaceSync(".invoice { margin-top: 24px }"); document.adoptedStyleSheets = [made]`, style("marginTop") + ` === "24px"`},
		{`made.replaceSync(".invoice { margin-top: var(--gap) }"); document.documentElement.style.setProperty("--gap", "25px")`, style("marginTop") + ` === "25px"`},
		{`document.fonts.add(new FontFace("Brand", "local(Arial)"))`, `[...document.fonts].some(({ family }) => family === "Brand")`},
		{`document.body.classList.add("night")`, style("color") + ` === "rgb(230, 235, 240)"`},
	} {
		s.app.Eval(change.script + "; 0")
		card.WaitFor(change.effect + ` && innerHeight === Math.ceil(document.documentElement.getBoundingClientRect().height)`)
	}

	// Light text gets the host's background in a light chat, and needs none in a dark one.
	const backing = `getComputedStyle(document.querySelector(".drawn")).backgroundColor`
	s.chat.WaitFor(backing + ` === "rgb(16, 24, 32)"`)
	s.app.Eval(`chat.scheme = "dark"`)
	s.chat.WaitFor(backing + ` === "rgba(0, 0, 0, 0)"`)
	s.browser.CheckConsole()
}

func TestHostCardIsInTheTabOrder(t *testing.T) {
	s := newStudio(t, true, `{
	  gated: { run: () => 1, render: (element) => element.hasChildNodes() || element.append(button("First"), button("Second")) },
	}`).inNewTab()
	tell(s.chat, "do gated")
	card := s.drawing(".card")
	card.WaitControl("Second")
	s.chat.Eval(`document.querySelector(".card").focus()`)
	for _, step := range []struct{ key, focus string }{
		{"Tab", "First"}, {"Tab", "Second"}, {"Tab", "Details"}, {"Shift+Tab", "Second"}, {"Shift+Tab", "First"},
	} {
		s.tab.Press(step.key)
		page := card
		if step.focus == "Details" {
			page = s.chat
		}
		page.WaitFor(`document.hasFocus() && document.activeElement.textContent === "` + step.focus + `"`)
	}
}

func TestHostCardKeepsAReactPortal(t *testing.T) {
	const app = `
	import { createContext, useContext, useEffect, useState } from "react";
	import { createPortal } from "react-dom";
	import { createRoot } from "react-dom/client";
	const Currency = createContext();
	function Counter() {
	  const [count, setCount] = useState(0);
	  const [note, setNote] = useState("");
	  return <p><button onClick={() => setCount(count + 1)}>More</button>
	    <input aria-label="Note" value={note} onChange={(event) => setNote(event.target.value)} /> {count} {useContext(Currency)} {note}</p>;
	}
	function App() {
	  const [currency, setCurrency] = useState("EUR");
	  const [element, setElement] = useState();
	  useEffect(() => {
	    window.setCurrency = setCurrency;
	    chat.clientTools = { gated: { run: () => currency, render(element, { signal }) {
	      signal.onabort = () => log.push("gone");
	      setElement(element);
	    } } };
	    return () => { chat.clientTools = null };
	  });
	  return <Currency value={currency}>{element && createPortal(<Counter />, element)}</Currency>;
	}
	createRoot(document.body.appendChild(document.createElement("div"))).render(<App />);`
	modules := filepath.Dir(testenv.NodeModule(t, "react-dom"))
	script, err := exec.Command(testenv.Program(t, "Node.js", "node"), "-e", `process.stdout.write(require(process.argv[1]).buildSync({
		stdin: {contents: process.argv[2], loader: "jsx", resolveDir: process.argv[3]}, bundle: true, jsx: "automatic", write: false}).outputFiles[0].text)`,
		testenv.NodeModule(t, "esbuild"), app, modules).Output()
	if err != nil {
		t.Fatal(err)
	}
	s := newStudio(t, true, "{}").inNewTab()
	s.app.Eval(string(script))
	s.app.WaitFor(`chat.clientTools?.gated`)
	tell(s.chat, "do gated")
	card := s.drawing(".card")
	card.Click("More")
	card.Fill("Note", "typed")
	card.WaitText("1 EUR typed")
	s.app.Eval(`setCurrency("CHF")`)
	card.WaitText("1 CHF typed")
	s.chat.Click("Approve")
	s.chat.WaitText(`Got "CHF"`)
	card.Click("More")
	card.WaitText("2 CHF typed")

	// A frame that is moved loads again.
	s.chat.Eval(`{ const frame = document.querySelector(".drawn iframe"); window.moved = frame; frame.parentNode.append(frame) }`)
	s.chat.WaitFor(`!moved.isConnected`)
	card.Click("More")
	card.WaitText("3 CHF typed")
	s.wantLog("")
	s.browser.CheckConsole()
}

// sealFrames makes the chat's next frames stay out of the host's reach, as some browsers do.
func sealFrames(s *studio, count string) {
	s.chat.Eval(`{ let left = ` + count + `;
	  document.createElement = (tag) => {
	    const element = Document.prototype.createElement.call(document, tag);
	    if (tag === "iframe" && left-- > 0) element.sandbox = "";
	    return element;
	  } }`)
}

func TestHostCardFallsBackToABlobFrame(t *testing.T) {
	s := newStudio(t, true, invoiceTools)
	s.url += "?frames=blob:"
	s = s.inNewTab()
	sealFrames(s, "1")
	tell(s.chat, `do invoice {"number":"A-17"}`)
	s.chat.WaitSelector(".drawn iframe:not([sandbox])")
	card := s.drawing(".card")
	card.WaitFor(borderColour + ` === "rgb(0, 128, 128)"`)
	card.Click("Remind")
	s.chat.WaitText("Heard Remind about A-17")
}

func TestHostCardFallsBackToASheet(t *testing.T) {
	s := newStudio(t, true, pickerTools).inNewTab()
	sealFrames(s, "Infinity")
	tell(s.chat, "do pick")
	s.app.WaitControl("green")
	s.app.CheckAccessibility()
	s.chat.CheckAccessibility()
	s.app.Click("Close")
	s.app.WaitFor(`!document.querySelector(":popover-open")`)

	s.chat.Click("Open")
	s.app.WaitFor(`document.activeElement.role === "dialog"`)
	s.tab.Press("Escape")
	s.chat.WaitFor(`document.hasFocus() && document.activeElement.textContent === "Open"`)
	s.tab.Press("Enter")
	// Until the sheet has been painted, Chromium would send a click to the frame below it.
	s.app.WaitFor(`document.activeElement.role === "dialog"`)
	s.tab.Press("Tab", "Tab", "Tab", "Enter")
	s.chat.WaitText(`Got {"colour":"green"}`)
	s.app.WaitFor(`!document.querySelector(":popover-open")`)

	s.app.Eval(`chat.remove()`)
	s.app.WaitFor(`card.signal.aborted && !document.querySelector("[popover]")`)
}
