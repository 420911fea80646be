package modelapi

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/errand-chat/errand/engine"
)

// Local models cut text inside a character, and a name that a server repeats is no reason to lose its reply.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Decode reads JSON from a model server. Its error quotes none of data.
func Decode(data []byte, v any) error {
	if err := json.Unmarshal(data, v, lenient); err != nil {
		return &failure{kind: kindServerFault, reason: reasonUnreadable, detail: "the reply is not the JSON that this API sends"}
	}
	return nil
}

// encodeBody writes one object with the members of the fields and then of body, so that
// a request ends with its history. Its error quotes none of it.
func encodeBody(body any, req *Outgoing) ([]byte, error) {
	// Room for the whole from the start halves the memory that a request with photos takes (BenchmarkPhotos).
	// Base64 adds a third, and the encoder doubles a buffer that has less than a quarter free.
	text, files := contentBytes(req.Request)
	data := bytes.NewBuffer(make([]byte, 0, 2*(text+files)))
	data.Write(bytes.TrimSuffix(Encode(req.Fields), []byte("}")))
	seam := data.Len()
	if err := json.MarshalWrite(data, body, lenient, json.Deterministic(true)); err != nil {
		return nil, errors.New("the request holds invalid JSON")
	}
	data.Bytes()[seam] = ',' // in place of the brace that opens body
	return data.Bytes(), nil
}

func contentBytes(req *engine.Request) (text, files int) {
	for _, m := range req.Messages {
		for _, p := range m.Parts {
			text += len(p.Text) + len(p.JSON)
			if p.File != nil {
				files += len(p.File.Data)
			}
		}
	}
	return text, files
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
