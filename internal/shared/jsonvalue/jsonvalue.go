// Package jsonvalue reads, writes and compares the JSON that Errand keeps.
package jsonvalue

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"strconv"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxDepth keeps a stored value well within the depth that can be read back.
const MaxDepth = 1000

// Options allow text that a model has cut inside a character. Raw values have
// been checked for repeated names on their way in, so they are not checked again.
var Options = jsonv2.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Encode is for Errand's own types, whose raw values are valid. It panics for any other.
func Encode(v any) []byte { return encode(v, Options) }

func encode(v any, options jsonv2.Options) []byte {
	data, err := jsonv2.Marshal(v, options)
	if err != nil {
		panic(fmt.Errorf("encoding %T: %w", v, err))
	}
	return data
}

// Decode reads what encode writes.
func Decode(data []byte, v any) error { return jsonv2.Unmarshal(data, v, Options) }

// Absent reports whether a value is left out or null.
func Absent(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

// Canonical returns valid JSON in a form that is the same for equal values.
func Canonical(value []byte) string {
	v := jsontext.Value(bytes.Clone(value))
	if err := v.Canonicalize(jsontext.CanonicalizeRawInts(false), Options); err != nil {
		return string(value)
	}
	return string(v)
}

// Equal reports whether two values are equal, however they are written.
func Equal(a, b json.RawMessage) bool { return bytes.Equal(a, b) || Canonical(a) == Canonical(b) }

// TooDeep reports whether a value is nested deeper than the limit.
func TooDeep(value []byte, limit int) bool {
	if bytes.Count(value, []byte{'{'})+bytes.Count(value, []byte{'['}) <= limit {
		return false
	}
	d := jsontext.NewDecoder(bytes.NewBuffer(value), Options)
	for d.StackDepth() <= limit {
		if _, err := d.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// Members yields the members of a valid object in order, or the items of a valid array, named by their index.
// The values are parts of text.
func Members(text []byte) iter.Seq2[string, jsontext.Value] {
	return func(yield func(string, jsontext.Value) bool) {
		d := jsontext.NewDecoder(bytes.NewBuffer(text), Options)
		opening, _ := d.ReadToken() // after an error, the depth stays 0
		isObject := opening.Kind() == '{'
		for i := 0; d.StackDepth() > 0 && d.PeekKind() != '}' && d.PeekKind() != ']'; i++ {
			name := strconv.Itoa(i)
			if isObject {
				token, _ := d.ReadToken() // after an error, ReadValue fails too
				name = token.String()
			}
			value, err := d.ReadValue()
			end := int(d.InputOffset())
			if err != nil || !yield(name, text[end-len(value):end:end]) {
				return
			}
		}
	}
}
