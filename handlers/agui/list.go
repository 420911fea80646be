package agui

import (
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The bounds on a request's lists. An item can be three bytes of JSON and a
// hundred times that in memory, so the size of the body is not bound enough.
const maxMessages, maxItems = 100_000, 10_000

// A list keeps one item more than maxItems, to show that there were too many.
type list[T any] []T

// UnmarshalJSONFrom implements [jsonv2.UnmarshalerFrom].
func (l *list[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return eachItem(d, maxItems, func() error {
		var item T
		err := jsonv2.UnmarshalDecode(d, &item)
		*l = append(*l, item)
		return err
	})
}

// A messageList is the whole conversation, which a client sends with every
// request. Only its ends matter as a rule, so messages are decoded on demand.
type messageList [][]byte

// UnmarshalJSONFrom implements [jsonv2.UnmarshalerFrom].
func (l *messageList) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if d.PeekKind() == '[' {
		*l = messageList{}
	}
	all := make([]byte, 0, len(d.UnreadBuffer()))
	return eachItem(d, maxMessages, func() error {
		value, err := d.ReadValue()
		all = append(all, value...)
		*l = append(*l, all[len(all)-len(value):])
		return err
	})
}

// eachItem calls read for the first limit+1 items of an array, and skips the rest.
func eachItem(d *jsontext.Decoder, limit int, read func() error) error {
	if d.PeekKind() != '[' {
		return jsonv2.UnmarshalDecode(d, new([]struct{})) // null, or the usual error
	}
	_, err := d.ReadToken()
	for n := 0; err == nil && d.PeekKind() != ']'; n++ {
		if n <= limit {
			err = read()
		} else {
			err = d.SkipValue()
		}
	}
	if err == nil {
		_, err = d.ReadToken()
	}
	return err
}
