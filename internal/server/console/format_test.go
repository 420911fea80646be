package console

import (
	"math"
	"testing"

	"github.com/errand-chat/errand/internal/server/report"
)

func TestFormats(t *testing.T) {
	partlyPriced := report.Totals{Cost: 2, Unpriced: 1}
	partlyPriced.Usage.Input = 2
	for _, c := range [][2]string{
		{whole(999), "999"}, {whole(1234567), "1,234,567"}, {whole(-123456), "-123,456"},
		{roughly(0), "0"}, {roughly(0.001), "0.001"}, {roughly(999_600), "1M"}, {roughly(1_234_567), "1.23M"},
		{share(0, 0), noValue}, {share(1, 1_000_000), "0.1%"}, {share(999_999, 1_000_000), "99.9%"}, {share(1, 2), "50%"},
		{money(0), "0.00"}, {money(0.000123), "0.00012"}, {money(1234.999), "1,235.00"},
		{costOf(&report.Totals{}), noValue}, {costOf(&partlyPriced), "2.00+"},
		{duration(1500), "1.5 s"}, {userName("errand:jwt::ada"), "ada"}, {userName("errand:anon:abcdefghi"), "Anonymous abcdef"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestAPlotsAxisEndsAtARoundNumber(t *testing.T) {
	for sum, want := range map[float64]float64{0: 2, 3: 4, 10: 10, 11: 20, 999: 1000, 7e6: 8e6} {
		half := series{values: []float64{sum / 2, math.NaN()}}
		if p := (&plot{days: 2, series: []series{half, half}}).fit(2); p.top != want {
			t.Errorf("the axis for %v ends at %v, want %v", sum, p.top, want)
		}
	}
}
