package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
)

// Rate stores the user's rating of an answer in their thread, also while a run is live. No model reads it.
// The same again changes nothing. A message that is no answer is an [ErrInvalid]. An answer that
// was taken back, or has been rated 32 times, is an [ErrConflict], unless the rating is [RatingNone].
func (e *Engine) Rate(ctx context.Context, u User, thread string, f Feedback) (Receipt, error) {
	f, err := cleanFeedback(f)
	if err != nil {
		return Receipt{}, err
	}
	return e.command(ctx, u, thread, false, func(ctx context.Context, c *state.Change) error {
		answer, err := e.message(ctx, c.Key, c.Seq, f.Seq)
		if err != nil {
			return err
		}
		if !answer.IsAnswer() || answer.Text() == "" {
			return Errorf(ErrInvalid, "only an answer can be rated, and message %d is none", f.Seq)
		}
		if f.Rating != RatingNone {
			if err := e.checkStanding(ctx, c.Thread, f.Seq); err != nil {
				return err
			}
		}
		last, err := e.lastFeedback(ctx, c.Thread, f.Seq)
		if err != nil {
			return err
		}
		return c.Rate(f, last)
	})
}

func cleanFeedback(f Feedback) (Feedback, error) {
	if len(f.Comment) > maxNoteBytes {
		return f, Errorf(ErrTooLarge, "a comment is at most %d bytes", maxNoteBytes)
	}
	f.Comment = strings.TrimSpace(strings.ToValidUTF8(f.Comment, "?"))
	switch {
	case f.Seq == 0:
		return f, Errorf(ErrInvalid, "a rating needs the seq of an answer")
	case f.Rating != RatingGood && f.Rating != RatingBad && f.Rating != RatingNone:
		return f, Errorf(ErrInvalid, `a rating is "good" or "bad", or "none" to take it back`)
	case f.Rating == RatingNone && f.Comment != "":
		return f, Errorf(ErrInvalid, `a comment needs the rating "good" or "bad"`)
	}
	return f, nil
}

// checkStanding refuses an answer that an edit or a retry has taken back. Either does so before the next turn begins.
func (e *Engine) checkStanding(ctx context.Context, t *state.Thread, answer uint64) error {
	if answer == t.Turn.Answer {
		return nil
	}
	for after := answer; after < t.Seq; after += readerRecords {
		events, err := e.events(ctx, t.Key, after, min(after+readerRecords, t.Seq))
		if err != nil {
			return err
		}
		for _, event := range events {
			if slices.Contains(event.Withdrawn, answer) {
				return Errorf(ErrConflict, "this answer has been taken back")
			}
			if event.StartsTurn() {
				return nil
			}
		}
	}
	return nil
}

// lastFeedback returns the latest feedback event about an answer, or nil.
func (e *Engine) lastFeedback(ctx context.Context, t *state.Thread, answer uint64) (*state.Event, error) {
	if !t.Rated {
		return nil, nil
	}
	event, err := stored.FindFeedback(ctx, e.store, t.Key, answer)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return event, e.threadFailed(t.Key, err)
}

// addLaterFeedback gives an outline of earlier turns its answers' ratings, which may lie anywhere after them.
func (e *Engine) addLaterFeedback(ctx context.Context, t *state.Thread, o *outline, events []*Event) error {
	for _, event := range events {
		if !event.IsAnswer() {
			continue
		}
		last, err := e.lastFeedback(ctx, t, event.Seq)
		if err != nil {
			return err
		}
		if last != nil {
			o.add(&last.Event, false)
		}
	}
	return nil
}
