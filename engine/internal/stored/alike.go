package stored

import (
	"reflect"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
)

// Every claim and every result reads and writes the whole head, so what is stored for
// each of n parallel calls is handled n² times. This file keeps that part small.

// folded returns a thread in its stored form. The thread itself is not changed.
func folded(t *state.Thread) *state.Thread {
	if calls := slices.Collect(t.Calls()); len(calls) < 2 {
		return t
	}
	short := *t
	if t.Run != nil {
		short.Run = new(*t.Run)
		short.Run.Lanes = nil
	}
	for _, l := range t.Lanes() {
		lane := *l
		lane.Calls, lane.Alike = foldCalls(l.Calls)
		short.Run.Lanes = append(short.Run.Lanes, &lane)
	}
	short.Side, short.SideAlike = foldCalls(t.Side)
	shareTerms(&short)
	return &short
}

// foldCalls returns a short form of each call that is like an earlier one, and copies of the others.
// A call is held only against the last whole one of its tool and state.
func foldCalls(all []*state.OpenCall) (whole []*state.OpenCall, alikes []state.AlikeCall) {
	type sort struct {
		tool  string
		state chat.CallState
	}
	lastWhole := map[sort]int{}
	var rebuilt state.OpenCall
	for at, o := range all {
		own := sort{o.Call.Tool, o.Call.State}
		if like, found := lastWhole[own]; found {
			short := state.AlikeCall{
				At: at, Like: like, ID: o.Call.ID, Input: o.Call.Input, Seq: o.Seq, Later: o.Since.Sub(whole[like].Since).Milliseconds(),
				Claim: o.Claim, Decided: o.Decided, Job: o.Job, Undoes: o.Call.Undoes,
			}
			rebuilt = rebuild(&short, whole[like])
			if reflect.DeepEqual(&rebuilt, o) {
				alikes = append(alikes, short)
				continue
			}
		}
		lastWhole[own] = len(whole)
		whole = append(whole, new(*o))
	}
	return whole, alikes
}

// rebuild returns the call that a short form stands for.
func rebuild(short *state.AlikeCall, like *state.OpenCall) state.OpenCall {
	o := *like
	o.Call.ID, o.Call.Input, o.Call.Undoes = short.ID, short.Input, short.Undoes
	o.Seq, o.Since = short.Seq, like.Since.Add(time.Duration(short.Later)*time.Millisecond)
	o.Claim, o.Decided, o.Job = short.Claim, short.Decided, short.Job
	return o
}

// shareTerms keeps one copy of each tool's schemas.
func shareTerms(t *state.Thread) {
	var firsts []*state.OpenCall
	for o := range t.Calls() {
		if o.Terms.InputSchema == nil && o.Terms.OutputSchema == nil {
			continue
		}
		if i := slices.IndexFunc(firsts, func(first *state.OpenCall) bool { return first.Terms.Equal(o.Terms) }); i >= 0 {
			o.Terms, o.SameTermsAs = state.Terms{}, firsts[i].Call.ID
		} else {
			firsts = append(firsts, o)
		}
	}
}

// unfold turns a well-formed thread in its stored form into the one that transitions use.
func unfold(t *state.Thread) {
	for o := range t.Calls() {
		if o.SameTermsAs != "" {
			o.Terms, o.SameTermsAs = t.FindCall(o.SameTermsAs).Terms, ""
		}
	}
	for _, l := range t.Lanes() {
		l.Calls, l.Alike = unfoldCalls(l.Calls, l.Alike), nil
	}
	t.Side, t.SideAlike = unfoldCalls(t.Side, t.SideAlike), nil
}

func unfoldCalls(whole []*state.OpenCall, alikes []state.AlikeCall) []*state.OpenCall {
	all := slices.Clone(whole)
	calls := make([]state.OpenCall, len(alikes))
	for i, alike := range alikes {
		calls[i] = rebuild(&alike, whole[alike.Like])
		o := &calls[i]
		// Transitions change these two in place.
		o.EndedClaims = slices.Clone(o.EndedClaims)
		if o.Call.Page != nil {
			o.Call.Page = new(*o.Call.Page)
		}
		all = slices.Insert(all, alike.At, o)
	}
	return all
}

// canUnfold reports whether each short form has a call of its kind to be like, and a place to go.
func canUnfold(whole []*state.OpenCall, alikes []state.AlikeCall) bool {
	if slices.Contains(whole, nil) {
		return false
	}
	for i, alike := range alikes {
		if alike.Like < 0 || alike.Like >= len(whole) || alike.At < 0 || alike.At > len(whole)+i {
			return false
		}
		if (alike.Undoes == "") != (whole[alike.Like].Call.Undoes == "") {
			return false
		}
	}
	return true
}
