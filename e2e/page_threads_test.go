package e2e

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestPageThreads(t *testing.T) {
	p := startPage(t, nil)
	const titles = `[...document.querySelectorAll("#threads bdi")].map((title) => title.textContent).join()`
	p.Go(p.server.URL + "/")
	p.ask("apples", "done")
	apples := p.String(`location.href`)
	p.Click("New chat")
	p.ask("pears", "done")
	p.WaitFor(titles + ` === "pears,apples"`)
	p.Eval(`history.back()`)
	p.WaitText("Heard: apples")
	p.check("Back returns to the thread's URL", `location.href === "`+apples+`"`)
	p.Eval(`history.forward()`)
	p.WaitText("Heard: pears")

	p.Fill("Search chats", "HEARD: APP")
	p.WaitFor(titles + ` === "apples"`)
	p.Click("Chat options")
	p.Fill("Title", "Orchard")
	p.Press("Enter")
	p.WaitFor(titles + ` === "Orchard"`)
	p.Eval(`window.saved = []; URL.createObjectURL = (blob) => (blob.text().then((text) => saved.push(text)), "#")`)
	for _, format := range []string{"Markdown", "JSON"} {
		p.Click("Chat options")
		p.Click(format)
	}
	p.WaitFor(`saved.length === 2 && saved.every((text) => text.includes("Heard: apples")) && saved.filter((text) => text[0] === "{").length === 1`)
	p.Click("Orchard Studio")
	p.WaitText("Heard: apples")
	p.Click("Chat options")
	p.ClickSelector("#delete summary")
	p.Click("Delete for good")
	p.WaitText("No chat matches")
	p.WaitText("What shall we build?")

	p.Click("Scout Finds things")
	p.ask("plums", "done")
	p.check("the picked agent has the thread", `location.pathname.startsWith("/chat/scout/") && document.querySelector("h1").innerText === "Scout"`)

	p.api("POST", "errand/messages", `{agent: "studio", text: 'deleteEntity {"entityId":"x"}'}`)
	p.WaitFor(`fetch("/api/threads/errand").then((r) => r.json()).then((thread) => thread.status === "suspended")`)
	p.Reload()
	p.ClickSelector("#threads a:has(.needs)")
	p.Click("Approve")
	p.WaitFor(`window.ran === 1 && !document.querySelector("#threads .needs")`)
	p.browser.CheckConsole()
}

func TestPageLoadsLongThreadsAndListsInPages(t *testing.T) {
	p := startPage(t, nil, "images: true", "context_tokens: 4000, max_output_tokens: 500, images: true")
	p.Eval(`(async () => {
		const send = (thread, text) => fetch("/api/threads/" + thread + "/messages", {
			method: "POST", body: JSON.stringify({ agent: "studio", text }),
			headers: { "Content-Type": "application/json", Accept: "text/event-stream" },
		}).then((r) => r.text());
		for (let i = 0; i < 45; i++) await Promise.all([send("t", "turn " + i + " " + "word ".repeat(50)), send("list" + i, "chat " + i)]);
	})()`)
	p.WaitText("reading a shortened version")
	p.Reload()
	p.WaitText("reading a shortened version")
	p.WaitControl("Show more")
	if turns, rows := p.count(".user"), p.count("#threads a"); turns != 20 || rows != 30 {
		t.Errorf("the page opens with %d turns and %d threads, want 20 and 30", turns, rows)
	}
	p.Click("Show more")
	p.WaitFor(`document.querySelectorAll("#threads a").length === 46`)

	p.Eval(`document.querySelector("#scroller").scrollTop = 0; window.first = document.querySelector(".user"); window.was = first.getBoundingClientRect().top`)
	p.Click("Show earlier turns")
	p.WaitFor(`document.querySelectorAll(".user").length === 40`)
	p.check("what was displayed has not moved", `Math.abs(first.getBoundingClientRect().top - was) < 2`)
	p.Click("Show earlier turns")
	p.WaitFor(`[...document.querySelectorAll(".user .text")].filter((text, i) => text.innerText.startsWith("turn " + i + " ")).length === 45`)
}

func TestPageLetsNoLinkAimAMessageAtAnotherRoute(t *testing.T) {
	p := startPage(t, nil)
	p.ask("moveEntities {}", "suspended")
	tab := p.browser.Open(p.server.URL + "/chat/studio/t%5Ccancel%3F")
	tab.WaitText("a thread id is")
	tell(tab.Page, "hello")
	tab.WaitFor(`document.querySelector("#notices [data-key=action]") && document.querySelector("#message").value === "hello"`)
	p.check("the other thread goes on", `fetch("/api/threads/t").then((r) => r.json()).then((t) => t.status === "suspended")`)
}

func TestPageScriptsFitTheirBudget(t *testing.T) {
	p := startPage(t, nil, "rate_limits: false", "ready_modules: [copyToClipboard, pickFile, readSelectedText, setTheme]")
	p.ask(`echo {}`, "done")
	var urls []string
	p.Eval(`performance.getEntriesByType("resource").map(({ name }) => name).filter((url) => /\/static\/.*\.js$/.test(url))`, &urls)
	total := 0
	for _, url := range urls {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		request.Header.Set("Accept-Encoding", "gzip")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		served, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if _, err := gzip.NewReader(bytes.NewReader(served)); err != nil {
			t.Errorf("%s is not gzipped", url)
		}
		total += len(served)
		t.Logf("%6d %s", len(served), strings.TrimPrefix(url, p.server.URL))
	}
	if t.Logf("%6d in all", total); total > 35_000 || len(urls) != 2 {
		t.Errorf("the page loads %d bytes of gzipped script in %d files; the budget is 35,000, in its one script and one for the four modules", total, len(urls))
	}
}
