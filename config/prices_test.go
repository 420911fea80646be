package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestPrices(t *testing.T) {
	for prices, want := range map[string]string{
		"{input: 3, cached_input: 0.3, cache_write: 3.75, output: 15}": "&{3 0.3 3.75 15}",
		"{input: 0.5, output: 0}":                                      "&{0.5 0.5 0.5 0}",
		"{input: 3}":                                                   "models.a.prices: give both input and output",
		"{input: -1, output: 1}":                                       "models.a.prices: a price is a number from 0",
		"{input: .nan, output: 1}":                                     "models.a.prices",
		"{input: $3, output: 1}":                                       "a number",
		"{input: 1, outputs: 1}":                                       `did you mean "output"`,
	} {
		o, err := build("models: {a: {api: demo, prices: " + prices + "}}\nagents: [{slug: s}]")
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(o.Agents[0].Model.Capabilities().Prices)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", prices, got, want)
		}
	}
}
