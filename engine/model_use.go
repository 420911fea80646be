package engine

import (
	"time"

	"github.com/errand-chat/errand/engine/internal/state"
)

// useOf returns the record of a request that has just ended. failed is nil if it got a reply.
func (s *stepper) useOf(req *Request, began time.Time, usage Usage, failed *ModelError) ModelUse {
	m := s.model
	use := ModelUse{
		Model: modelName(m.Model, m.place), Began: began.Truncate(time.Millisecond).UTC(), Millis: time.Since(began).Milliseconds(),
		Usage: usage, Parent: s.lane.Parent, Summary: req.Conversation == "",
	}
	if prices := m.Capabilities().Prices; prices != nil {
		use.Cost = new(prices.Cost(usage))
	}
	if failed != nil {
		use.Error = failureOf(failed)
	}
	return use
}

// keepStoppedUses stores the requests of a step that was given up, since the provider bills them all the same.
// It tries once: a write that has failed may have been stored, and the requests must not count twice.
func (e *Engine) keepStoppedUses(t *state.Thread, uses []ModelUse) {
	if len(uses) > 0 {
		_, _ = e.apply(e.ctx, t.Key, always(func(c *state.Change) { c.KeepStoppedUses(t.Created, uses) }))
	}
}
