package e2e

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

var visitorFrom = flag.String("visitor-from", "", "an earlier release's binary, which BenchmarkVisitor then measures too")

// sendAtOnce sends a message as early as the page or its element takes one.
const sendAtOnce = `if (window === top) addEventListener("DOMContentLoaded", () => {
  if (document.querySelector("errand-chat")) return document.querySelector("errand-chat").send("Hello");
  const input = document.getElementById("message");
  input.value = "Hello";
  input.dispatchEvent(new Event("input"));
  input.form.requestSubmit();
})`

// BenchmarkVisitor counts and times what a visitor's browser asks of a server that is 50 ms away.
func BenchmarkVisitor(b *testing.B) {
	binaries := map[string]string{"errand": ""}
	if *visitorFrom != "" {
		binaries["earlier"] = *visitorFrom
	}
	for name, binary := range binaries {
		s := newStockSite(b, binary, 50*time.Millisecond)
		for _, path := range []string{"/launcher", "/signed-in"} {
			b.Run(name+"/closed"+path, func(b *testing.B) { s.count(b, s.host+path) })
		}
		for way, address := range map[string]string{"hosted": s.origin + "/chat/demo", "embedded": s.host + "/inline"} {
			b.Run(name+"/load/"+way, func(b *testing.B) {
				s.count(b, address)
				var cold, warm []time.Duration
				for range b.N {
					browser := browsertest.New(b)
					cold = append(cold, s.timeMessage(b, browser, address))
					warm = append(warm, s.timeMessage(b, browser, address))
				}
				reportMedian(b, cold, "cold-ms")
				reportMedian(b, warm, "warm-ms")
			})
		}
		b.Run(name+"/open", func(b *testing.B) {
			var times []time.Duration
			for range b.N {
				times = append(times, s.timeOpening(b))
			}
			reportMedian(b, times, "ms")
		})
	}
}

func reportMedian(b *testing.B, times []time.Duration, unit string) {
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Milliseconds()), unit)
}

// takeAll returns the requests since the last take, once they have stopped.
func (l *link) takeAll(page *browsertest.Page) (requests []string) {
	for {
		linger(page)
		more := l.take()
		if len(more) == 0 {
			return requests
		}
		requests = append(requests, more...)
	}
}

// count reports the requests of a first visit at which the visitor does nothing.
func (s *stockSite) count(b *testing.B, address string) {
	s.take()
	tab := browsertest.New(b).Open(address)
	defer tab.Close()
	requests := s.takeAll(tab.Page)
	b.ReportMetric(float64(len(requests)), "requests")
	b.ReportMetric(float64(strings.Count(strings.Join(requests, " ")+" ", "/stream ")), "streams")
}

// timeMessage returns how long it is from navigating until a message has reached the server.
func (s *stockSite) timeMessage(b *testing.B, browser *browsertest.Browser, address string) time.Duration {
	tab := browser.Open("about:blank")
	defer tab.Close()
	tab.BeforeLoad(sendAtOnce)
	s.take()
	tab.Go(address)
	servertest.Eventually(b, "the message", func() bool { return s.hasSeen("/messages") })
	began := time.UnixMilli(int64(tab.Int("Math.round(performance.timeOrigin)")))
	s.takeAll(tab.Page)
	return s.messageArrived().Sub(began)
}

// timeOpening returns how long it is from opening a launcher, whose button has had the focus, until it displays a chat.
func (s *stockSite) timeOpening(b *testing.B) time.Duration {
	tab := browsertest.New(b).Open("about:blank")
	defer tab.Close()
	tab.BeforeLoad(`window.displayed = new Promise((resolve) => addEventListener("errand-thread", resolve))`)
	tab.Go(s.host + "/launcher")
	tab.WaitControl("Chat")
	tab.Press("Tab")
	s.takeAll(tab.Page)
	return time.Millisecond * time.Duration(tab.Int(`(async () => {
	  const began = performance.now();
	  document.querySelector("errand-chat").open();
	  await displayed;
	  return Math.round(performance.now() - began);
	})()`))
}
