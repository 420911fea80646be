package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// rowTools draws cards of differing heights, unless localStorage.plain is set.
const rowTools = `{
  plain: {
    run: (input) => input,
    render: localStorage.plain ? undefined : (element, { output }) => {
      if (!output) return;
      log.push(output.n);
      const row = tag("div", { className: "invoice" }, "Row " + output.n);
      row.style.height = 40 + (output.n % 4) * 45 + "px";
      element.replaceChildren(row);
    },
  },
}`

// fillThread makes 10 calls in each turn, and draws none of them. A thread opens with its last 20 turns.
func fillThread(s *studio, turns int) {
	s.app.Eval(`localStorage.plain = true`)
	s.tab.Reload()
	awaitThread(s.chat, "one")
	for turn := range turns {
		var calls []string
		for i := range 10 {
			calls = append(calls, fmt.Sprintf(`plain {"n":%d}`, turn*10+i))
		}
		tell(s.chat, "do "+strings.Join(calls, " & "))
		s.chat.WaitFor(fmt.Sprintf(`document.querySelectorAll("#thread[data-status=done] [data-outcome=succeeded]").length === %d`, turn*10+10))
	}
}

// settledInView measures the cards and not their slots, since measuring inside a card would lay out one that the browser skips.
const settledInView = `[...document.querySelectorAll(".card")].every((card) => {
  const { top, bottom } = card.getBoundingClientRect();
  return bottom < 0 || top > innerHeight || card.querySelector(".invoice, iframe[style*=height]");
})`

func TestLongThreadIsDrawnNearTheViewport(t *testing.T) {
	inModuleAndHost(t, rowTools, func(t *testing.T, s *studio) {
		fillThread(s, 6)
		s.app.Eval(`delete localStorage.plain`)
		s.tab.Reload()
		s.app.WaitFor(`log.includes(59)`)
		s.chat.WaitFor(settledInView + ` && scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8`)
		if n := s.app.Int(`log.length`); n > 20 {
			t.Errorf("%d cards were drawn to show the last few", n)
		}
		s.chat.WaitFor(`!document.querySelector(".card h2").checkVisibility({ contentVisibilityAuto: true })`)
		if got := s.chat.String(`getComputedStyle(scroller).overflowAnchor`); got != "none" {
			t.Errorf("at the end, the scroll anchor is %s", got)
		}

		// What is drawn above the reader must not move what they are reading.
		s.chat.Eval(`window.read = document.querySelectorAll(".card")[15]; read.scrollIntoView(); window.place = read.getBoundingClientRect().top`)
		s.app.WaitFor(`[13, 14, 15].every((n) => log.includes(n))`)
		s.chat.WaitFor(settledInView + ` && document.querySelectorAll(".card")[13].querySelector(".invoice, iframe[style*=height]")`)
		if moved := s.chat.Int(`Math.round(read.getBoundingClientRect().top - place)`); moved < -1 || moved > 1 {
			t.Errorf("the card that was being read has moved by %d px", moved)
		}
		s.browser.CheckConsole()
	})
}

func TestLastCardsAreDrawnWithoutARequest(t *testing.T) {
	const tools = `{ plain: { run: (input) => input, render: (element, { call }) => element.replaceChildren(JSON.stringify(call)) } }`
	s := newStudio(t, false, tools).inNewTab()
	tell(s.chat, `do plain {"note":"<b>\"one\""}`)
	s.chat.WaitText("Got")
	const drawn = `document.querySelector("[data-state=done] .drawn")?.innerText`
	s.chat.WaitFor(drawn + `?.includes("succeeded")`)
	fetched := s.chat.String(drawn)

	s.tab.Reload()
	s.chat.WaitFor(drawn)
	if got := s.chat.String(drawn); got != fetched {
		t.Errorf("the call came with the thread as %s, and from the API as %s", got, fetched)
	}
	if s.chat.Bool(`performance.getEntriesByType("resource").some(({ name }) => name.includes("/calls/"))`) {
		t.Error("the call was fetched")
	}
}

