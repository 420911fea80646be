package console

import (
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/errand-chat/errand/internal/server/report"
)

const (
	// plottedAgents is how many get a colour of their own.
	plottedAgents = 5
	// plottedDays is the most that a plot shows, up to today.
	plottedDays = 366
)

type overview struct {
	total          *report.Group
	agents, models []*report.Group
	plots          []*plot
}

func (c *console) showOverview(w http.ResponseWriter, r *http.Request) {
	l := c.list(w, r, usualDays)
	if l == nil {
		return
	}
	groups := l.SeveralGroups(report.InTotal, report.ByAgent, report.ByModel, report.ByDayAndAgent)
	o := &overview{total: groups[report.InTotal][0], agents: groups[report.ByAgent], models: groups[report.ByModel]}
	if len(o.agents) > 0 {
		o.plots = newCalendar(l, o.agents, groups[report.ByDayAndAgent]).plots(o.total.HasCost())
	}
	c.show(w, r, "Overview", "/", overviewPage(l, o))
}

// A calendar has the figures of each day, for each of the plots' agents and for all of them.
type calendar struct {
	first   report.Day
	agents  []string
	byAgent [][]report.Totals
	all     []report.Totals
}

func newCalendar(l *listing, agents, groups []*report.Group) *calendar {
	today := report.DayOf(time.Now())
	c := &calendar{first: l.First}
	if l.filter.Days == 0 && len(groups) > 0 {
		c.first = min(groups[0].Day, today)
	}
	c.first = max(c.first, today-plottedDays+1)
	for _, agent := range agents[:min(len(agents), plottedAgents)] {
		c.agents = append(c.agents, agent.Name)
	}
	slices.Sort(c.agents) // so that an agent keeps its colour when another overtakes it
	if len(agents) > plottedAgents {
		c.agents = append(c.agents, "Other agents")
	}
	c.all = make([]report.Totals, today-c.first+1)
	for range c.agents {
		c.byAgent = append(c.byAgent, make([]report.Totals, len(c.all)))
	}
	for _, g := range groups {
		if g.Day < c.first || g.Day > today {
			continue
		}
		agent := slices.Index(c.agents, g.Name)
		if agent < 0 {
			agent = len(c.agents) - 1
		}
		c.byAgent[agent][g.Day-c.first].Add(&g.Totals)
		c.all[g.Day-c.first].Add(&g.Totals)
	}
	return c
}

type measure func(*report.Totals) float64

func (c *calendar) plots(withCost bool) []*plot {
	const leastCount, leastCost = 2, 0.002
	hitRate := func(t *report.Totals) float64 { return 100 * float64(t.Usage.Cached) / float64(t.Usage.Input) }
	hits := c.plot("Cache hits", []series{{"Share of input tokens", "fill-all", valuesOf(c.all, hitRate)}})
	hits.brief = func(n float64) string { return roughly(n) + "%" }
	hits.exact, hits.top = hits.brief, 100
	plots := []*plot{
		c.plot("Runs", c.perAgent(func(t *report.Totals) float64 { return float64(t.Runs) })).fit(leastCount),
		c.plot("Failures", c.perAgent(func(t *report.Totals) float64 { return float64(t.Failed) })).fit(leastCount),
		c.plot("Ratings", []series{
			{"Bad", "fill-bad", valuesOf(c.all, func(t *report.Totals) float64 { return float64(t.Bad) })},
			{"Good", "fill-good", valuesOf(c.all, func(t *report.Totals) float64 { return float64(t.Good) })},
		}).fit(leastCount),
		c.plot("Tokens", c.perAgent(func(t *report.Totals) float64 { return float64(t.Tokens()) })).fit(leastCount),
		hits,
	}
	if withCost {
		cost := c.plot("Cost", c.perAgent(func(t *report.Totals) float64 { return t.Cost })).fit(leastCost)
		cost.exact = money
		plots = append(plots, cost)
	}
	return plots
}

func (c *calendar) plot(title string, series []series) *plot {
	return &plot{
		title: title, first: c.first, days: len(c.all), series: series,
		exact: func(n float64) string { return whole(int64(n)) }, brief: roughly,
	}
}

func (c *calendar) perAgent(of measure) (all []series) {
	for i, agent := range c.agents {
		all = append(all, series{agent, "series-" + strconv.Itoa(i), valuesOf(c.byAgent[i], of)})
	}
	return all
}

// valuesOf gives no value to a day on which nothing happened.
func valuesOf(days []report.Totals, of measure) []float64 {
	values := make([]float64, len(days))
	for i := range days {
		values[i] = math.NaN()
		if days[i] != (report.Totals{}) {
			values[i] = of(&days[i])
		}
	}
	return values
}
