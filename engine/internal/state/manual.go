package state

import "github.com/errand-chat/errand/engine/chat"

// maxManualCalls bounds those that are open in a thread.
const maxManualCalls = 32

// CallManually opens a side call of a client tool, for the page at place if that is known.
// It makes the thread if there is none, since a new chat has tools before it has a message.
func (c *Change) CallManually(agent, scope string, place *chat.Place, p *ProposedCall) (*OpenCall, error) {
	switch {
	case c.Seq == 0:
		c.Agent, c.Title, c.Status = agent, p.Tool, chat.StatusDone
		c.Created, c.Updated = c.env.Now, c.env.Now
	case agent != c.Agent:
		return nil, chat.Errorf(chat.ErrConflict, "this thread belongs to the agent %q", c.Agent)
	case count(c.Side, func(o *OpenCall) bool { return o.Call.Manual }) >= maxManualCalls:
		return nil, chat.Errorf(chat.ErrLimited, "this thread has %d manual calls open; wait for them", maxManualCalls)
	}
	o := &OpenCall{Call: chat.Call{
		ID: "call_" + c.newID(), Tool: p.Tool, Title: p.Title, Kind: chat.CallKindClient, Input: p.Input,
		Danger: p.Declaration.Danger, Lane: agent, Step: c.Seq + 1, Manual: true, Scope: scope, Page: place,
	}}
	c.openSide(o, &p.Declaration)
	return o, nil
}

// checkManualClaim keeps a manual call to the page and tab that it was made for.
func checkManualClaim(o *OpenCall, claim chat.Claim) error {
	if page := o.Call.Page; page != nil && (claim.Place == nil || claim.Place.ID != page.ID || claim.Place.Tab != page.Tab) {
		return chat.Errorf(chat.ErrConflict, "the call is for another page or tab")
	}
	return nil
}