func TestSpareFrameServesOneCard(t *testing.T) {
	const tools = `{
	  plain: {
	    run: () => 1,
	    render(element) {
	      if (element.hasChildNodes()) return;
	      const frame = element.ownerDocument.defaultView;
	      log.push(frame.used ? "used" : "fresh");
	      frame.used = true;
	      element.append(tag("div", { className: "invoice" }, "A text that is long enough to wrap. ".repeat(6)), button("Press", () => log.push("pressed")));
	    },
	  },
	}`
	s := newStudio(t, true, tools).inNewTab()
	tell(s.chat, "do plain")
	s.chat.WaitText("Got 1")
	// The host has entered a frame once it has its styles.
	const spare = `[...Array(chat.shadowRoot.querySelector("iframe").contentWindow.length).keys()]
	  .map((i) => chat.shadowRoot.querySelector("iframe").contentWindow[i]).filter((frame) => !frame.used)`
	const sparesHaveStyles = spare + `.filter((frame) => frame.document.styleSheets.length).length === 4`
	s.app.WaitFor(sparesHaveStyles)
	s.chat.CheckAccessibility()
	height := s.chat.Int(`document.querySelector(".drawn iframe").offsetHeight`)

	s.app.Eval(`document.documentElement.dataset.brand = "plum"`)
	switchThread(s, "two")
	awaitThread(s.chat, "two")
	s.chat.Eval(`window.spares = [...document.querySelectorAll(".spare-frames iframe")]; window.heights = new Set();
	  new MutationObserver(() => heights.add(document.querySelector(".drawn iframe")?.style.height || undefined))
	    .observe(thread, { subtree: true, attributeFilter: ["style"] }); 0`)
	switchThread(s, "one")
	s.wantLog("fresh fresh")
	s.chat.WaitFor(`spares.includes(document.querySelector(".drawn iframe[title=Plain][style*=height]"))`)
	s.drawing(".card").WaitFor(borderColour + ` === "rgb(128, 0, 128)" && document.title === "Plain"`)
	if got, want := s.chat.String(`[...heights].filter(Boolean).join()`), fmt.Sprintf("%dpx", height); got != want {
		t.Errorf("the frame's heights were %s, want %s", got, want)
	}
	s.drawing(".card").Click("Press")
	s.wantLog("fresh fresh pressed")
	s.app.WaitFor(sparesHaveStyles)

	// A page that has drawn nothing makes its frames when the user opens the list of threads.
	width := s.chat.Int(`document.querySelector(".drawn iframe").offsetWidth`)
	s.app.Eval(`sessionStorage.fresh = true`)
	s.tab.Reload()
	s.chat.WaitSelector("#welcome")
	if s.chat.Bool(`!!document.querySelector(".spare-frames")`) {
		t.Error("a page with no card has made frames")
	}
	s.chat.WaitFor(`sidebar.dispatchEvent(new Event("pointerenter")) && document.querySelector(".spare-frames iframe")`)
	if got := s.chat.Int(`document.querySelector(".spare-frames iframe").offsetWidth`); got != width {
		t.Errorf("a spare frame is %d pixels wide, and a card's %d", got, width)
	}
	s.browser.CheckConsole()
}

func TestOnlyAThreadThatIsOpenedWaitsForTheHeightsOfItsCards(t *testing.T) {
	const tools = `{ plain: { run: () => 1, render: (element) => (window.hangs ? new Promise(() => {}) : element.replaceChildren("Drawn")) } }`
	const spareHasLoaded = `chat.shadowRoot.querySelector("iframe").contentWindow[3]?.document.styleSheets.length`
	s := newStudio(t, true, tools).inNewTab()
	s.chat.Eval(`window.holds = 0;
	  new MutationObserver(() => (holds += thread.style.contentVisibility === "hidden")).observe(thread, { attributeFilter: ["style"] }); 0`)
	s.chat.WaitFor(`sidebar.dispatchEvent(new Event("pointerenter")) && document.querySelector(".spare-frames iframe")`)
	s.app.WaitFor(spareHasLoaded)
	tell(s.chat, "do plain")
	s.drawing(".card").WaitText("Drawn")
	s.chat.WaitText("Got 1")
	if n := s.chat.Int(`holds`); n != 0 {
		t.Errorf("a thread that was in sight was hidden %d times", n)
	}

	// The thread comes into sight although the host tells of no height.
	s.app.Eval(`window.hangs = true`)
	switchThread(s, "two")
	awaitThread(s.chat, "two")
	switchThread(s, "one")
	s.chat.WaitFor(`holds === 1 && thread.lastElementChild.checkVisibility()`)
	s.chat.WaitText("Got 1")
	s.browser.CheckConsole()
}

func TestHostCardsNeedNoMoveBefore(t *testing.T) {
	s := newStudio(t, true, rowTools).inNewTab()
	s.chat.Eval(`delete Element.prototype.moveBefore`)
	tell(s.chat, `do plain {"n":1}`)
	s.drawing(".card").WaitText("Row 1")
	switchThread(s, "two")
	awaitThread(s.chat, "two")
	switchThread(s, "one")
	s.drawing(".card").WaitText("Row 1")
	if n := s.chat.Int(`document.querySelectorAll("iframe").length`); n != 1 {
		t.Errorf("one card has %d frames", n)
	}
	s.browser.CheckConsole()
}

