package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// A pilotSite is a host site with the pilot and no tools of its own, open in one tab.
type pilotSite struct {
	*hostSite
	tab  *browsertest.Tab
	chat *browsertest.Page

	mu sync.Mutex
	// hits holds the method and path of each request to /do/, apart from HEAD.
	hits []string
}

const pilotElement = `<errand-chat agent="main" pilot launcher></errand-chat>`

// newPilotSite opens a page with that body and script. Any request to /do/… is noted, and redirected to /next.
func newPilotSite(t *testing.T, html, script string) *pilotSite {
	t.Helper()
	p := &pilotSite{hostSite: newHostSite(t, "host.test", nil)}
	p.serve("/next", `<p>Order saved</p><button>Carry on</button>`+pilotElement, "chat.clientTools = null;")
	p.pages.HandleFunc("/do/", func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodHead {
			p.mu.Lock()
			p.hits = append(p.hits, r.Method+" "+r.URL.Path)
			p.mu.Unlock()
		}
		http.Redirect(w, r, "/next", http.StatusSeeOther)
	})
	const helpers = `chat.clientTools = null; window.log = []; window.$ = (selector) => document.querySelector(selector);
		for (const styled of document.querySelectorAll("[data-style]")) styled.style.cssText = styled.dataset.style;`
	p.tab = p.browser.Open(p.serve("/app", html+pilotElement, helpers+script))
	p.tab.WaitFor(`events.includes("ready")`)
	p.tab.Eval("chat.open()")
	p.tab.WaitFor(`events.some((e) => e.startsWith("thread"))`)
	p.chat = p.tab.Frame("errand-chat")
	return p
}

// begin has the model make calls, as obey reads them, and returns a function that waits for their results.
func (p *pilotSite) begin(calls ...string) (results func() []string) {
	p.t.Helper()
	earlier := len(p.model.Requests())
	p.tab.Eval(fmt.Sprintf("chat.send(%s)", browsertest.Quote("do "+strings.Join(calls, " ; "))))
	return func() (outputs []string) {
		p.t.Helper()
		servertest.Eventually(p.t, "the results of "+calls[0], func() bool {
			return len(p.model.Requests()) > earlier && len(p.model.Last().Results) == len(calls)
		})
		for _, result := range p.model.Last().Results {
			outputs = append(outputs, result.Output)
		}
		p.tab.WaitFor(`events.findLast((e) => e.startsWith("status"))?.endsWith("done")`)
		p.chat = p.tab.Frame("errand-chat")
		return outputs
	}
}

// call returns the result of a call that does not ask.
func (p *pilotSite) call(call string) string {
	p.t.Helper()
	return p.begin(call)()[0]
}

type pilotPage struct {
	URL, Title, Outline string
	More                int
}

func (p *pilotSite) read(input string) (page pilotPage) {
	p.t.Helper()
	if err := json.Unmarshal([]byte(p.call("page_read "+input)), &page); err != nil {
		p.t.Fatal(err)
	}
	return page
}

// act approves a call with these actions, and returns its result.
func (p *pilotSite) act(actions ...string) string {
	p.t.Helper()
	results := p.begin(acting(actions...))
	p.decide("Approve")
	return results()[0]
}

// decide presses a button of the card that asks, once that card has said what it will do.
func (p *pilotSite) decide(button string) {
	p.t.Helper()
	p.chat.WaitFor(`document.querySelector(".explained, [data-tool=page_go][data-mark=ask]") && !document.querySelector(".deciding")`)
	p.chat.Click(button)
}

func acting(actions ...string) string {
	return `page_act {"actions":[` + strings.Join(actions, ",") + `]}`
}

// action makes an action that goes by name, or by a ref and a name as refIn gives them.
func action(verb, target string, value ...any) string {
	fields := map[string]any{"do": verb, "name": target}
	if ref, name, found := strings.Cut(target, "="); found {
		fields["ref"], fields["name"] = ref, name
	}
	if len(value) > 0 {
		fields["value"] = value[0]
	}
	encoded, _ := json.Marshal(fields)
	return string(encoded)
}

// refIn returns "e12=Save" for the first control of that name in an outline.
func refIn(t *testing.T, outline, name string) string {
	t.Helper()
	found := regexp.MustCompile(`\[(e\d+)\] \w+ "` + regexp.QuoteMeta(name) + `"`).FindStringSubmatch(outline)
	if found == nil {
		t.Fatalf("no control is named %q in:\n%s", name, outline)
	}
	return found[1] + "=" + name
}

// wantParts checks that a text holds each part, or lacks it if the part begins with "!". A JSON text's quotes count as plain ones.
func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	text = strings.ReplaceAll(text, `\"`, `"`)
	for _, part := range parts {
		wanted, unwanted := strings.CutPrefix(part, "!")
		if strings.Contains(text, wanted) == unwanted {
			t.Errorf("want %s in:\n%s", part, text)
		}
	}
}

func (p *pilotSite) wantHits(want string) {
	p.t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if got := strings.Join(p.hits, ", "); got != want {
		p.t.Errorf("the site was sent %q, want %q", got, want)
	}
}

func (p *pilotSite) wantJS(js, want string) {
	p.t.Helper()
	if got := p.tab.String("String(" + js + ")"); got != want {
		p.t.Errorf("%s is %q, want %q", js, got, want)
	}
}
