package console

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/errand-chat/errand/internal/server/report"
	"github.com/errand-chat/errand/internal/shared/owners"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

// noValue stands for a figure that there is nothing to work out from.
const noValue = "–"

type integer interface{ ~int | ~int32 | ~int64 }

// whole writes 1234567 as 1,234,567.
func whole[N integer](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// roughly writes 1234567 as 1.23M.
func roughly(n float64) string {
	for _, unit := range []string{"", "k", "M", "B"} {
		if n < 999.5 {
			return strconv.FormatFloat(n, 'g', 3, 64) + unit
		}
		n /= 1000
	}
	return whole(int64(math.Round(n))) + "T"
}

func counted[N integer](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return whole(n) + " " + noun + "s"
}

// share never rounds to 0% or 100% what is not exactly so.
func share[N integer](part, of N) string {
	if of == 0 {
		return noValue
	}
	percent := 100 * float64(part) / float64(of)
	if part > 0 && part < of {
		percent = min(max(percent, 0.1), 99.9)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", percent), ".0") + "%"
}

// money has two decimals, and for less than 0.1 two digits that are not zero.
func money(amount float64) string {
	if amount > 0 && amount < 0.1 {
		return strconv.FormatFloat(amount, 'f', 1-int(math.Floor(math.Log10(amount))), 64)
	}
	cents := int64(math.Round(amount * 100))
	return fmt.Sprintf("%s.%02d", whole(cents/100), cents%100)
}

// costOf ends with a plus if some of the tokens had no price.
func costOf(t *report.Totals) string {
	switch {
	case !t.HasCost():
		return noValue
	case t.Unpriced > 0:
		return money(t.Cost) + "+"
	default:
		return money(t.Cost)
	}
}

func duration(millis int64) string {
	switch d := time.Duration(millis) * time.Millisecond; {
	case d < time.Second:
		return fmt.Sprintf("%d ms", millis)
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%.1f min", d.Minutes())
	default:
		return fmt.Sprintf("%.1f h", d.Hours())
	}
}

func meanDuration[N integer](millis int64, count N) string {
	if count == 0 {
		return noValue
	}
	return duration(millis / int64(count))
}

func moment(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

func periodName(days int) string {
	switch days {
	case 0:
		return "All time"
	case 1:
		return "Today"
	default:
		return fmt.Sprintf("Last %d days", days)
	}
}

// userName is short for an owner. Two owners may share it.
func userName(owner string) string {
	if id, anonymous := strings.CutPrefix(owner, owners.AnonymousPrefix); anonymous {
		return "Anonymous " + shorten.Prefix(id, 6)
	}
	if _, subject := owners.Parse(owner); subject != "" {
		return subject
	}
	return owner
}

// capitalised turns one of the engine's constants, such as awaiting_approval, into words.
func capitalised(constant string) string {
	words := strings.ReplaceAll(constant, "_", " ")
	first := shorten.Prefix(words, 1)
	return strings.ToUpper(first) + words[len(first):]
}
