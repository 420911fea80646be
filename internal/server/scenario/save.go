package scenario

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/shorten"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

// ErrUnsavable is wrapped by an error that says why a thread makes no scenario.
var ErrUnsavable = errors.New("cannot be saved as a scenario")

var errTooLarge = fmt.Errorf("%w: with its files it is larger than %d MiB", ErrUnsavable, maxFileBytes>>20)

// Save returns a stored thread as a file of one scenario, which expects the agent to do the same again.
func Save(ctx context.Context, store engine.Store, key engine.Key) ([]byte, error) {
	log, err := engine.Log(ctx, store, key)
	if err != nil {
		return nil, err
	}
	s := saver{readFile: func(id string) (engine.File, error) { return engine.FileIn(ctx, store, key, id) }}
	scenario := s.scenario(record(log, s.toolsIn))
	if s.err != nil {
		return nil, s.err
	}
	if len(scenario.Turns) == 0 {
		return nil, fmt.Errorf("%w: the model has not answered or called a tool in it", ErrUnsavable)
	}
	text, err := yamlfile.FromJSON(jsonvalue.Encode(document{Scenarios: []Scenario{scenario}}))
	if len(text) > maxFileBytes {
		return nil, errTooLarge
	}
	return text, err
}

// A saver turns a recording into a scenario. It keeps its first error.
type saver struct {
	readFile  func(id string) (engine.File, error)
	fileBytes int
	// page is what a play will have after the turns so far.
	page page
	err  error
}

func (s *saver) scenario(r *recording) Scenario {
	s.page = page{Tools: []pageTool{}, Context: json.RawMessage("null")}
	scenario := Scenario{Setting: r.setting}
	for _, recorded := range r.turns {
		calls := slices.DeleteFunc(slices.Clone(recorded.calls), func(c *recordedCall) bool { return c.Outcome == engine.OutcomeRejected })
		stopAt := stopOf(recorded, calls)
		// Nothing says what such a turn would have done, so a play could not be kept from going astray.
		if recorded.answer == nil && stopAt == nil {
			continue
		}
		scenario.Turns = append(scenario.Turns, s.turn(recorded, calls, stopAt))
	}
	if len(scenario.Turns) > 0 {
		scenario.Name = shorten.Text(strings.Join(strings.Fields(scenario.Turns[0].Exchange.Message), " "), 60)
	}
	return scenario
}

// stopOf returns the call at which a play must stop a turn that has no answer: the first that did not end by itself, or else the last.
func stopOf(t *recordedTurn, calls []*recordedCall) (stopAt *recordedCall) {
	if t.answer != nil {
		return nil
	}
	for _, call := range calls {
		if call.Kind == engine.CallKindDelegation || call.Outcome == engine.OutcomeDeclined && call.Tries == 0 && !call.asked {
			continue // a play is not asked about these
		}
		stopAt = call
		if call.Outcome == "" || call.Outcome == engine.OutcomeStopped {
			break
		}
	}
	return stopAt
}

func (s *saver) turn(recorded *recordedTurn, calls []*recordedCall, stopAt *recordedCall) turn {
	t := turn{Exchange: exchange{Message: recorded.message.Text(), Note: recorded.note(), Files: s.files(recorded.message.Files)}}
	if !reflect.DeepEqual(recorded.page.Tools, s.page.Tools) {
		t.Page.Tools = recorded.page.Tools
	}
	if !slices.Equal(recorded.page.Context, s.page.Context) {
		t.Page.Context = recorded.page.Context
	}
	s.page = recorded.page

	expect := expectations{Calls: []callPattern{}}
	uses, perStep := map[string]int{}, map[uint64]int{}
	for _, call := range calls {
		uses[call.Tool]++
		perStep[call.Step]++
		expect.AnyOrder = expect.AnyOrder || perStep[call.Step] > 1
	}
	for _, call := range calls {
		pattern := patternOf(call)
		if stopAt == nil || call.Step <= stopAt.Step {
			expect.Calls = append(expect.Calls, pattern)
		}
		if call.Kind == engine.CallKindDelegation {
			continue
		}
		res := s.result(call, call == stopAt)
		if uses[call.Tool] > 1 {
			res.Input = pattern.Input
		}
		t.Exchange.Results = append(t.Exchange.Results, res)
	}
	if recorded.answer != nil {
		expect.Says = factsIn(wordsIn(recorded.steps), calls)
	}
	t.Exchange.Expect = expect
	return t
}

