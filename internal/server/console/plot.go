package console

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/errand-chat/errand/internal/server/report"
)

// A plot has a stacked bar for each day. It is drawn in percent, so that its text keeps its size at any width.
type plot struct {
	title  string
	first  report.Day
	days   int
	series []series
	// exact words a value for the table, and brief for the axis.
	exact, brief func(float64) string
	// top is the value at the top of the axis.
	top float64
}

// A series has a value for each day, which is NaN if there is none. class gives it its colour.
type series struct {
	name, class string
	values      []float64
}

// A bar is one series' part of one day.
type bar struct{ x, y, width, height, class string }

// A tick is a label of an axis.
type tick struct{ at, label, anchor string }

// fit sets the top of the axis to a round number, whose half is round too. It is at least least.
func (p *plot) fit(least float64) *plot {
	highest := least
	for day := range p.days {
		highest = max(highest, p.sum(day))
	}
	power := math.Pow(10, math.Floor(math.Log10(highest)))
	steps := []float64{1, 2, 4, 6, 8, 10}
	step, _ := slices.BinarySearch(steps, highest/power)
	p.top = steps[min(step, len(steps)-1)] * power
	return p
}

func (p *plot) sum(day int) (sum float64) {
	for _, s := range p.series {
		if s.values[day] > 0 {
			sum += s.values[day]
		}
	}
	return sum
}

// usedDays returns those that have a value to show, latest first.
func (p *plot) usedDays() (days []int) {
	for day := p.days - 1; day >= 0; day-- {
		if slices.ContainsFunc(p.series, func(s series) bool { return !math.IsNaN(s.values[day]) }) {
			days = append(days, day)
		}
	}
	return days
}

func (p *plot) date(day int) report.Day { return p.first + report.Day(day) } //nolint:gosec // a plot has few days

func percent(fraction float64) string { return fmt.Sprintf("%.2f%%", 100*fraction) }

// column is the whole of a day's place.
func (p *plot) column(day int) bar {
	return bar{x: percent(float64(day) / float64(p.days)), width: percent(1 / float64(p.days))}
}

func (p *plot) bars(day int) (bars []bar) {
	const widest, filled = 0.12, 0.72
	middle, width := (float64(day)+0.5)/float64(p.days), min(filled/float64(p.days), widest)
	var below float64
	for _, s := range p.series {
		if s.values[day] > 0 {
			height := s.values[day] / p.top
			below += height
			bars = append(bars, bar{x: percent(middle - width/2), y: percent(1 - below), width: percent(width), height: percent(height), class: s.class})
		}
	}
	return bars
}

func (p *plot) valueTicks() []tick {
	return []tick{{at: "0%", label: p.brief(p.top)}, {at: "50%", label: p.brief(p.top / 2)}, {at: "100%", label: "0"}}
}

func (p *plot) dayTicks() []tick {
	label := func(day int) string { return p.date(day).Time().Format("2 Jan") }
	middle := tick{percent((float64(p.days/2) + 0.5) / float64(p.days)), label(p.days / 2), "middle"}
	first, last := tick{"0%", label(0), "start"}, tick{"100%", label(p.days - 1), "end"}
	switch {
	case p.days == 1:
		return []tick{middle}
	case p.days < 5:
		return []tick{first, last}
	default:
		return []tick{first, middle, last}
	}
}

func (p *plot) heads() []string {
	heads := []string{"Day"}
	for _, s := range p.series {
		heads = append(heads, s.name)
	}
	return heads
}

func (p *plot) cells(day int) (cells []string) {
	for _, s := range p.series {
		cell := noValue
		if !math.IsNaN(s.values[day]) {
			cell = p.exact(s.values[day])
		}
		cells = append(cells, cell)
	}
	return cells
}

// tooltip has a day's row of the table.
func (p *plot) tooltip(day int) string {
	lines := []string{p.date(day).String()}
	for i, cell := range p.cells(day) {
		lines = append(lines, p.series[i].name+": "+cell)
	}
	return strings.Join(lines, "\n")
}
