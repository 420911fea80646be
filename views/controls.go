package views

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A schema is the part of a JSON Schema that a form is made from.
type schema struct {
	Type        any               `json:"type"`
	Title       string            `json:"title"`
	Description string            `json:"description"`
	Enum        []jsontext.Value  `json:"enum"`
	Properties  map[string]schema `json:"properties"`
	Required    []string          `json:"required"`
}

// readSchema returns the zero schema for one that it cannot read, whose input is then edited as JSON.
func readSchema(text jsontext.Value) schema {
	if len(text) == 0 {
		return schema{}
	}
	var s schema
	if json.Unmarshal(text, &s) != nil {
		return schema{}
	}
	return s
}

// kind returns the schema's one type. A value that may also be null counts as its other type.
func (s *schema) kind() any {
	if types, ok := s.Type.([]any); ok && len(types) == 2 {
		if i := slices.Index(types, any("null")); i >= 0 {
			return types[1-i]
		}
	}
	return s.Type
}

// A control edits one member of a call's input: by choice if it has options,
// as a number if it has a step, and else as text.
type control struct {
	name, label, help string
	// value and options are JSON, but the value of a text is the text.
	value    string
	options  []string
	step     string
	required bool
}

// controlsOf returns a form for an input, if its schema is flat and covers all of it.
func controlsOf(input, schemaText []byte) (controls []control, flat bool) {
	s := readSchema(schemaText)
	add := func(name string, value jsontext.Value) bool {
		c, ok := controlOf(s.Properties[name], value)
		c.name, c.label, c.required = name, cmp.Or(c.label, humanize(name)), slices.Contains(s.Required, name)
		controls = append(controls, c)
		delete(s.Properties, name)
		return ok
	}
	for name, value := range members(input) {
		if !add(name, value) {
			return nil, false
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if !add(name, nil) {
			return nil, false
		}
	}
	return controls, true
}

func controlOf(s schema, value jsontext.Value) (c control, ok bool) {
	c = control{label: s.Title, help: s.Description}
	if value.Kind() != 'n' {
		c.value = string(value)
	}
	for _, option := range s.Enum {
		_ = option.Canonicalize() // so that it is spelled as the input's value is; it is valid JSON
		c.options = append(c.options, string(option))
	}
	switch kind := s.kind(); {
	case c.options != nil:
		return c, value == nil || slices.Contains(c.options, string(value))
	case kind == "boolean":
		c.options = []string{"true", "false"}
	case kind == "integer":
		c.step = "1"
	case kind == "number":
		c.step = "any"
	case kind == "string":
		return c, c.value == "" || json.Unmarshal(value, &c.value) == nil
	default:
		return c, false
	}
	return c, true
}