// watchOpening has the chat note when the thread is open: its end is displayed, with every card in the viewport drawn at its own height.
func watchOpening(s *studio, drawn bool) {
	isOpen := `document.querySelectorAll(".card").length === 200`
	if drawn {
		// To measure the cards of a thread that is still hidden would lay it out early.
		isOpen += ` && thread.lastElementChild.checkVisibility() && document.querySelector("[data-drawn]") && ` + settledInView
	}
	s.chat.Eval(`window.opened = new Promise(function look(resolve) {
	  requestAnimationFrame(() => (` + isOpen + ` ? setTimeout(() => resolve(Date.now())) : look(resolve)));
	}); 0`)
}

// BenchmarkOpenDrawnThread opens a thread of 200 calls, with and without their render:
// by loading the page, by coming back from another thread, and by picking it from the list in a page that has drawn nothing yet.
func BenchmarkOpenDrawnThread(b *testing.B) {
	for _, where := range []string{"module", "host"} {
		b.Run(where, func(b *testing.B) { timeOpening(b, newStudio(b, where == "host", rowTools).inNewTab()) })
	}
}

// switchThread opens a thread without loading the page, and returns the time at which it began.
func switchThread(s *studio, id string) int {
	if s.inHost {
		return s.app.Int(fmt.Sprintf(`{ const began = Date.now(); chat.thread = %q; began }`, id))
	}
	return s.app.Int(fmt.Sprintf(`{ const began = Date.now(); history.pushState(null, "", %q); dispatchEvent(new Event("popstate")); began }`, id))
}

// timePicking loads a new chat, opens the list of threads, takes as long as a quick user to find the long one, and clicks it.
func timePicking(s *studio, drawn bool) int {
	s.app.Eval(`sessionStorage.fresh = true`)
	s.tab.Reload()
	s.chat.WaitSelector("#threads a[data-id=one]")
	s.chat.Eval(`document.querySelector("[data-act=fresh]").click()`)
	s.chat.WaitSelector("#welcome")
	s.tab.Reload()
	s.chat.WaitSelector("#welcome")
	s.app.Eval(`delete sessionStorage.fresh`)
	s.chat.WaitSelector("#threads a[data-id=one]")
	// The pages that were loaded on the way here have left garbage, which a visitor's first page does not have.
	s.app.CDP("HeapProfiler.collectGarbage", nil, nil)
	s.chat.CDP("HeapProfiler.collectGarbage", nil, nil)
	s.chat.Eval(`document.querySelector("#sidebar").showPopover()`)
	time.Sleep(500 * time.Millisecond)
	watchOpening(s, drawn)
	began := s.chat.Int(`{ const began = Date.now(); document.querySelector("#threads a[data-id=one]").click(); began }`)
	return s.chat.Int(`opened`) - began
}

func timeOpening(b *testing.B, s *studio) {
	fillThread(s, 20)

	times := map[string][]int{}
	for b.Loop() {
		for _, kind := range []string{"plain", "drawn"} {
			s.app.Eval(fmt.Sprintf(`localStorage.plain = %q`, strings.TrimPrefix(kind, "drawn")))
			s.tab.Reload()
			watchOpening(s, kind == "drawn")
			took := s.chat.Int(`opened`) - s.app.Int(`Math.round(performance.timeOrigin)`)
			times["load-"+kind] = append(times["load-"+kind], took)

			switchThread(s, "two")
			awaitThread(s.chat, "two")
			watchOpening(s, kind == "drawn")
			began := switchThread(s, "one")
			times["switch-"+kind] = append(times["switch-"+kind], s.chat.Int(`opened`)-began)

			times["pick-"+kind] = append(times["pick-"+kind], timePicking(s, kind == "drawn"))
		}
	}
	median := func(name string) float64 {
		return float64(slices.Sorted(slices.Values(times[name]))[len(times[name])/2])
	}
	b.ReportMetric(0, "ns/op")
	for _, way := range []string{"load", "switch", "pick"} {
		b.ReportMetric(median(way+"-plain"), way+"-plain-ms")
		b.ReportMetric(median(way+"-drawn"), way+"-drawn-ms")
		b.ReportMetric(median(way+"-drawn")/median(way+"-plain"), way+"-drawn/plain")
	}
}
