//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
)

type peerEvent struct {
	Type, Delta, ErrorText, ToolCallID string
	Ref                                json.RawMessage
	Input                              struct {
		EntityID string `json:"entityId"`
	}
}

// postToPeer reads the answer to its end, and returns its text and tool call.
func postToPeer(url string, body any) (text string, call peerEvent, err error) {
	var reported error
	err = post(url, http.Header{"Content-Type": {"application/json"}}, body, func(e peerEvent) {
		switch e.Type {
		case "text-delta":
			text += e.Delta
		case "call", "tool-input-available":
			call = e
		case "error":
			reported = errors.New(e.ErrorText)
		}
	})
	return text, call, cmp.Or(err, reported)
}

// stateful speaks to a server that keeps the thread.
func stateful(base, id string) thread {
	return func() (func() (string, error), error) {
		_, call, err := postToPeer(base+"/send", object{"thread": id, "text": prompt})
		if err != nil || call.Input.EntityID != "cube" {
			return nil, cmp.Or(err, errNoCall)
		}
		return func() (string, error) {
			text, _, err := postToPeer(base+"/result", object{"thread": id, "ref": call.Ref, "output": object{"ok": true}})
			return text, err
		}, nil
	}
}

// stateless does what the AI SDK's useChat does: it keeps the history and posts all of it.
func stateless(base, _ string) thread {
	var mu sync.Mutex
	var history []object
	with := func(earlier []object, role string, parts ...object) []object {
		return append(slices.Clip(earlier), object{"id": fmt.Sprint("m", len(earlier)), "role": role, "parts": parts})
	}
	return func() (func() (string, error), error) {
		asked := with(history, "user", object{"type": "text", "text": prompt})
		_, call, err := postToPeer(base+"/chat", object{"messages": asked})
		if err != nil || call.Input.EntityID != "cube" {
			return nil, cmp.Or(err, errNoCall)
		}
		step := object{"type": "step-start"}
		result := object{"type": "tool-frameObject", "toolCallId": call.ToolCallID, "state": "output-available", "input": call.Input, "output": object{"ok": true}}
		return func() (string, error) {
			text, _, err := postToPeer(base+"/chat", object{"messages": with(asked, "assistant", step, result)})
			mu.Lock()
			defer mu.Unlock()
			history = with(asked, "assistant", step, result, step, object{"type": "text", "text": text})
			return text, err
		}, nil
	}
}
