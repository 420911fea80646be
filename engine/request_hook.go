package engine

import (
	"context"
	"time"
)

// A ModelRequest tells [Hooks.Request] of a request that is about to be made.
type ModelRequest struct {
	Key
	// Created tells the thread from a deleted one that had the same key.
	Created time.Time
	// ThreadAgent is the thread's agent. Agent is the one that asks, which may be a delegate.
	ThreadAgent, Agent string
	Model              string
	// Began is the time that the request's [ModelUse] will have.
	Began time.Time
	// ForSummary says that the request is for a summary of the history, and not for a reply.
	ForSummary bool
	Tools      []OfferedTool
}

// An OfferedTool is one that a request tells its model of.
type OfferedTool struct {
	Name string
	Kind CallKind
	// Source is the tool's own. ByPage says that the page declared it, and BuiltIn that the engine did.
	Source          string
	ByPage, BuiltIn bool
}

// announce calls [Hooks.Request], if that is set. Pass the request's error to end.
func (s *stepper) announce(ctx context.Context, req *Request, began time.Time) (_ context.Context, end func(error)) {
	e, t := s.engine, s.thread
	if e.hooks.Request == nil {
		return ctx, func(error) {}
	}
	r := ModelRequest{
		Key: t.Key, Created: t.Created, ThreadAgent: t.Agent, Agent: s.agent.Slug, Model: modelName(s.model.Model, s.model.place),
		Began: began, ForSummary: req.Conversation == "",
	}
	for _, info := range req.Tools {
		tool := findTool(s.tools, info.Name)
		builtIn := tool.kind == CallKindQuestion || tool.kind == CallKindDelegation || tool.Name == RecallTool && !tool.byPage
		r.Tools = append(r.Tools, OfferedTool{Name: tool.Name, Kind: tool.kind, Source: tool.Source, ByPage: tool.byPage, BuiltIn: builtIn})
	}
	tellHook := func(error) {}
	e.callHook(func() { ctx, tellHook = e.hooks.Request(ctx, r) })
	return ctx, func(err error) { e.callHook(func() { tellHook(err) }) }
}
