package engine_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/store/memory"
)

var seeds = flag.Int("seeds", 40, "how many seeds TestSimulation runs")

const simulatedSteps = 120

// TestSimulation lets two owners do random things to a thread of the same id,
// while nodes crash and writes fail. Even seeds have one node, odd seeds three.
// Half of each have a model whose window is so small that checkpoints are common.
// A seed fixes every choice, but not the order of goroutines that run side by side.
func TestSimulation(t *testing.T) {
	tally := map[string]int{}
	for seed := range *seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { newSimulation(t, seed, tally).run() })
		})
	}
	for _, name := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%9d %s", tally[name], name)
	}
}

type simulation struct {
	*rand.Rand
	t      *testing.T
	data   *memory.Store
	faults *faults
	nodes  []*fixture
	owners []*owner
	tally  map[string]int
	trace  []string
}

// An owner is a user with what their pages know.
type owner struct {
	*audit
	user engine.User
	// claims holds every claim that was tried on each call, and granted those that were acknowledged.
	claims  map[string][]string
	granted map[[2]string]bool
	readers []*reader
	// place is where the user is, and chosen holds the pages that a run may be bound to.
	place  engine.Place
	chosen map[string]bool
	// navigating is the result or release whose navigation has yet to be reported, if any.
	navigating command
}

func newSimulation(t *testing.T, seed int, tally map[string]int) *simulation {
	s := &simulation{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, data: memory.New(), faults: &faults{}, tally: tally}
	open := func() enginetest.Store {
		if seed%2 == 0 {
			return s.data.Join().Store
		}
		return s.data.Join()
	}
	s.nodes = append(s.nodes, enginetest.Start(t, s.faults.on(open)))
	if seed%4 >= 2 {
		s.nodes[0].Model.Can.ContextTokens = 1500
	}
	for range seed % 2 * 2 {
		s.nodes = append(s.nodes, s.nodes[0].Join())
	}
	for _, name := range []string{"ann", "bob"} {
		o := &owner{
			audit: newAudit(engine.Key{Owner: name, Thread: "t"}), user: engine.User{Owner: name},
			claims: map[string][]string{}, granted: map[[2]string]bool{},
			place: engine.Place{ID: "A", Tab: "1"}, chosen: map[string]bool{},
		}
		for _, node := range s.nodes {
			o.readers = append(o.readers, &reader{node: node, user: o.user})
		}
		s.owners = append(s.owners, o)
	}
	return s
}

func pick[T any](s *simulation, items ...T) T { return items[s.IntN(len(items))] }

func (s *simulation) fail(format string, args ...any) {
	s.t.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(s.trace[max(0, len(s.trace)-30):], "\n"))
}

func (s *simulation) note(what string, details ...any) {
	s.tally[what]++
	s.trace = append(s.trace, fmt.Sprint(what, details))
}

func (s *simulation) run() {
	for range simulatedSteps {
		if s.IntN(4) == 0 {
			s.disturb()
		} else {
			s.act(pick(s, s.owners...), pick(s, 1, 1, 1, 2, 3))
		}
		s.nodes[0].Wait(pick[time.Duration](s, 0, 30, 30, 300) * time.Millisecond)
		s.check(false)
	}
	s.finish()
}

// disturb is what happens to servers, as against what users do.
func (s *simulation) disturb() {
	node := pick(s, s.nodes...)
	switch n := s.IntN(40); {
	case n < 14:
		s.note("stalls ended")
		node.Model.Resume()
	case n < 22:
		s.note("crashes")
		node.Restart(0)
	case n < 25:
		s.note("outages")
		for _, node := range s.nodes {
			node.Crash()
		}
		time.Sleep(pick(s, time.Minute, 11*time.Minute, 8*24*time.Hour))
		for _, node := range s.nodes {
			node.Boot()
		}
	case n < 28:
		s.note("waits")
		node.Wait(pick[time.Duration](s, 6, 6, 6, 121) * time.Second)
	case n < 36 || len(s.nodes) == 1:
		s.note("write faults")
		s.faults.set(nil, append(make([]fault, s.IntN(3)), pick[fault](s, failBefore, failAfter))...)
	case n < 38:
		s.note("pauses")
		node.Store.(faultyNode).Store.(*memory.Node).Expire()
		node.Wait(300 * time.Millisecond)
		node.Resume()
		node.Restart(0)
	default:
		s.note("notices lost or restored")
		s.faults.mute.Store(!s.faults.mute.Load())
	}
}

