package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/pgtest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

const (
	ratedGood = `[aria-label="Good answer"][aria-pressed=true]`
	ratedBad  = `[aria-label="Bad answer"][aria-pressed=true]`
)

func TestPageRatesAnAnswer(t *testing.T) {
	const comment = `</textarea><b>Curt</b> & "cold"`
	const saved = `document.querySelector(".answer-comment > p")?.textContent === `
	p := startPage(t, nil)
	p.ask("Hello", "done")
	other := p.open("t")
	p.Show()
	p.check("the feature waits for its first use", `!performance.getEntriesByType("resource").some(({ name }) => name.includes("feedback"))`)

	p.Eval(`document.querySelector(".assistant [data-act=copy]").focus()`)
	p.Press("Tab", "Enter")
	p.WaitControl("Add a comment")
	p.Press("Tab", "Enter")
	p.WaitSelector(ratedBad + ":focus")
	other.WaitSelector(ratedBad)
	p.WaitFor(`document.querySelector(".answer-comment") && !document.querySelector('` + ratedGood + `')`)

	p.Click("Add a comment")
	p.Fill("Your comment", comment)
	p.screen("comment")
	p.Press("Tab", "Enter")
	p.WaitFor(saved + browsertest.Quote(comment))
	p.WaitSelector(ratedBad + ":focus")
	other.WaitFor(saved + browsertest.Quote(comment))

	p.ask("And now?", "done")
	p.Reload()
	p.WaitSelector(ratedBad)
	p.screen("rated")
	p.ClickSelector(`[aria-label="Good answer"]`)
	other.WaitSelector(ratedGood)
	other.WaitFor(saved + browsertest.Quote(comment))

	p.WaitSelector(ratedGood)
	p.ClickSelector(ratedGood)
	for _, tab := range []*browsertest.Tab{p.Tab, other} {
		tab.WaitFor(`!document.querySelector("[aria-pressed=true], .answer-comment")`)
	}
	p.browser.CheckConsole()
}

func TestEmbedRatesAnAnswer(t *testing.T) {
	t.Parallel()
	h := newHostSite(t, "host.test", nil)
	tab, chat := h.embed(`thread="t"`, "")
	tell(chat, "do echo")
	chat.Click("Good answer")
	chat.WaitControl("Add a comment")
	tab.Reload()
	chat.WaitSelector(ratedGood)
	h.browser.CheckConsole()
}

func TestARatingOnOneNodeIsReadOnAnother(t *testing.T) {
	t.Parallel()
	options := servertest.Options{
		Config: "models: {m: {api: demo}}\nagents: [{slug: main}]",
		Env:    []string{"ERRAND_DATABASE_URL=" + pgtest.Start(t).URL(t), "ERRAND_JWT_SECRET=" + pageSecret},
	}
	token := servertest.Token(t, pageSecret, "ada", time.Hour)
	first, second := servertest.Start(t, options).Client(token), servertest.Start(t, options).Client(token)
	seqOf := func(message int) uint64 {
		first.WaitStatus("t", "done")
		var thread struct{ Messages []struct{ Seq uint64 } }
		_, body := first.Do(http.MethodGet, "/api/threads/t", nil)
		if err := json.Unmarshal(body, &thread); err != nil {
			t.Fatal(err)
		}
		return thread.Messages[message].Seq
	}
	first.Send("t", "main", "Hello")
	answer := seqOf(1)
	first.Post("/api/threads/t/feedback", map[string]any{"seq": answer, "rating": "good"})
	second.Send("t", "main", "And now?")
	second.Post("/api/threads/t/feedback", map[string]any{"seq": answer, "rating": "bad", "comment": "Curt"})
	for _, query := range []string{"", fmt.Sprint("?turns=1&before=", seqOf(2))} {
		_, thread := first.Do(http.MethodGet, "/api/threads/t"+query, nil)
		wantParts(t, string(thread), `"rating":"bad","comment":"Curt"`)
	}
}
