package demo

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/errand-chat/errand/engine"
)

// Calling any tool by its name, so that a new one can be tried with no key.

var (
	humps  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	number = regexp.MustCompile(`-?\b\d+(\.\d+)?\b`)
	filler = regexp.MustCompile(`(?i)^([\s:,]|(with|for|on|to|the|an?|tool|saying)\b)+`)
	// onlyFields matches nothing but name=value pairs.
	onlyFields = regexp.MustCompile(`^(\s*\w+=("[^"]*"|\S+))+\s*$`)
	noes       = keywords(`no|not|false|off`)
	yeses      = keywords(`yes|true|on`)
)

// schema is as much of JSON Schema as filling in an input takes.
type schema struct {
	Type     any
	Enum     []any
	Default  any
	Required []string
	// Properties stay raw, since one may be the schema true.
	Properties map[string]jsontext.Value
}

func (s schema) property(name string) schema { return decode[schema](s.Properties[name]) }

func (s schema) is(kind string) bool {
	kinds, _ := s.Type.([]any)
	return s.Type == kind || slices.Contains(kinds, any(kind))
}

func (s schema) choices() (choices []string) {
	for _, value := range s.Enum {
		if text, ok := value.(string); ok {
			choices = append(choices, text)
		}
	}
	return choices
}

func (t *turn) schemaOf(tool string) schema {
	for _, info := range t.tools {
		if info.Name == tool {
			return decode[schema](info.InputSchema)
		}
	}
	return schema{}
}

// otherTools are the offered tools that no skill drives.
func (t *turn) otherTools() []engine.ToolInfo {
	known := skills()
	return slices.DeleteFunc(slices.Clone(t.tools), func(info engine.ToolInfo) bool {
		return slices.ContainsFunc(known, func(s skill) bool { return s.tool == info.Name })
	})
}

func nameWords(tool string) []string { return words(humps.ReplaceAllString(tool, "$1 $2")) }

// namedTool finds the first tool named in message, as addNote, add_note or "add
// note", and returns what follows. A skill's tool counts only with JSON input,
// or as the first word before name=value fields.
func (t *turn) namedTool(message string) (tool, rest string, ok bool) {
	head, _, hasJSON := strings.Cut(message, "{")
	first, fields, _ := strings.Cut(message, " ")
	hasFields := t.offers(first) && onlyFields.MatchString(fields)
	tools := t.otherTools()
	if hasJSON || hasFields {
		tools = t.tools
	}
	head = maskQuoted(head)
	var best []int
	for _, info := range tools {
		parts := nameWords(info.Name)
		at := keywords(strings.Join(parts, `[ _-]?(?:(?:an?|the|my) )?`)).FindStringIndex(head)
		if len(parts) > 0 && at != nil && (best == nil || at[0] < best[0] || at[0] == best[0] && at[1] > best[1]) {
			tool, rest, best = info.Name, message[at[1]:], at
		}
	}
	return tool, rest, best != nil
}

// toolByVerb finds the one tool whose name starts as the request does: "frame the cube" for frameObject.
func (t *turn) toolByVerb(request string) (tool, rest string) {
	verb, rest, _ := strings.Cut(request, " ")
	found := slices.DeleteFunc(t.otherTools(), func(info engine.ToolInfo) bool {
		return slices.Index(nameWords(info.Name), strings.ToLower(verb)) != 0
	})
	if len(found) != 1 {
		return "", ""
	}
	return found[0].Name, rest
}

func (t *turn) callNamed(tool, rest string) {
	at := strings.Index(maskQuoted(rest), "{")
	if at < 0 {
		t.sayOutput(t.call(tool, t.fill(tool, rest)))
		return
	}
	input, err := jsontext.NewDecoder(strings.NewReader(rest[at:]), lenient).ReadValue()
	if err != nil {
		t.end("The input for `%s` is not valid JSON: %s.", tool, plain(cmp.Or(errors.Unwrap(err), err).Error()))
	}
	t.sayOutput(t.call(tool, input))
}

// fill makes a tool's input from words, and asks for required fields that they leave open.
func (t *turn) fill(tool, text string) map[string]any {
	s, input := t.schemaOf(tool), map[string]any{}
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Properties)), func(name string) bool { return slices.Contains(s.Required, name) })
	names := slices.Concat(s.Required, optional)
	for _, name := range names {
		pair := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(name) + `\s*[=:]\s*("[^"]*"|[^\s,]+)`)
		if m := pair.FindStringSubmatch(text); m != nil {
			input[name], text = s.property(name).parse(strings.Trim(m[1], `"`)), strings.Replace(text, m[0], "", 1)
		}
	}
	// Free text goes last, since it takes whatever the other fields leave.
	for _, free := range []bool{false, true} {
		for _, name := range names {
			if p := s.property(name); input[name] == nil && p.free() == free {
				if value, rest := p.take(name, text); value != nil {
					input[name], text = value, rest
				}
			}
		}
	}
	for _, name := range s.Required {
		if input[name] == nil {
			input[name] = t.askFor(tool, name, s.property(name))
		}
	}
	return input
}

func (t *turn) askFor(tool, name string, s schema) any {
	question := "What should " + name + " be for " + tool + "?"
	switch {
	case s.Default != nil:
		return s.Default
	case s.is("boolean"):
		return jsontext.Value(t.ask(question, "boolean"))
	case s.numeric():
		return jsontext.Value(t.ask(question, "number"))
	}
	return s.parse(t.askText(question, s.choices()...))
}

func (s schema) numeric() bool { return s.is("number") || s.is("integer") }

func (s schema) free() bool { return len(s.choices()) == 0 && !s.numeric() && !s.is("boolean") }

// take finds a value for this field in text, or nil, and returns the rest.
func (s schema) take(name, text string) (value any, rest string) {
	cut := func(at []int) string { return text[:at[0]] + text[at[1]:] }
	bare := maskQuoted(text)
	for _, choice := range s.choices() {
		if at := keywords(regexp.QuoteMeta(choice)).FindStringIndex(bare); at != nil {
			return choice, cut(at)
		}
	}
	switch {
	case s.numeric():
		if at := number.FindStringIndex(bare); at != nil {
			return s.parse(text[at[0]:at[1]]), cut(at)
		}
	case s.is("boolean"):
		if at := keywords(`(not? )?` + regexp.QuoteMeta(name) + `|true|false`).FindStringIndex(bare); at != nil {
			return !noes.MatchString(text[at[0]:at[1]]), cut(at)
		}
	case s.free() && !s.is("object"):
		if at := quoted.FindStringIndex(text); at != nil {
			return s.parse(firstQuoted(text)), cut(at)
		}
		if all := strings.TrimSpace(filler.ReplaceAllString(text, "")); len(words(all)) > 0 {
			return s.parse(all), ""
		}
	}
	return nil, text
}

// parse gives text the field's type where it can. The engine reports what still does not fit.
func (s schema) parse(text string) any {
	switch {
	case s.is("boolean"):
		return yeses.MatchString(text)
	case s.numeric() && number.MatchString(text):
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return n
		}
	case (s.is("array") || s.is("object")) && jsontext.Value(text).IsValid(lenient):
		return jsontext.Value(text)
	case s.is("array"):
		return strings.Split(strings.ReplaceAll(text, ", ", ","), ",")
	}
	return text
}