// act sends commands at the same moment, each to any node, and checks what was acknowledged.
func (s *simulation) act(o *owner, count int) {
	commands := make([]command, count)
	for i := range commands {
		commands[i] = s.choose(o, pick(s, s.nodes...))
	}
	receipts, errs := make([]engine.Receipt, count), make([]error, count)
	var wg sync.WaitGroup
	for i, c := range commands {
		wg.Go(func() { receipts[i], errs[i] = c.send() })
	}
	wg.Wait()
	synctest.Wait()
	s.audit(o)
	for i, c := range commands {
		r, err := receipts[i], errs[i]
		s.note("commands", o.key.Owner, c.name, c.call, c.claim, err)
		switch kind := kindOf(err); {
		case c.foreign && !errors.Is(err, engine.ErrNotFound):
			s.fail("a command on another owner's call got %v", err)
		case err != nil && !slices.Contains([]error{engine.ErrConflict, engine.ErrNotFound, engine.ErrBadValue, engine.ErrUnavailable}, kind):
			s.fail("unexpected error: %v", err)
		case err != nil:
			s.tally["commands refused"]++
		case !o.holds(r) || c.name == "send" && !o.messages[c.claim]:
			s.fail("%s was acknowledged, but is not stored", c.name)
		case c.name == "result" && o.lastClaims[c.call] != c.claim:
			s.fail("a result was acknowledged without the claim")
		case c.name == "claim":
			s.checkClaim(o, c, r)
		case r.Next != nil:
			s.tally["claims made by a result"]++
			s.checkClaim(o, command{call: c.next.Call, claim: c.next.Claim, place: c.place}, engine.Receipt{Call: r.Next, Repeat: r.Repeat})
		case c.unclaimed:
			s.tally["results before their claim"]++
		}
	}
}

// checkClaim holds a claim that was granted against its page and the call's other claims.
func (s *simulation) checkClaim(o *owner, c command, r engine.Receipt) {
	s.checkPlace(o, c, r)
	o.granted[[2]string{c.call, c.claim}] = true
	holders := slices.DeleteFunc(slices.Clone(o.claims[c.call]), func(claim string) bool { return !o.granted[[2]string{c.call, claim}] })
	if len(holders) > o.audit.claims[c.call] {
		s.fail("two pages hold one claim")
	}
}

func (s *simulation) audit(o *owner) {
	if err := o.catchUp(s.nodes[0], s.data); err != nil {
		s.fail("%v", err)
	}
}

func (s *simulation) check(complete bool) {
	for _, o := range s.owners {
		for _, r := range o.readers {
			if complete || s.IntN(3) > 0 {
				r.read()
			}
		}
		synctest.Wait()
		s.audit(o)
		for _, r := range o.readers {
			if err := r.compare(o.log, complete); err != nil {
				s.fail("a page of %s: %v", o.key.Owner, err)
			}
		}
	}
}

// finish ends the faults. Every run must then reach its end with a willing user's help, and no restart.
func (s *simulation) finish() {
	s.faults.set(nil)
	s.faults.mute.Store(false)
	node := s.nodes[0]
	for _, o := range s.owners {
		for round := 0; o.status.Live() || len(o.open()) > 0; round++ {
			if round == 100 {
				s.fail("the run of %s is stuck", o.key.Owner)
			}
			for _, c := range o.open() {
				if c.State == engine.CallStateReady {
					o.claims[c.ID] = append(o.claims[c.ID], fmt.Sprint("last", round))
				}
				for _, claim := range slices.Backward(append([]string{"none"}, o.claims[c.ID]...)) {
					_, _ = o.advance(node, c, claim)
				}
			}
			node.Resume()
			node.Wait(300 * time.Millisecond)
			s.audit(o)
			if o.status == engine.StatusSuspended && len(o.open()) == 0 {
				node.Wait(5 * time.Second) // for a page that never reports
			}
		}
	}
	s.check(false)
	if len(s.nodes) > 1 {
		node.Wait(61 * time.Second) // for notices that were lost
	}
	node.Wait(time.Second)
	s.check(true)
	for _, o := range s.owners {
		s.tally["events"] += len(o.log)
		for _, e := range o.log {
			if e.Type == engine.EventTrim {
				s.tally["checkpoints"]++
			}
			if e.Recap != nil {
				s.tally["summaries"]++
			}
			if e.Call != nil && e.Call.Moved {
				s.tally["calls that asked after a move"]++
			}
		}
		for _, e := range o.calls {
			s.tally["calls"]++
			if e.Call.Granted {
				s.tally["calls under a grant"]++
			}
			if e.Call.Undoes != "" {
				s.tally["undo calls"]++
			}
			s.tally["calls "+string(e.Call.Outcome)]++
		}
		for _, r := range o.readers {
			r.close()
		}
	}
}

// script returns a few random steps.
func (s *simulation) script(depth int) string {
	var words []string
	for range 1 + s.IntN(3) {
		if s.IntN(3) == 0 {
			words = append(words, `say "Let me " stall say "see."`)
		}
		for range 1 + s.IntN(3) {
			word := pick(s, "look", "paint", "move", "measure", `erase {"id":1}`, "copy copy", `echo {"text":`+string(quoted(700))+`}`, "pay", "ship", "poll",
				pick(s, "nonesuch", `paint {"color":1}`, "explode", `fail "Overloaded."`), `ask_user {"question":"?","type":"text"}`, "delegate_scout")
			if word == "delegate_scout" && depth < 2 {
				word += ` {"task":` + string(must(json.Marshal(s.script(depth+1)))) + `}`
			}
			words = append(words, word)
		}
		words = append(words, ";")
	}
	return strings.Join(words, " ")
}
