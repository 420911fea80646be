package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine"
)

func (e *expectations) assertsSomething() bool {
	return e.Calls != nil || e.NoOthers || len(e.NeverCalls)+len(e.Says)+len(e.NeverSays)+len(e.Matches) > 0
}

// A verdict collects how a turn differs from what was expected.
type verdict struct {
	*expectations
	at       place
	problems []string
}

func (v *verdict) add(at place, format string, args ...any) {
	v.problems = append(v.problems, at.String()+": "+fmt.Sprintf(format, args...))
}

// judge returns what is wrong with a turn that has ended, each with its line.
func judge(t *turn, transcript *engine.Transcript, responses *responder) []string {
	v := verdict{expectations: &t.Exchange.Expect, at: t.at.key("expect")}
	var calls []seenCall
	for _, e := range transcript.Entries {
		if e.Call != nil && e.Call.Tool != engine.RecallTool {
			calls = append(calls, seenCall{e.Call, responses.asked[e.Call.ID]})
		}
	}
	said := wordsIn(transcript.Entries)
	v.checkForbidden(calls, said)
	// What a run did not get to is no news beside why it ended.
	switch {
	case transcript.Status == engine.StatusFailed:
		v.add(t.at.key("message"), "the run failed: %s", printable(transcript.Error))
	case responses.problem != "":
		v.problems = append(v.problems, responses.problem)
	case !responses.wasCutShort:
		v.checkCalls(calls)
		v.checkWords(said)
	}
	return v.problems
}

// wordsIn returns all that the agent itself has said to the user, without its delegates' words.
func wordsIn(events []*engine.Event) string {
	var texts []string
	for _, e := range events {
		if e.Role == engine.RoleAssistant && e.Parent == "" && e.Text() != "" {
			texts = append(texts, e.Text())
		}
	}
	return strings.Join(texts, "\n")
}

// checkForbidden also counts a call that the engine has rejected, since the model tried.
func (v *verdict) checkForbidden(calls []seenCall, said string) {
	for i, pattern := range v.NeverCalls {
		if at := slices.IndexFunc(calls, pattern.fits); at >= 0 {
			v.add(v.at.item("never_calls", i), "it must never call %s, but called %s", pattern, calls[at])
		}
	}
	for i, words := range v.NeverSays {
		if mentions(said, words) {
			v.add(v.at.item("never_says", i), "it must never say %q, but did", words)
		}
	}
}

func (v *verdict) checkWords(said string) {
	for i, words := range v.Says {
		if !mentions(said, words) {
			v.add(v.at.item("says", i), "it did not say %q", words)
		}
	}
	for i, pattern := range v.Matches {
		if !regexp.MustCompile(pattern).MatchString(said) {
			v.add(v.at.item("matches", i), "nothing that it said matches %s", printable(pattern))
		}
	}
}

// checkCalls leaves out the calls that the engine has rejected, since none of them could run.
func (v *verdict) checkCalls(all []seenCall) {
	calls := slices.DeleteFunc(slices.Clone(all), func(c seenCall) bool { return c.Outcome == engine.OutcomeRejected })
	pair := pairInOrder
	if v.AnyOrder {
		pair = pairInAnyOrder
	}
	paired := pair(v.Calls, calls)
	var others []seenCall
	for i, call := range calls {
		if !slices.Contains(paired, i) {
			others = append(others, call)
		}
	}
	for i, pattern := range v.Calls {
		if paired[i] < 0 {
			v.add(v.at.item("calls", i), "expected the call %s, but %s", pattern, whyMissing(pattern, others))
		}
	}
	if allowsOthers := !v.NoOthers && (v.Calls == nil || len(v.Calls) > 0); !allowsOthers && len(others) > 0 {
		v.add(v.at.key("calls"), "expected no other call, but it called %s", others[0])
	}
}

// whyMissing goes by the calls that no pattern has taken.
func whyMissing(pattern callPattern, others []seenCall) string {
	if slices.ContainsFunc(others, pattern.fits) {
		return "it came too early; set `any_order: true` if the order does not matter"
	}
	for _, call := range others {
		switch {
		case call.Tool != pattern.Tool:
		case !holds(call.modelsInput(), pattern.Input):
			return "it called " + call.String()
		case call.asked:
			return "it asked for approval"
		default:
			return "it did not ask for approval"
		}
	}
	return "there was none"
}
