package demo

import (
	"cmp"
	"slices"
	"strings"
)

// scene is the context that the demo's page sends.
type scene struct {
	Entities []entity
	Selected string
}

// An entity is a thing in the scene, as the page's context and results describe it.
type entity struct {
	Name, Shape, Color string
	Position           [3]float64
}

func (e entity) bold() string { return "**" + plain(e.Name) + "**" }

var pronouns = keywords(`it|this|that|select(ed|ion)`)

// candidates returns the entities that text may mean: those of the longest name
// in it, or else those that share a word with it.
func (s scene) candidates(text string) (found []entity) {
	said, best := words(text), 0
	for _, e := range s.Entities {
		score := 0
		for _, word := range append(words(e.Name), e.Shape) {
			if slices.ContainsFunc(said, func(w string) bool { return shapeOf(w) == word || w == word }) {
				score = 1
			}
		}
		if name := words(e.Name); hasPhrase(said, name) {
			score = 1 + len(name)
		}
		if score > best {
			found, best = nil, score
		}
		if score == best && score > 0 {
			found = append(found, e)
		}
	}
	return found
}

// entity returns the name that text means, asking the user if that is not clear.
func (t *turn) entity(text, verb string) (string, bool) {
	// The scene may have changed since, so a recorded step is not decided again.
	if len(t.recorded) > 0 {
		if next := t.recorded[0]; next.tool != askUser {
			return field(next.input, "entity"), true
		}
	}
	found := t.scene.candidates(text)
	if len(t.recorded) == 0 {
		if len(found) == 1 {
			return found[0].Name, true
		}
		if name := cmp.Or(t.subject, t.scene.Selected); len(found) == 0 && name != "" && pronouns.MatchString(text) {
			return name, true
		}
		if len(t.scene.Entities) == 0 {
			t.say("The scene is empty. Ask me to add something first.")
			return "", false
		}
	}
	if len(found) < 2 {
		found = t.scene.Entities
	}
	names := make([]string, len(found))
	for i, e := range found {
		names[i] = e.Name
	}
	return t.askText("Which one should I "+verb+"?", names...)
}

// shapeOf returns the shape that a word stands for, or the word in the singular.
func shapeOf(word string) string {
	switch word = strings.TrimSuffix(word, "s"); word {
	case "box", "boxe", "block", "crate":
		return "cube"
	case "ball", "orb", "globe":
		return "sphere"
	case "toru", "donut", "doughnut":
		return "ring"
	case "cottage", "hut", "cabin", "home":
		return "house"
	case "ship", "sailboat", "yacht":
		return "boat"
	case "stone", "boulder":
		return "rock"
	case "fir", "spruce":
		return "pine"
	case "tower":
		return "lighthouse"
	}
	return word
}
