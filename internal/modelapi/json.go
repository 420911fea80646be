package modelapi

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Local models cut text inside a character, and looking for repeated names costs time.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Decode reads JSON from a model server. Its error quotes none of data.
func Decode(data []byte, v any) error {
	if json.Unmarshal(data, v, lenient) != nil {
		return &failure{reason: reasonUnreadable, detail: "the reply is not the JSON that this API sends"}
	}
	return nil
}

// Body writes a request. Its error quotes none of v.
func Body(v any) ([]byte, error) {
	data, err := json.Marshal(v, lenient)
	if err != nil {
		return nil, errors.New("the request holds invalid JSON")
	}
	return data, nil
}

// Encode writes values that came from [Decode], the same way each time.
func Encode(v any) jsontext.Value {
	data, _ := json.Marshal(v, lenient, json.Deterministic(true)) // what was read as JSON can be written as JSON
	return data
}

// Present reports whether a member was there and not null.
func Present(v jsontext.Value) bool { return len(v) > 0 && v.Kind() != 'n' }

// Unquote returns the text of a JSON string, the JSON of any other value, and nothing for null.
func Unquote(v jsontext.Value) string {
	switch {
	case !Present(v):
		return ""
	case v.Kind() == '"':
		text, _ := jsontext.AppendUnquote(nil, v) // invalid UTF-8 is replaced
		return string(text)
	default:
		return string(v)
	}
}