// patternOf leaves out the input of a question or a task, which a model words anew each time.
func patternOf(call *recordedCall) callPattern {
	pattern := callPattern{Tool: call.Tool}
	isProse := call.Kind == engine.CallKindQuestion || call.Kind == engine.CallKindDelegation
	if input := call.modelsInput(); !isProse && string(input) != "{}" {
		pattern.Input = input
	}
	if call.asked {
		pattern.Asks = new(true)
	}
	return pattern
}

func (s *saver) result(call *recordedCall, stops bool) result {
	res := result{Tool: call.Tool}
	switch isQuestion := call.Kind == engine.CallKindQuestion; {
	case stops, call.Outcome == "":
		res.Stop = true
	case isQuestion && call.Outcome == engine.OutcomeSucceeded:
		res.Answer = call.Output
	case isQuestion, call.Outcome == engine.OutcomeSkipped && call.asked:
		res.Skip = true
	case call.Outcome == engine.OutcomeDeclined && call.asked:
		res.Decline, res.Reason = true, call.Reason
	case call.Outcome == engine.OutcomeSucceeded:
		res.Output, res.Files = call.Output, s.files(call.Files)
	default:
		res.Error = call.Error
	}
	if res.runsTool() {
		res.Page = call.page
		s.page = s.page.changedBy(call.page)
		if call.asked && call.Proposed != nil {
			res.Edit = call.Input
		}
	}
	return res
}

func (s *saver) files(refs []engine.FileRef) (files []attachment) {
	for _, ref := range refs {
		s.fileBytes += base64.StdEncoding.EncodedLen(ref.Size)
		if s.err == nil && s.fileBytes > maxFileBytes {
			s.err = errTooLarge
		}
		if s.err != nil {
			return nil
		}
		var f engine.File
		f, s.err = s.readFile(ref.ID)
		files = append(files, attachment{Name: ref.Name, Type: ref.Type, Base64: base64.StdEncoding.EncodeToString(f.Data)})
	}
	return files
}

func (s *saver) toolsIn(id string) []pageTool {
	var declared []engine.PageTool
	f, err := s.readFile(id)
	if err == nil {
		err = jsonvalue.Decode(f.Data, &declared)
	}
	s.err = cmp.Or(s.err, err)
	return pageToolsOf(declared)
}

// factsIn returns a few values from the tools' outputs that the agent has passed on.
// A model words each answer anew, but these should come back. Very short ones would match by chance.
func factsIn(said string, calls []*recordedCall) (facts []string) {
	const maxFacts, minBytes, maxBytes = 3, 3, 60
	for _, call := range calls {
		if call.Kind == engine.CallKindDelegation {
			continue
		}
		values := jsontext.NewDecoder(strings.NewReader(string(call.Output)), jsonvalue.Options)
		for len(facts) < maxFacts {
			token, err := values.ReadToken()
			if err != nil {
				break
			}
			container, length := values.StackIndex(values.StackDepth())
			isName := container == '{' && length%2 == 1
			if isName || token.Kind() != '"' && token.Kind() != '0' {
				continue
			}
			fact := strings.TrimSpace(token.String())
			if len(fact) >= minBytes && len(fact) <= maxBytes && !slices.Contains(facts, fact) && strings.Contains(said, fact) {
				facts = append(facts, fact)
			}
		}
	}
	return facts
}

// mergeClaims joins what the models of a thread were told, which differs from agent to agent.
func mergeClaims(known json.RawMessage, told string) json.RawMessage {
	var all, more jsonvalue.Exact
	_ = jsonvalue.Decode(known, &all) // at first there are none
	if jsonvalue.Decode([]byte(told), &more) != nil {
		return known
	}
	maps.Copy(more, all)
	return json.RawMessage(jsonvalue.Canonical(jsonvalue.Encode(more)))
}
