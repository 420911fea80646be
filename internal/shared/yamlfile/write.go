package yamlfile

import (
	"bytes"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// FromJSON returns a JSON value as YAML for people to edit. It reads back as the same value, in the same order.
func FromJSON(value []byte) ([]byte, error) {
	root, err := nodeOf(jsontext.NewDecoder(bytes.NewBuffer(value), jsontext.AllowInvalidUTF8(true)))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(root); err != nil {
		return nil, err
	}
	err = encoder.Close()
	return out.Bytes(), err
}

// plainText needs no quotes, unless it spells another type, which the encoder sees to.
var plainText = regexp.MustCompile(`^\pL([\pL\pN_ .,/?!'-]*[\pL\pN.?!])?$`)

func nodeOf(in *jsontext.Decoder) (*yaml.Node, error) {
	token, err := in.ReadToken()
	if err != nil {
		return nil, err
	}
	n := &yaml.Node{Kind: yaml.ScalarNode}
	switch token.Kind() {
	case '{':
		n.Kind = yaml.MappingNode
	case '[':
		n.Kind = yaml.SequenceNode
	case '"':
		n.Tag, n.Value = "!!str", token.String()
		if !plainText.MatchString(n.Value) {
			n.Style = yaml.DoubleQuotedStyle // the one style that can hold any text
		}
		return n, nil
	default:
		n.Value = token.String()
		return n, nil
	}
	for in.PeekKind() != '}' && in.PeekKind() != ']' {
		child, err := nodeOf(in)
		if err != nil {
			return nil, err
		}
		n.Content = append(n.Content, child)
	}
	_, err = in.ReadToken()
	return n, err
}
