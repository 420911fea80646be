package config

import (
	"cmp"

	"github.com/errand-chat/errand/engine"
)

type prices struct {
	Input       *float64 `yaml:"input"`
	CachedInput *float64 `yaml:"cached_input"`
	CacheWrite  *float64 `yaml:"cache_write"`
	Output      *float64 `yaml:"output"`
}

// prices returns nil for a model that has none, and after a mistake.
func (b *builder) prices(place string, p *prices) *engine.Prices {
	const highest = 1e12
	if p == nil {
		return nil
	}
	if p.Input == nil || p.Output == nil {
		b.fail(place, "give both input and output, each as the price of a million tokens")
		return nil
	}
	built := &engine.Prices{Input: *p.Input, Output: *p.Output, CachedInput: *cmp.Or(p.CachedInput, p.Input), CacheWrite: *cmp.Or(p.CacheWrite, p.Input)}
	for _, price := range []float64{built.Input, built.Output, built.CachedInput, built.CacheWrite} {
		inRange := price >= 0 && price <= highest // false for .nan too
		if !inRange {
			b.fail(place, "a price is a number from 0 to %g, not %g", highest, price)
			return nil
		}
	}
	return built
}
