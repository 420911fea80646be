package scenario

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

// These keep a report readable when a model is long-winded, loops, or fails in a new way each time.
const (
	maxShownBytes    = 600
	maxStoryLines    = 30
	maxShownFailures = 3
)

// printable makes text one short line, which can neither steer a terminal nor pose as a line of the report.
func printable(text string) string {
	var out strings.Builder
	for _, r := range shorten.Middle(text, maxShownBytes) {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

func describe(tool string, input []byte) string {
	return printable(strings.TrimSpace(tool + " " + string(input)))
}

// storyOf tells a turn, a line for each message, call and result.
func storyOf(t *engine.Transcript) (lines []string) {
	add := func(label, text string) { lines = append(lines, fmt.Sprintf("%-7s%s", label, text)) }
	for _, e := range t.Entries {
		switch {
		case e.Call != nil:
			add("call", seenCall{Call: e.Call}.String())
			if e.Call.Outcome != engine.OutcomeStopped {
				add("result", printable(string(e.Call.ResultJSON())))
			}
		case e.StartsTurn():
			add("user", printable(e.Text()))
		case e.Parent == "" && e.Text()+e.Notice() != "":
			add("agent", printable(e.Text()+e.Notice()))
		}
	}
	if extra := len(lines) - maxStoryLines; extra > 0 {
		lines = slices.Replace(lines, maxStoryLines/2, maxStoryLines/2+extra, fmt.Sprintf("… %d more lines", extra))
	}
	return lines
}

// A tally is what came of all the plays of one scenario.
type tally struct {
	plays, passed int
	usage         engine.Usage
	failures      []failure
}

// A failure is the first of the plays that had the same problems.
type failure struct {
	play
	count int
}

func (t *tally) add(p play) {
	t.plays++
	t.usage.Add(p.usage)
	switch same := slices.IndexFunc(t.failures, func(f failure) bool { return slices.Equal(f.problems, p.problems) }); {
	case p.problems == nil:
		t.passed++
	case same >= 0:
		t.failures[same].count++
	default:
		t.failures = append(t.failures, failure{p, 1})
	}
}

func (t *tally) reaches(share float64) bool {
	const rounding = 1e-9
	return float64(t.passed)/float64(t.plays)+rounding >= share
}

func (t *tally) write(out io.Writer, name string, passes bool) {
	mark := "FAIL"
	if passes {
		mark = "ok"
	}
	fmt.Fprintf(out, "%-6s%s: %d of %d passed, %s\n", mark, printable(shorten.Text(name, 100)), t.passed, t.plays, tokensIn(t.usage))
	slices.SortStableFunc(t.failures, func(a, b failure) int { return b.count - a.count })
	for i, f := range t.failures {
		if i == maxShownFailures {
			fmt.Fprintf(out, "      and %d more ways to fail\n", len(t.failures)-i)
			break
		}
		if t.plays > 1 {
			fmt.Fprintf(out, "      in %d of %d:\n", f.count, t.plays)
		}
		for _, problem := range f.problems {
			fmt.Fprintf(out, "      %s\n", problem)
		}
		for _, line := range f.story {
			fmt.Fprintf(out, "        %s\n", line)
		}
	}
}

func tokensIn(u engine.Usage) string {
	if u.Cached > 0 {
		return fmt.Sprintf("%d tokens in (%d cached), %d out", u.Input, u.Cached, u.Output)
	}
	return fmt.Sprintf("%d tokens in, %d out", u.Input, u.Output)
}
