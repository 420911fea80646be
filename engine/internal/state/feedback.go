package state

import "github.com/errand-chat/errand/engine/chat"

// maxRevisions bounds the ratings of one answer, each of which stays in the log.
const maxRevisions = 32

// Rate logs a rating of an answer. last is the answer's latest feedback event, or nil.
// A rating can always be taken back, also past the bound.
func (c *Change) Rate(f chat.Feedback, last *Event) error {
	revision := 1
	switch {
	case last == nil && f.Rating == chat.RatingNone:
		return nil
	case last != nil && *last.Feedback == f:
		return c.Repeat(last.Seq)
	case last != nil:
		revision = last.Revision + 1
	}
	if revision > maxRevisions && f.Rating != chat.RatingNone {
		return chat.Errorf(chat.ErrConflict, "an answer can be rated at most %d times", maxRevisions)
	}
	c.Rated = true
	c.emit(chat.Event{Type: chat.EventFeedback, Feedback: &f}).Revision = revision
	return nil
}
