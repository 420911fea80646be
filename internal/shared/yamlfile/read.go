package yamlfile

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Shorthand is a struct that may also be written as one word.
type Shorthand interface {
	SetShort(word string)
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
		return f.Errorf(place, "%w", err)
	}
	if isCustom {
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return f.read(n, v.Elem(), place)
	case reflect.Struct, reflect.Map:
		if short, ok := v.Addr().Interface().(Shorthand); ok && n.Kind == yaml.ScalarNode {
			short.SetShort(n.Value)
			return nil
		}
		if n.Kind != yaml.MappingNode {
			return f.Errorf(place, "write keys and values here, as in `key: value`")
		}
		if v.Kind() == reflect.Map {
			return f.readMap(n, v, place)
		}
		return f.readStruct(n, v, place)
	case reflect.Slice:
		if n.Kind != yaml.SequenceNode {
			return f.Errorf(place, "write a list here, as in [a, b] or one `- item` a line")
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
	switch {
	case v.Kind() == reflect.Bool:
		want, n = "true or false", &yaml.Node{Kind: n.Kind, Value: strings.ToLower(strings.TrimSpace(n.Value))}
	case v.CanInt():
		want, n = "a whole number, in digits alone", &yaml.Node{Kind: n.Kind, Value: strings.TrimSpace(n.Value)}
	case v.CanFloat():
		want = "a number, such as 0.25"
	}
	err := n.Decode(v.Addr().Interface())
	if err != nil || v.CanInt() && n.ShortTag() != "!!int" || v.Kind() == reflect.Bool && isNull(n) {
		return f.Errorf(place, "write %s", want)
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
	fields := FieldsByKey(v)
	known := slices.Sorted(maps.Keys(fields))
	for _, pair := range pairs(n) {
		written := pair[0].Value
		key, isKnown := Choose(written, known...)
		at := strings.TrimPrefix(place+"."+cmp.Or(key, written), ".")
		if isKnown && f.lines[at] != 0 {
			return f.Errorf(at, "it is set again on line %d; keep one", pair[0].Line)
		}
		f.lines[at] = pair[0].Line
		if !isKnown {
			return f.Errorf(at, "unknown key; %s", Suggest(written, known))
		}
		if err := f.read(pair[1], fields[key], at); err != nil {
			return err
		}
	}
	return nil
}

// FieldsByKey returns a struct's fields that have yaml tags, with those of the structs that it has inline.
func FieldsByKey(v reflect.Value) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for field, value := range v.Fields() {
		if key := field.Tag.Get("yaml"); key == ",inline" {
			maps.Copy(fields, FieldsByKey(value))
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
