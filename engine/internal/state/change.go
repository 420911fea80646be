package state

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine/chat"
)

// An Env is all that a transition knows of the world outside its thread.
type Env struct {
	Now time.Time
	// Seed is random. The ids of new jobs, calls and files are derived from it.
	Seed string
	// Node and Engine get the jobs that the change makes. That engine began at Started.
	Node, Engine string
	Started      time.Time
	StepsPerRun  int
	// ApproveFrom holds, by slug, the least danger that an agent asks about. The default is destructive.
	ApproveFrom map[string]chat.Danger
	// UserClaims holds, by slug, the names of the claims that an agent's model is told.
	UserClaims map[string][]string
	// Zone is the one that the thread's Locale names, or nil.
	Zone *time.Location
	// Drafts holds the text so far of each step under way, by its job's id.
	Drafts map[string][]chat.Part
	// Reviews holds, by id, what today's config says of the calls that may have been made under another.
	Reviews map[string]Review
}

// A Change is one transition under way, on a private copy of a thread.
// After an error from one of its methods it must be thrown away.
type Change struct {
	*Thread
	env Env
	ids int

	// Events and Blobs are to be stored with the thread.
	Events []*Event
	Blobs  []Blob
	// From is the first event that belongs to the command; for a repeat, to the original.
	From uint64
	// Refusal is for the caller, after the change is stored.
	Refusal error
	// edited is set by a change that has something to store but no event.
	edited bool
}

// An Event is an event with what only the engine may read.
type Event struct {
	chat.Event
	// The RepeatKeys are set once a call is done.
	RepeatKeys
	// Revision counts the feedback events of one answer, from 1.
	Revision int
}

// A Blob is a file's content, which is kept outside the log.
type Blob struct {
	ID string
	chat.File
	// Compress asks for it to be stored compressed.
	Compress bool
}

// NewChange begins a transition, which will edit t.
func NewChange(t *Thread, env Env) *Change { return &Change{Thread: t, env: env, From: t.Seq + 1} }

// Empty reports whether there is nothing to store.
func (c *Change) Empty() bool { return len(c.Events) == 0 && !c.edited }

// Fence has an existing thread stored even if nothing else changes. Its new version
// keeps a write that is still on its way from landing unnoticed.
func (c *Change) Fence() { c.edited = c.Seq > 0 }

// AddBlob stores a file that no event names.
func (c *Change) AddBlob(id string, f chat.File) {
	c.Blobs = append(c.Blobs, Blob{ID: id, File: f})
	c.edited = true
}

// CatchUp applies what time, a restart or a new config has done to the thread.
func (c *Change) CatchUp() {
	c.replaceJobs(func(j *Job) bool { return j.Node == c.env.Node && j.Engine != c.env.Engine })
	c.expireLeft()
	c.expireArrival()
	c.expire()
	for _, o := range slices.Collect(c.Calls()) {
		c.regate(o)
	}
}

// Settle ends every transition. Each lane whose calls are all done gets its one
// next step, and the status follows from whether any job of the run is left.
func (c *Change) Settle() {
	for _, l := range c.Lanes() {
		if l.Step != nil || len(l.Calls) > 0 || c.awaitsArrival() {
			continue
		}
		if c.Run.Steps >= c.env.StepsPerRun {
			c.endRun(chat.StatusFailed, fmt.Sprintf("The agent was stopped after %d steps (limits.steps_per_run).", c.Run.Steps))
			break
		}
		c.Run.Steps++
		c.beginStep(l)
	}
	jobs, status := c.Jobs(), c.Status
	switch sideJobs := count(c.Side, func(o *OpenCall) bool { return o.Job != nil }); {
	case c.Run == nil:
	case len(jobs) > sideJobs:
		status = chat.StatusRunning
	default:
		status = chat.StatusSuspended
	}
	newJobs := slices.DeleteFunc(jobs, func(j *Job) bool { return j.After != 0 })
	toolsFile := ""
	if status == chat.StatusRunning && len(newJobs) > 0 {
		toolsFile = c.fileTools()
	}
	// A new job always comes with an event, so that Seq alone tells other nodes
	// which of two lists of jobs is the later.
	if status != c.Status || toolsFile != "" || len(c.Events) == 0 && len(newJobs) > 0 {
		c.Status = status
		c.emit(chat.Event{Type: chat.EventRun, Status: status, ToolsFile: toolsFile})
	}
	for _, j := range newJobs {
		j.After = c.Seq
	}
}

func (c *Change) emit(e chat.Event) *Event {
	c.Seq++
	e.Seq, e.Time = c.Seq, c.env.Now
	c.logUses(&e)
	event := &Event{Event: e}
	c.Events = append(c.Events, event)
	return event
}

// Repeat acknowledges a command that was already applied at seq.
func (c *Change) Repeat(seq uint64) error {
	c.From = seq
	return nil
}

// newID returns 80 bits that nobody can guess without the seed.
func (c *Change) newID() string {
	c.ids++
	return idOf(sha256.Sum256([]byte(c.env.Seed + strconv.Itoa(c.ids))))
}

func idOf(digest [sha256.Size]byte) string {
	return strings.ToLower(base32.StdEncoding.EncodeToString(digest[:10]))
}

func (c *Change) newJob() *Job { return &Job{ID: c.newID(), Node: c.env.Node, Engine: c.env.Engine} }

func (c *Change) storeFiles(files []chat.File) (refs []chat.FileRef) {
	for _, f := range files {
		id := c.newID()
		c.AddBlob(id, f)
		refs = append(refs, chat.FileRef{ID: id, Name: f.Name, Type: f.Type, Size: len(f.Data)})
	}
	return refs
}
