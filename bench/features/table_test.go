package features

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// figures are the costs of one try, by unit.
type figures map[string]float64

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// measure tries once to warm up, then reports the medians of the benchmark's tries.
func measure(b *testing.B, try func() figures) figures {
	try()
	all := map[string][]float64{}
	for b.Loop() {
		for unit, value := range try() {
			all[unit] = append(all[unit], value)
		}
	}
	b.ReportMetric(0, "ns/op") // it would count what a try sets up
	medians := figures{}
	for unit, values := range all {
		slices.Sort(values)
		medians[unit] = values[len(values)/2]
		b.ReportMetric(medians[unit], unit)
	}
	return medians
}

// A table keeps its rows and columns in the order in which they came. A cell holds a figure for each size.
type table struct {
	corner        string
	rows, columns []string
	cells         map[[2]string][]string
}

func newTable(corner string) *table { return &table{corner: corner, cells: map[[2]string][]string{}} }

func (t *table) add(row, column string, value float64) {
	if !slices.Contains(t.rows, row) {
		t.rows = append(t.rows, row)
	}
	if !slices.Contains(t.columns, column) {
		t.columns = append(t.columns, column)
	}
	decimals := 0
	if value < 9.95 && value != math.Trunc(value) {
		decimals = 1
	}
	at := [2]string{row, column}
	t.cells[at] = append(t.cells[at], strconv.FormatFloat(value, 'f', decimals, 64))
}

// String writes the table in Markdown.
func (t *table) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n| %s | %s |\n|---|%s\n", t.corner, strings.Join(t.columns, " | "), strings.Repeat("--:|", len(t.columns)))
	for _, row := range t.rows {
		out.WriteString("| " + row + " |")
		for _, column := range t.columns {
			out.WriteString(" " + cmp.Or(strings.Join(t.cells[[2]string{row, column}], " / "), "–") + " |")
		}
		out.WriteString("\n")
	}
	return out.String() + "\n"
}

// title puts the sizes in the place of #.
func title(text string, sizes []int) string {
	return strings.Replace(text, "#", strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", " / "), 1)
}
