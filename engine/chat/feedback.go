package chat

// A Rating is what a user thinks of an answer.
type Rating string

// The ratings. RatingNone takes the earlier one back, with its comment.
const (
	RatingGood Rating = "good"
	RatingBad  Rating = "bad"
	RatingNone Rating = "none"
)

// Feedback is a user's rating of an answer. It takes the place of any earlier one, comment included.
type Feedback struct {
	// Seq is the answer's.
	Seq     uint64 `json:"seq"`
	Rating  Rating `json:"rating"`
	Comment string `json:"comment,omitzero"`
}
