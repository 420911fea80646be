package scenario

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

// An outline is what a schema says outright of a value. What it says in any other way is not read.
type outline struct {
	Type       any                        `json:"type"`
	Properties map[string]json.RawMessage `json:"properties"`
	Items      json.RawMessage            `json:"items"`
	// Prefix holds the schemas of a tuple's first items.
	Prefix []json.RawMessage `json:"prefixItems"`
}

// moreKeys are the keywords by which a schema may give an object keys that are not among its properties.
var moreKeys = []string{"additionalProperties", "patternProperties", "unevaluatedProperties", "allOf", "anyOf", "oneOf", "if", "dependentSchemas", "$ref"}

// checkInput is checkPart for a tool that may have several schemas, of which one must do.
func checkInput(part []byte, schemas []json.RawMessage) (err error) {
	for _, schema := range schemas {
		err = checkPart("input", part, schema)
		if err == nil {
			break
		}
	}
	return err
}

// checkPart refuses a part of an input that a model which follows the schema could never send.
func checkPart(path string, part, schema []byte) error {
	var o outline
	isPlain := jsonvalue.Decode(schema, &o) == nil && o.Prefix == nil
	if !isPlain || len(part) == 0 {
		return nil
	}
	if want, isOne := o.Type.(string); isOne && !isOfType(part, want) {
		return fmt.Errorf("%s is of the type %s in the tool's schema, and %s is not", path, want, printable(string(part)))
	}
	for name, member := range jsonvalue.Members(part) {
		inner, isKnown := o.Properties[name]
		if part[0] == '[' {
			inner = o.Items
		} else if !isKnown && len(o.Properties) > 0 && !allowsMoreKeys(schema) {
			return fmt.Errorf("%s has no key %q in the tool's schema; %s", path, name, yamlfile.Suggest(name, slices.Sorted(maps.Keys(o.Properties))))
		}
		if err := checkPart(path+"."+name, member, inner); err != nil {
			return err
		}
	}
	return nil
}

func allowsMoreKeys(schema []byte) bool {
	for keyword, value := range jsonvalue.Members(schema) {
		if slices.Contains(moreKeys, keyword) && string(value) != "false" {
			return true
		}
	}
	return false
}

// isOfType lets null pass for any type, since OpenAPI allows it by a keyword of its own.
func isOfType(value []byte, want string) bool {
	switch value[0] {
	case 'n':
		return true
	case '{':
		return want == "object"
	case '[':
		return want == "array"
	case '"':
		return want == "string"
	case 't', 'f':
		return want == "boolean"
	default:
		return want == "number" || want == "integer"
	}
}
