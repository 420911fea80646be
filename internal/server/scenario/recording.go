package scenario

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine"
)

// A recording is a thread's log, sorted into what a scenario needs.
type recording struct {
	setting setting
	turns   []*recordedTurn
	calls   map[string]*recordedCall
	// page is as it stood at the last event read.
	page page
	// toolsIn returns the tools in an event's ToolsFile.
	toolsIn func(file string) []pageTool
}

type recordedTurn struct {
	message *engine.Event
	// page is as it stood for the turn's first step.
	page  page
	calls []*recordedCall
	// lastOfPage is the last call that the page has given a result.
	lastOfPage *recordedCall
	// steps are the agent's own, and answer is the first that answered the message.
	steps    []*engine.Event
	answer   *engine.Event
	feedback *engine.Feedback
}

type recordedCall struct {
	seenCall
	// page is what changed with the call's result.
	page page
}

func record(log []*engine.Event, toolsIn func(file string) []pageTool) *recording {
	r := &recording{calls: map[string]*recordedCall{}, page: page{Tools: []pageTool{}, Context: json.RawMessage("null")}, toolsIn: toolsIn}
	for _, e := range log {
		switch {
		case e.StartsTurn():
			r.setting.Agent = e.Lane
			r.turns = append(r.turns, &recordedTurn{message: e, page: r.page})
		case e.Type == engine.EventRetract:
			r.turns = slices.DeleteFunc(r.turns, func(t *recordedTurn) bool { return slices.Contains(e.Withdrawn, t.message.Seq) })
		case e.Type == engine.EventFeedback:
			r.addFeedback(e.Feedback)
		case len(r.turns) > 0:
			r.addToTurn(r.turns[len(r.turns)-1], e)
		}
	}
	return r
}

func (r *recording) addFeedback(f *engine.Feedback) {
	for _, t := range r.turns {
		if t.answer != nil && t.answer.Seq == f.Seq {
			t.feedback = f
		}
	}
}

func (r *recording) addToTurn(t *recordedTurn, e *engine.Event) {
	switch {
	case e.ToolsFile != "":
		r.changePage(t, page{Tools: r.toolsIn(e.ToolsFile)})
	case e.Note != nil:
		r.addNote(t, e.Note)
	case t.answer != nil:
		// The user has asked for another answer. A play ends with the first.
	case e.Call != nil:
		r.addCall(t, e.Call)
	case e.Role == engine.RoleAssistant && e.Parent == "" && !e.Partial:
		t.steps = append(t.steps, e)
		if e.IsAnswer() {
			t.answer = e
		}
	case e.Status == engine.StatusDone:
		t.answer = &engine.Event{} // it ran into the model's limit of output
	}
}

func (r *recording) addCall(t *recordedTurn, call *engine.Call) {
	if call.IsSide() || call.Late != nil || call.Tool == engine.RecallTool {
		return
	}
	known := r.calls[call.ID]
	if known == nil {
		known = &recordedCall{}
		r.calls[call.ID] = known
		t.calls = append(t.calls, known)
		// Any later approval is for a cause that a play does not have, such as a long wait.
		known.asked = call.State == engine.CallStateAwaitingApproval && !call.Stale && !call.Moved
	}
	known.Call = call
	if call.Kind == engine.CallKindClient && call.Tries > 0 && call.State == engine.CallStateDone {
		t.lastOfPage = known
	}
}

var (
	timeZoneNote = regexp.MustCompile(`time zone is (\S+) \(`)
	languageNote = regexp.MustCompile(`language is (\S+)\.$`)
)

// addNote reads back what the engine has told the model of the page and the user. The log has these nowhere else.
func (r *recording) addNote(t *recordedTurn, note *engine.Note) {
	claims, isClaims := strings.CutPrefix(note.Text, engine.ClaimsNoteStart)
	switch {
	case note.IsContext:
		_, context, _ := strings.Cut(note.Text, "\n")
		if context != string(r.page.Context) {
			r.changePage(t, page{Context: json.RawMessage(context)})
		}
	case isClaims:
		r.setting.Claims = mergeClaims(r.setting.Claims, claims)
	case strings.HasPrefix(note.Text, engine.DateNoteStart):
		if found := timeZoneNote.FindStringSubmatch(note.Text); found != nil {
			r.setting.TimeZone = found[1]
		}
		if found := languageNote.FindStringSubmatch(note.Text); found != nil {
			r.setting.Language = found[1]
		}
	}
}

// changePage puts a change where a play can make it: with the message, or with the page's last result.
func (r *recording) changePage(t *recordedTurn, change page) {
	r.page = r.page.changedBy(change)
	switch {
	case t.answer != nil:
	case t.lastOfPage != nil:
		t.lastOfPage.page = t.lastOfPage.page.changedBy(change)
	case len(t.calls) == 0:
		t.page = r.page
	}
}

// note tells the file's reader how the turn went.
func (t *recordedTurn) note() string {
	if t.answer == nil {
		return "The run did not get to an answer."
	}
	note := "The answer was: " + t.answer.Text()
	if f := t.feedback; f != nil && f.Rating != engine.RatingNone {
		note = strings.TrimSpace(fmt.Sprintf("Rated %s. %s", f.Rating, f.Comment)) + "\n" + note
	}
	return note
}
