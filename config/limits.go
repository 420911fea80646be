package config

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

type limits struct {
	Engine   engine.Limits   `yaml:",inline"`
	Handlers handlers.Limits `yaml:",inline"`
}

// limits returns the limits, with the rates that the file does not set lifted if it asks for that.
func (b *builder) limits() limits {
	l := b.keys.Limits
	fields := yamlfile.FieldsByKey(reflect.ValueOf(l))
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		// 0 could mean none allowed, no limit or the default.
		if place := "limits." + key; b.source.Has(place) && fields[key].Int() <= 0 {
			b.fail(place, "write a number above 0, or leave the key out for its default")
		}
	}
	if b.keys.RateLimits != nil && !*b.keys.RateLimits {
		tokens, web := &l.Engine, &l.Handlers
		if tokens.AnonymousTokens == 0 {
			tokens.AddressTokens = cmp.Or(tokens.AddressTokens, -1)
		}
		tokens.OwnerTokens = cmp.Or(tokens.OwnerTokens, -1)
		tokens.AnonymousTokens = cmp.Or(tokens.AnonymousTokens, -1)
		for _, rate := range []*int{
			&web.OwnerMessages, &web.AddressMessages, &web.AddressSessions, &web.OwnerStreams,
			&web.OwnerViewRequests, &web.OwnerUploadBytes, &web.OwnerTransferBytes,
		} {
			*rate = cmp.Or(*rate, -1)
		}
	}
	return l
}
