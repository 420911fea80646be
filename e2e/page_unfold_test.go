package e2e

import (
	"strings"
	"testing"
)

func TestWhatIsUnfoldedAtTheBottomComesIntoSight(t *testing.T) {
	t.Parallel()
	s := newStage(t, "", nil)
	const eightFields = `{"a":1,"b":2,"c":3,"d":4,"e":5,"f":6,"g":7,"h":8}`
	for _, c := range []struct{ thread, calls, summary, want string }{
		{"line", "js " + eightFields, ".line summary", `inSight(".card")`},
		{"fold", "js" + strings.Repeat(" & js", 7), ".fold summary", `inSight(".fold") && inSight(".card")`},
		// Where not all of it fits, its beginning is shown.
		{"tall", "js" + strings.Repeat(" & js", 39), ".fold summary", `inSight(".fold") && boxOf(".fold").top < boxOf("#scroller").top + 20`},
	} {
		tab := s.open(c.thread)
		tab.Show()
		tab.Eval(`window.js = () => 1;
		  window.boxOf = (selector) => [...document.querySelectorAll(selector)].at(-1).getBoundingClientRect();
		  window.inSight = (selector) => boxOf(selector).height > 0 && boxOf(selector).top >= boxOf("#scroller").top && boxOf(selector).bottom <= boxOf("#scroller").bottom`)
		tell(tab.Page, strings.Repeat("a long message ", 400))
		tab.WaitSelector("#thread[data-status=done]")
		tell(tab.Page, "do "+c.calls)
		tab.WaitText("Got 1")
		tab.WaitSelector("#thread[data-status=done]")
		tab.ClickSelector(c.summary)
		tab.WaitFor(c.want)
		if *screenshots != "" {
			tab.Screenshot(*screenshots + "/unfolded-" + c.thread + ".png")
		}
		tab.Close()
	}
}
