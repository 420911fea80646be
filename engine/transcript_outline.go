package engine

import "slices"

// An outline works out what a reader sees of a log.
type outline struct {
	entries    []entry
	placeOf    map[string]int
	withdrawn  map[uint64]bool
	superseded []uint64
	shortened  []*Event
	feedback   map[uint64]Feedback
	failure    string
	usage      Usage
}

// An entry names the event that shows a message, or a call in its latest state.
type entry struct {
	seq   uint64
	kind  EventType
	event *Event // nil unless it was kept
}

func newOutline(usage Usage) *outline {
	return &outline{placeOf: map[string]int{}, withdrawn: map[uint64]bool{}, feedback: map[uint64]Feedback{}, usage: usage}
}

func (o *outline) add(e *Event, keep bool) {
	next := entry{seq: e.Seq, kind: e.Type}
	if keep {
		next.event = e
	}
	switch e.Type {
	case EventMessage:
		if e.Text() != "" || e.Reasoning() != "" || e.Notice() != "" || len(e.Files)+len(e.Unread) > 0 {
			o.entries = append(o.entries, next)
		}
	case EventCall:
		if i, ok := o.placeOf[e.Call.ID]; ok {
			o.entries[i] = next
		} else if e.Call.Late == nil {
			o.placeOf[e.Call.ID] = len(o.entries)
			o.entries = append(o.entries, next)
		}
	case EventRun:
		o.failure = e.Error
		o.usage.Add(e.Usage)
	case EventRetract:
		for _, seq := range e.Withdrawn {
			o.withdrawn[seq] = true
		}
		if e.Superseded != 0 {
			o.superseded = append(o.superseded, e.Superseded)
		}
	case EventTrim:
		isFirst := !slices.ContainsFunc(o.shortened, func(other *Event) bool { return other.ID == e.ID })
		if isFirst && e.ID != "" { // format 1 has no ID, and what it left out has come back
			small := *e
			small.Recap = nil
			o.shortened = append(o.shortened, &small)
		}
	case EventFeedback:
		o.feedback[e.Feedback.Seq] = *e.Feedback
	case EventNote:
	}
}

// ratings returns the feedback that counts, by the Seq of its answer; nil if there is none.
func (o *outline) ratings() (ratings map[uint64]Feedback) {
	for _, e := range o.entries {
		f, found := o.feedback[e.seq]
		if !found || f.Rating == RatingNone || o.withdrawn[e.seq] {
			continue
		}
		if ratings == nil {
			ratings = map[uint64]Feedback{}
		}
		ratings[e.seq] = f
	}
	return ratings
}

// standing returns the entries that have not been taken back.
func (o *outline) standing() []entry {
	return slices.DeleteFunc(o.entries, func(e entry) bool { return o.withdrawn[e.seq] })
}
