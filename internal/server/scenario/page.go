package scenario

import "github.com/errand-chat/errand/engine"

func (p page) isEmpty() bool { return p.Tools == nil && p.Context == nil }

// changedBy returns the page with the fields that next sets.
func (p page) changedBy(next page) page {
	if next.Tools != nil {
		p.Tools = next.Tools
	}
	if next.Context != nil {
		p.Context = next.Context
	}
	return p
}

// declaration returns the page as the engine takes it.
func (p page) declaration() engine.Page {
	declared := engine.Page{Tools: []engine.PageTool{}, Context: p.Context}
	for _, t := range p.Tools {
		declared.Tools = append(declared.Tools, engine.PageTool{
			Name: t.Name, Title: t.Title, Description: t.Description, InputSchema: t.InputSchema, OutputSchema: t.OutputSchema,
			NeedsApproval: t.NeedsApproval, Danger: t.Danger,
		})
	}
	return declared
}

// pageToolsOf is the reverse, for tools. Its result is never nil.
func pageToolsOf(declared []engine.PageTool) []pageTool {
	tools := []pageTool{}
	for _, t := range declared {
		if !t.LookOnly {
			tools = append(tools, pageTool{
				Name: t.Name, Title: t.Title, Description: t.Description, InputSchema: t.InputSchema, OutputSchema: t.OutputSchema,
				NeedsApproval: t.NeedsApproval, Danger: t.Danger,
			})
		}
	}
	return tools
}

func filesOf(attachments []attachment) (files []engine.File) {
	for _, a := range attachments {
		files = append(files, engine.File{Name: a.Name, Type: a.Type, Data: a.data})
	}
	return files
}
