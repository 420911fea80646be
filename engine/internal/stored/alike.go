package stored

import (
	"reflect"
	"slices"

	"github.com/errand-chat/errand/engine/internal/state"
)

// Every claim and every result reads and writes the whole head, so what is stored for
// each of n parallel calls is handled n² times. This file keeps that part small.

// folded returns a copy of a thread in its stored form. The thread itself is not changed.
func folded(t *state.Thread) *state.Thread {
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
func foldedLane(l state.Lane) *state.Lane {
	all := l.Calls
	l.Calls = nil
	var bare state.OpenCall
	for at, o := range all {
		like := slices.IndexFunc(l.Calls, func(earlier *state.OpenCall) bool {
			if earlier.Call.Tool != o.Call.Tool || earlier.Call.State != o.Call.State || earlier.Claim != o.Claim {
				return false
			}
			bare = *o
			bare.Call.ID, bare.Call.Input, bare.Seq, bare.Decided, bare.Job = earlier.Call.ID, earlier.Call.Input, earlier.Seq, earlier.Decided, earlier.Job
			return reflect.DeepEqual(&bare, earlier)
		})
		if like < 0 {
			l.Calls = append(l.Calls, new(*o))
			continue
		}
		l.Alike = append(l.Alike, state.AlikeCall{At: at, Like: like, ID: o.Call.ID, Input: o.Call.Input, Seq: o.Seq, Decided: o.Decided, Job: o.Job})
	}
	return &l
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
			o := &calls[i]
			*o = *whole[alike.Like]
			o.Call.ID, o.Call.Input, o.Seq, o.Decided, o.Job = alike.ID, alike.Input, alike.Seq, alike.Decided, alike.Job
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
