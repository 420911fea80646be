package state

import (
	"cmp"
	"slices"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

// maxToolsFiles is how many pages a user can go back and forth between without their tools being stored again.
const maxToolsFiles = 8

// A ToolsFile holds a page's tools as a JSON list. Without them nobody could tell later what the model
// was offered, or play the thread again. They are kept out of the log, which every step and page reads.
type ToolsFile struct {
	ID     string `json:"id"`
	Digest string `json:"digest"`
}

// takeTools makes a page's tools the run's. Those that the model knows keep their order, whatever
// order the page's scripts have declared them in this time, so that a provider's cache still matches.
func (c *Change) takeTools(tools []chat.PageTool) {
	place := func(tool chat.PageTool) int {
		if i := slices.Index(c.ToolOrder, tool.Name); i >= 0 {
			return i
		}
		return len(c.ToolOrder)
	}
	tools = slices.Clone(tools)
	slices.SortStableFunc(tools, func(a, b chat.PageTool) int { return cmp.Compare(place(a), place(b)) })
	c.Run.Tools, c.ToolOrder = tools, nil
	for _, tool := range tools {
		c.ToolOrder = append(c.ToolOrder, tool.Name)
	}
}

// fileTools returns the id of a file with the run's page tools, or "" if they are those that the log last named.
func (c *Change) fileTools() string {
	if len(c.Run.Tools) == 0 && len(c.ToolsFiles) == 0 {
		return ""
	}
	declared := jsonvalue.Encode(c.Run.Tools)
	file := ToolsFile{Digest: digestOf(declared)}
	switch i := slices.IndexFunc(c.ToolsFiles, func(f ToolsFile) bool { return f.Digest == file.Digest }); {
	case i == 0:
		return ""
	case i > 0:
		file = c.ToolsFiles[i]
		c.ToolsFiles = slices.Delete(c.ToolsFiles, i, i+1)
	default:
		file.ID = c.newID()
		c.Blobs = append(c.Blobs, Blob{ID: file.ID, File: chat.File{Name: "tools.json", Type: "application/json", Data: declared}, Compress: true})
	}
	kept := min(len(c.ToolsFiles), maxToolsFiles-1)
	c.ToolsFiles = append([]ToolsFile{file}, c.ToolsFiles[:kept]...)
	return file.ID
}
