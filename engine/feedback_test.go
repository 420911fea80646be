package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
)

type ratings = map[uint64]engine.Feedback

func rate(f *fixture, seq uint64, rating engine.Rating, comment string) (engine.Receipt, error) {
	defer synctest.Wait()
	return f.Engine.Rate(f.T.Context(), f.User, f.Thread, engine.Feedback{Seq: seq, Rating: rating, Comment: comment})
}

// answerTo sends a message and returns the Seq of its answer.
func answerTo(f *fixture, script string) uint64 {
	f.Send(script)
	entries := f.Transcript().Entries
	return entries[len(entries)-1].Seq
}

func TestTheLatestRatingCounts(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		answer := answerTo(f, `say "One."`)
		equal(t, "taking back nothing is a repeat", f.Must(rate(f, answer, engine.RatingNone, "")).Repeat, true)
		f.Must(rate(f, answer, engine.RatingGood, ""))
		f.Must(rate(f, answer, engine.RatingBad, " Too short.\n"))
		equal(t, "the same again is a repeat", f.Must(rate(f, answer, engine.RatingBad, "Too short.")).Repeat, true)
		f.Restart(time.Second)
		want := ratings{answer: {Seq: answer, Rating: engine.RatingBad, Comment: "Too short."}}
		equal(t, "the ratings", f.Transcript().Ratings, want)
		equal(t, "a reader's", must(f.Engine.ReadTranscript(t.Context(), f.User, f.Thread)).Ratings, want)
		f.Must(rate(f, answer, engine.RatingNone, ""))
		equal(t, "the ratings after taking it back", f.Transcript().Ratings, nil)
	})
}

func TestAStretchHasRatingsThatCameAfterIt(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		first := answerTo(f, `say "One."`)
		f.Must(rate(f, first, engine.RatingGood, ""))
		f.Send(`say "Two."`)
		f.Must(rate(f, first, engine.RatingBad, ""))
		latest := must(f.Engine.Transcript(t.Context(), f.User, f.Thread, engine.Stretch{Turns: 1}))
		equal(t, "the last turn's ratings", latest.Ratings, nil)
		earlier := must(f.Engine.Transcript(t.Context(), f.User, f.Thread, engine.Stretch{Turns: 1, Before: latest.Before}))
		equal(t, "the first turn's", earlier.Ratings, ratings{first: {Seq: first, Rating: engine.RatingBad}})
	})
}

func TestOnlyTheOwnerRatesAndOnlyAnswers(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		answer := answerTo(f, `say "First:" delegate_scout {"task":"say \"Found.\""}; say "Done."`)
		end := f.Transcript().Seq
		for seq := range end + 2 {
			if _, err := rate(f, seq, engine.RatingNone, ""); (err == nil) != (seq == answer) {
				t.Errorf("rating event %d, where the answer is %d: %v", seq, answer, err)
			}
		}
		refused(t, errOf(rate(f, 1, engine.RatingGood, "")), engine.ErrInvalid, "only an answer")
		refused(t, errOf(rate(f, answer, "", "")), engine.ErrInvalid, `"good" or "bad"`)
		refused(t, errOf(rate(f, answer, engine.RatingNone, "why")), engine.ErrInvalid, "a comment needs")
		refused(t, errOf(rate(f, answer, engine.RatingBad, strings.Repeat("x", 8193))), engine.ErrTooLarge, "8192 bytes")
		_, err := f.Engine.Rate(t.Context(), engine.User{Owner: "another"}, f.Thread, engine.Feedback{Seq: answer, Rating: engine.RatingBad})
		refused(t, err, engine.ErrNotFound, "thread")
		equal(t, "the log's end", f.Transcript().Seq, end)
	})
}

func TestRatingsAreBoundedButCanAlwaysBeTakenBack(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		answer := answerTo(f, `say "One."`)
		for i := range 32 {
			f.Must(rate(f, answer, engine.RatingBad, fmt.Sprint(i)))
		}
		refused(t, errOf(rate(f, answer, engine.RatingGood, "")), engine.ErrConflict, "32 times")
		f.Must(rate(f, answer, engine.RatingNone, ""))
		refused(t, errOf(rate(f, answer, engine.RatingGood, "")), engine.ErrConflict, "32 times")
		f.Must(rate(f, answerTo(f, `say "Two."`), engine.RatingGood, ""))
	})
}

func TestARatingDisturbsNothing(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		first := answerTo(f, `say "One."`)
		f.Send(`stall say "Two."`)
		before, asked := f.Transcript(), f.LastRequest().Messages
		f.Wait(time.Second)
		equal(t, "the status", f.Must(rate(f, first, engine.RatingBad, "a secret remark")).Status, engine.StatusRunning)
		equal(t, "the thread's place in the list", f.Transcript().Updated, before.Updated)
		f.Resume()
		finished(t, f)
		f.Send(`say "Three."`)
		equal(t, "the prompt's beginning", f.LastRequest().Messages[:len(asked)], asked)
		equal(t, "the model reads the comment", strings.Contains(history(f), "secret"), false)
		equal(t, "a search for the comment", list(f, engine.ThreadQuery{Search: "secret"}), "")
	})
}

func TestARatedAnswerCanBeRegeneratedAndEdited(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		answer := answerTo(f, `say "One."`)
		f.Must(rate(f, answer, engine.RatingBad, ""))
		f.Must(f.Engine.Retry(t.Context(), f.User, f.Thread, engine.Retry{}))
		synctest.Wait()
		equal(t, "the ratings after regenerating", f.Transcript().Ratings, nil)
		refused(t, errOf(rate(f, answer, engine.RatingGood, "")), engine.ErrConflict, "taken back")

		entries := f.Transcript().Entries
		second := entries[slices.IndexFunc(entries, (*engine.Event).IsAnswer)].Seq
		f.Must(rate(f, second, engine.RatingBad, ""))
		f.Must(send(f, engine.Send{Text: `say "Two."`, Replace: 1}))
		equal(t, "the ratings after an edit", f.Transcript().Ratings, nil)
		refused(t, errOf(rate(f, second, engine.RatingGood, "")), engine.ErrConflict, "taken back")
	})
}

func TestRatingsGoWithTheirThread(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		answer := answerTo(f, `say "One."`)
		f.Must(rate(f, answer, engine.RatingBad, "Wrong."))
		equal(t, "deleting", f.Engine.Delete(t.Context(), f.User, f.Thread), nil)
		equal(t, "the new thread's answer", answerTo(f, `say "One."`), answer)
		f.Must(rate(f, answerTo(f, `say "Two."`), engine.RatingGood, ""))
		first := must(f.Engine.Transcript(t.Context(), f.User, f.Thread, engine.Stretch{Before: f.Transcript().LastMessage}))
		equal(t, "its ratings", first.Ratings, nil)
	})
}
