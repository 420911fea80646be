package features

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

// A scene is one row of the Browser table: a turn in a page that is open.
type scene struct {
	name, title string
	// unit is the figure that the table shows.
	unit string
	text string
	// tools is how many the page declares, and past how many turns it shows beforehand.
	tools, past int
}

func scenes() []scene {
	const handler, thread = "to-handler-ms", "main-thread-ms"
	call := order(1, "tool0")
	return []scene{
		{"call", "Model's call to handler's start, ms", handler, call, 1, 0},
		{"tools", "… with 100 declared tools", handler, call, 100, 0},
		{"history", "… below 20 turns of code", handler, call, 1, 20},
		{"turn", "Turn with one client call, ms", "ms", call, 1, 0},
		{"parallel", "… with 10 calls", "ms", order(10, "tool0"), 1, 0},
		{"blob", "… whose result is a Blob of 2 MB", "ms", order(1, "frame"), 1, 0},
		{"prose-2000", "Streaming 2,000 tokens of prose, ms of main-thread CPU", thread, order(2000, "prose"), 1, 0},
		{"prose-20000", "… 20,000 tokens of prose", thread, order(20_000, "prose"), 1, 0},
		{"code-2000", "… 2,000 tokens of code", thread, order(2000, "code"), 1, 0},
		{"code-20000", "… 20,000 tokens of code", thread, order(20_000, "code"), 1, 0},
		{"input-100", "… 100 kB of a call's input, to a preview and a drawn card", thread, order(100, "input"), 1, 0},
		{"input-1000", "… 1,000 kB of it", thread, order(1000, "input"), 1, 0},
	}
}

func BenchmarkBrowser(b *testing.B) {
	results := newTable("In Chromium")
	for _, way := range []option[bool]{{"hosted", false}, {"embed", true}} {
		b.Run(way.name, func(b *testing.B) {
			for _, s := range scenes() {
				b.Run(s.name, func(b *testing.B) { results.add(s.title, way.name, s.run(b, way.value)[s.unit]) })
			}
			for _, d := range drawings() {
				for _, size := range d.sizes {
					b.Run(fmt.Sprint(d.name, "-", size), func(b *testing.B) { results.add(title(d.title, d.sizes), way.name, d.run(b, way.value, size)["ms"]) })
				}
			}
			for _, v := range visits() {
				b.Run(v.name, func(b *testing.B) { results.add(v.title, way.name, v.run(b, way.value)["wire-kB"]) })
			}
		})
	}
	fmt.Print(results)
}

func (s scene) run(b *testing.B, embedded bool) figures {
	w := newWebsite(b, embedded, s.tools, nil)
	w.model.pace = 20 * time.Millisecond
	tab := browsertest.New(b).Open("about:blank")
	tab.BeforeLoad(fmt.Sprint("globalThis.draws = ", strings.HasPrefix(s.name, "input")))
	tab.Go(w.url)
	chat := w.chat(tab)
	chat.WaitSelector("#thread[data-thread]")
	chat.CountCPU()
	for range s.past {
		playTurn(chat, order(190, "code"))
	}
	return measure(b, func() figures {
		if s.past == 0 {
			startThread(chat)
		}
		busy := chat.MainThreadTime()
		f := figures{"ms": playTurn(chat, s.text)}
		f["main-thread-ms"] = chat.MainThreadTime() - busy
		var started float64
		if tab.Eval("globalThis.started", &started); started > 0 {
			f["to-handler-ms"] = w.afterOrder(started)
		}
		return f
	})
}

func startThread(chat *browsertest.Page) {
	chat.Eval(`document.querySelector("[data-act=fresh]").click()`)
	chat.WaitSelector("#welcome")
}

// playTurn sends a message, and returns the milliseconds until the frame after the run's end.
func playTurn(chat *browsertest.Page, text string) (took float64) {
	chat.Eval(`new Promise((resolve) => {
		const thread = document.getElementById("thread"), before = thread.lastElementChild, began = performance.now();
		const watch = new MutationObserver(() => {
			if (thread.dataset.status !== "done" || thread.lastElementChild === before) return;
			watch.disconnect();
			requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
		});
		watch.observe(thread, { attributeFilter: ["data-status"] });
		`+submit(text)+`
	})`, &took)
	return took
}

func submit(text string) string {
	return `document.getElementById("message").value = ` + browsertest.Quote(text) + `;
		document.getElementById("message").dispatchEvent(new Event("input", { bubbles: true }));
		document.getElementById("composer").requestSubmit();`
}
