package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func parse(path string, data []byte) (*File, error) {
	f := &File{path: path, lines: map[string]int{}}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			break
		} else if err == nil {
			// Decoding refuses repeated keys, and aliases that loop or multiply, before anything walks them.
			err = doc.Decode(new(any))
		}
		switch {
		case err != nil:
			return nil, f.errorf("", "%s", explainYAML(err, data))
		case isNull(doc.Content[0]):
		case root != nil:
			return nil, f.errorf("", "line %d begins a second document; remove the --- line", doc.Line)
		default:
			root = doc.Content[0]
		}
	}
	if root == nil {
		return nil, f.errorf("", "the file is empty; add agents, or start without --config for the demo")
	}
	return f, f.read(root, reflect.ValueOf(&f.keys).Elem(), "")
}

func explainYAML(err error, data []byte) string {
	text := strings.Join(strings.Fields(strings.NewReplacer("yaml: ", "", "unmarshal errors:", "").Replace(err.Error())), " ")
	// What the eye misses in a file that was pasted from somewhere.
	for _, hint := range [][2]string{
		{"\n\t", "indent with spaces, not tabs"},
		{"\u00a0", "replace the no-break spaces with plain ones"},
		{"```", "remove any ``` lines around the file"},
	} {
		if bytes.Contains(data, []byte(hint[0])) {
			text += "; " + hint[1]
		}
	}
	if strings.Contains(text, "UTF-8") {
		text += "; save the file as UTF-8"
	}
	return text
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

// read fills v from a node. The library's own decoding could neither name the
// place of a fault nor forgive a key's letter case.
func (f *File) read(n *yaml.Node, v reflect.Value, place string) error {
	if f.lines[place] == 0 {
		f.lines[place] = n.Line
	}
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if isNull(n) && v.Kind() != reflect.Bool { // an empty needs_approval must not pass for false
		return nil
	}
	isCustom, err := readCustom(n, v.Addr().Interface())
	if err != nil {
		return f.errorf(place, "%w", err)
	}
	if isCustom {
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return f.read(n, v.Elem(), place)
	case reflect.Struct, reflect.Map:
		if n.Kind != yaml.MappingNode {
			return f.errorf(place, "write keys and values here, as in `key: value`")
		}
		if v.Kind() == reflect.Map {
			return f.readMap(n, v, place)
		}
		return f.readStruct(n, v, place)
	case reflect.Slice:
		if n.Kind != yaml.SequenceNode {
			return f.errorf(place, "write a list here, as in [a, b] or one `- item` a line")
		}
		v.Set(reflect.MakeSlice(v.Type(), len(n.Content), len(n.Content)))
		for i, item := range n.Content {
			if err := f.read(item, v.Index(i), fmt.Sprintf("%s[%d]", place, i)); err != nil {
				return err
			}
		}
		return nil
	default:
		return f.readScalar(n, v, place)
	}
}

func (f *File) readScalar(n *yaml.Node, v reflect.Value, place string) error {
	want := "text, in quotes if it has a colon or brackets"
	if v.Kind() == reflect.Bool {
		want, n = "true or false", &yaml.Node{Kind: n.Kind, Value: strings.ToLower(strings.TrimSpace(n.Value))}
	} else if v.CanInt() {
		want, n = "a whole number, in digits alone", &yaml.Node{Kind: n.Kind, Value: strings.TrimSpace(n.Value)}
	} else if v.CanFloat() {
		want = "a number, such as 0.25"
	}
	err := n.Decode(v.Addr().Interface())
	if err != nil || v.CanInt() && n.ShortTag() != "!!int" || v.Kind() == reflect.Bool && isNull(n) {
		return f.errorf(place, "write %s", want)
	}
	return nil
}

func (f *File) readMap(n *yaml.Node, v reflect.Value, place string) error {
	v.Set(reflect.MakeMap(v.Type()))
	for _, pair := range pairs(n) {
		key, value := pair[0].Value, reflect.New(v.Type().Elem()).Elem()
		f.lines[place+"."+key] = pair[0].Line
		if err := f.read(pair[1], value, place+"."+key); err != nil {
			return err
		}
		v.SetMapIndex(reflect.ValueOf(key), value)
	}
	return nil
}

func (f *File) readStruct(n *yaml.Node, v reflect.Value, place string) error {
	fields := fieldsByKey(v)
	known := slices.Sorted(maps.Keys(fields))
	for _, pair := range pairs(n) {
		written := pair[0].Value
		key, isKnown := choose(written, known...)
		at := strings.TrimPrefix(place+"."+cmp.Or(key, written), ".")
		if isKnown && f.lines[at] != 0 {
			return f.errorf(at, "it is set again on line %d; keep one", pair[0].Line)
		}
		f.lines[at] = pair[0].Line
		if !isKnown {
			return f.errorf(at, "unknown key; %s", suggest(written, known))
		}
		if err := f.read(pair[1], fields[key], at); err != nil {
			return err
		}
	}
	return nil
}

// fieldsByKey returns a struct's fields that have yaml tags, with those of the structs that it has inline.
func fieldsByKey(v reflect.Value) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for field, value := range v.Fields() {
		if key := field.Tag.Get("yaml"); key == ",inline" {
			maps.Copy(fields, fieldsByKey(value))
		} else if key != "" {
			fields[key] = value
		}
	}
	return fields
}

// pairs returns a mapping's keys and values in order, with those merged in by << last.
func pairs(mapping *yaml.Node) (all [][2]*yaml.Node) {
	var merged []*yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		switch {
		case pair[0].ShortTag() != "!!merge":
			all = append(all, [2]*yaml.Node(pair))
		case pair[1].Kind == yaml.SequenceNode:
			merged = append(merged, pair[1].Content...)
		default:
			merged = append(merged, pair[1])
		}
	}
	for _, source := range merged {
		if source.Kind == yaml.AliasNode {
			source = source.Alias
		}
		for _, pair := range pairs(source) {
			if !slices.ContainsFunc(all, func(own [2]*yaml.Node) bool { return own[0].Value == pair[0].Value }) {
				all = append(all, pair)
			}
		}
	}
	return all
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// loose makes needs_approval, needsApproval and Needs-Approval the same word.
func loose(word string) string { return separators.Replace(strings.ToLower(word)) }

// choose returns the one of the choices that word is, in any letter case.
func choose(word string, choices ...string) (string, bool) {
	i := slices.IndexFunc(choices, func(c string) bool { return loose(c) == loose(word) })
	if i < 0 {
		return "", false
	}
	return choices[i], true
}

// suggest names the choice that a wrong word was likely meant to be, or else all of them.
func suggest(word string, choices []string) string {
	if len(choices) == 0 {
		return "none is defined"
	}
	for _, choice := range choices {
		if similar(loose(word), loose(choice)) {
			return fmt.Sprintf("did you mean %q?", choice)
		}
	}
	return "use one of: " + strings.Join(choices, ", ")
}

// similar reports whether two words differ in at most two neighbouring letters.
func similar(a, b string) bool {
	long := len(a) > 3
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a == b || long && len(a) <= 2 && len(b) <= 2
}
