package scenario

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

// A seenCall is a call of a turn, with whether it has awaited approval.
type seenCall struct {
	*engine.Call
	asked bool
}

// modelsInput is the input before any edit of the user's.
func (c seenCall) modelsInput() json.RawMessage {
	if c.Proposed != nil {
		return c.Proposed
	}
	return c.Input
}

func (c seenCall) String() string { return describe(c.Tool, c.modelsInput()) }

func (p callPattern) String() string { return describe(p.Tool, p.Input) }

func (p callPattern) fits(call seenCall) bool {
	return p.Tool == call.Tool && holds(call.modelsInput(), p.Input) && (p.Asks == nil || *p.Asks == call.asked)
}

// holds reports whether a value has all that part has. An object may have more members, at any
// depth, but a list has the same items in the same order. Every value holds a part that is left out.
func holds(value, part []byte) bool {
	switch {
	case len(part) == 0:
		return true
	case len(value) == 0:
		return false
	case part[0] != value[0] || part[0] != '{' && part[0] != '[':
		return jsonvalue.Equal(value, part)
	}
	members, wanted := maps.Collect(jsonvalue.Members(value)), 0
	for name, member := range jsonvalue.Members(part) {
		if !holds(members[name], member) {
			return false
		}
		wanted++
	}
	return part[0] == '{' || wanted == len(members)
}

func mentions(text, words string) bool { return strings.Contains(plain(text), plain(words)) }

var typography = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "\u2011", "-")

// plain evens out what a reader would not tell apart: letter case, spaces, curled quotes and the encodings of an accent.
func plain(text string) string {
	text = typography.Replace(norm.NFC.String(text))
	return strings.ToLower(strings.Join(strings.Fields(text), " "))
}

// pairInOrder returns for each pattern the index of its own call, or -1. Each call comes after the one before.
func pairInOrder(patterns []callPattern, calls []seenCall) (paired []int) {
	next := 0
	for _, pattern := range patterns {
		found := slices.IndexFunc(calls[next:], pattern.fits)
		if found >= 0 {
			found += next
			next = found + 1
		}
		paired = append(paired, found)
	}
	return paired
}

// pairInAnyOrder is pairInOrder without the order. A loose pattern gives its call up to a strict one, if it can take another.
func pairInAnyOrder(patterns []callPattern, calls []seenCall) []int {
	paired := slices.Repeat([]int{-1}, len(patterns))
	var seat func(pattern int, tried []bool) bool
	seat = func(pattern int, tried []bool) bool {
		for i, call := range calls {
			if tried[i] || !patterns[pattern].fits(call) {
				continue
			}
			tried[i] = true
			if holder := slices.Index(paired, i); holder < 0 || seat(holder, tried) {
				paired[pattern] = i
				return true
			}
		}
		return false
	}
	for pattern := range patterns {
		seat(pattern, make([]bool, len(calls)))
	}
	return paired
}
