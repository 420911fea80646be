package jsonvalue

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Exact is an object whose large ids keep every digit. A whole number that a float64 might round is
// read as a [json.Number]. A float64 of that size is written with an exponent, so it never passes for one.
type Exact map[string]any

// MarshalJSON implements [json.Marshaler].
func (e Exact) MarshalJSON() ([]byte, error) {
	return jsonv2.Marshal(map[string]any(e), exactWriters)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (e *Exact) UnmarshalJSON(data []byte) error {
	return jsonv2.Unmarshal(data, (*map[string]any)(e), Options, exactReader)
}

// EncodeExact is [Encode] for a part of an [Exact].
func EncodeExact(v any) []byte { return encode(v, exactWriters) }

var (
	exactWriters = jsonv2.JoinOptions(Options, jsonv2.WithMarshalers(jsonv2.JoinMarshalers(jsonv2.MarshalToFunc(writeFloat), jsonv2.MarshalToFunc(writeNumber))))
	exactReader  = jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(readNumber))
)

func writeFloat(out *jsontext.Encoder, number float64) error {
	if !IsLarge(number) {
		return errors.ErrUnsupported // it is written in the usual way
	}
	return out.WriteValue(strconv.AppendFloat(nil, number, 'e', -1, 64))
}

func writeNumber(out *jsontext.Encoder, number json.Number) error {
	return out.WriteValue(jsontext.Value(number))
}

func readNumber(in *jsontext.Decoder, into *any) error {
	if in.PeekKind() != '0' {
		return errors.ErrUnsupported // it is read in the usual way
	}
	text, err := in.ReadValue()
	if err != nil {
		return err
	}
	number, err := strconv.ParseFloat(string(text), 64)
	if IsLarge(number) && isDigits(string(text)) {
		*into = json.Number(text)
		return nil
	}
	*into = number
	return err
}

// IsLarge reports whether a float64 may have changed a whole number's last digits.
func IsLarge(number float64) bool { return max(number, -number) >= 1<<53 }

func isDigits(number string) bool { return !strings.ContainsAny(number, ".eE") }

// MayBeRounded reports whether what [EncodeExact] wrote has a large number that was a float64.
func MayBeRounded(value []byte) bool {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(value), Options)
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return false
		}
		if token.Kind() != '0' || isDigits(token.String()) {
			continue
		}
		number, _ := strconv.ParseFloat(token.String(), 64) // one that is out of range comes back infinite
		if IsLarge(number) {
			return true
		}
	}
}
