package modelapi

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/errand-chat/errand/engine"
)

const maxPieces = 4096

// A Draft is a reply that is still arriving.
type Draft struct {
	Usage engine.Usage
	// Finished says that the model gave a reason for stopping, and Closed that the
	// stream marked its own end. With neither, the reply was cut off on its way.
	Finished, Closed bool
	// Truncated says that the reason was the output limit.
	Truncated bool

	emit    func(engine.Delta)
	emitted bool
	pieces  []*Piece
}

// A Piece is a part of a draft. Body becomes its text, or a call's input.
type Piece struct {
	engine.Part
	Body []byte
}

// Open adds a piece at the end of the reply.
func (d *Draft) Open(kind engine.PartType) *Piece {
	p := &Piece{Part: engine.Part{Type: kind}}
	d.pieces = append(d.pieces, p)
	return p
}

// Write adds to a piece, and emits text and reasoning.
func (d *Draft) Write(p *Piece, text string) {
	p.Body = append(p.Body, text...)
	switch {
	case text == "" || p.Type == engine.PartCall:
		return
	case p.Type == engine.PartText:
		d.emit(engine.Delta{Text: text})
	default:
		d.emit(engine.Delta{Reasoning: text})
	}
	d.emitted = true
}

func (d *Draft) reply() (*engine.Reply, error) {
	reply := &engine.Reply{Parts: make([]engine.Part, 0, len(d.pieces)), Usage: d.Usage, Truncated: d.Truncated}
	answered := false
	for i, p := range d.pieces {
		switch {
		case p.Type != engine.PartCall:
			if p.Text = string(p.Body); p.Text == "" && p.Opaque == "" {
				continue
			}
		case d.Truncated && i == len(d.pieces)-1 && !jsontext.Value(p.Body).IsValid(lenient):
			continue // cut before its input, it would pass for a call that takes none
		case len(p.Body) == 0:
			p.JSON = []byte("{}")
		default:
			p.JSON = p.Body
		}
		answered = answered || p.Type == engine.PartCall || p.Type == engine.PartText && p.Text != ""
		reply.Parts = append(reply.Parts, p.Part)
	}
	if d.Truncated && !answered {
		return nil, &failure{reason: reasonNoRoom, detail: "truncated"}
	}
	return reply, nil
}
