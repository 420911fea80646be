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
		short.Run.Lanes = append(short.Run.Lanes, foldedLane(*l))
	}
	short.Side = nil
	for _, o := range t.Side {
		short.Side = append(short.Side, new(*o))
	}
	shareTerms(&short)
	return &short
}

// foldedLane moves each call that is like an earlier one from Calls to Alike.
// A call is held only against the last whole one of its tool and state.
func foldedLane(l state.Lane) *state.Lane {
	type sort struct {
		tool  string
		state chat.CallState
	}
	all, lastWhole := l.Calls, map[sort]int{}
	l.Calls = nil
	var rebuilt state.OpenCall
	for at, o := range all {
		own := sort{o.Call.Tool, o.Call.State}
		if like, found := lastWhole[own]; found {
			short := state.AlikeCall{
				At: at, Like: like, ID: o.Call.ID, Input: o.Call.Input, Seq: o.Seq, Later: o.Since.Sub(l.Calls[like].Since).Milliseconds(),
				Claim: o.Claim, Decided: o.Decided, Job: o.Job,
			}
			rebuilt = rebuild(&short, l.Calls[like])
			if reflect.DeepEqual(&rebuilt, o) {
				l.Alike = append(l.Alike, short)
				continue
			}
		}
		lastWhole[own] = len(l.Calls)
		l.Calls = append(l.Calls, new(*o))
	}
	return &l
}

// rebuild returns the call that a short form stands for.
func rebuild(short *state.AlikeCall, like *state.OpenCall) state.OpenCall {
	o := *like
	o.Call.ID, o.Call.Input = short.ID, short.Input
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
		whole := slices.Clone(l.Calls)
		calls := make([]state.OpenCall, len(l.Alike))
		for i, alike := range l.Alike {
			calls[i] = rebuild(&alike, whole[alike.Like])
			o := &calls[i]
			// Transitions change these two in place.
			o.EndedClaims = slices.Clone(o.EndedClaims)
			if o.Call.Page != nil {
				o.Call.Page = new(*o.Call.Page)
			}
			l.Calls = slices.Insert(l.Calls, alike.At, o)
		}
		l.Alike = nil
	}
}

// canUnfold reports whether each of a lane's Alike has a call to be like and a place to go.
func canUnfold(l *state.Lane) bool {
	for i, alike := range l.Alike {
		if alike.Like < 0 || alike.Like >= len(l.Calls) || alike.At < 0 || alike.At > len(l.Calls)+i {
			return false
		}
	}
	return true
}
