package state

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

// A briefing tells a lane's model the date and who the user is, in a note each.

const (
	noClaimsNote = "What was known of the user no longer holds."
	// maxClaimBytes bounds a claim's JSON. A longer one is left out whole, since part of a list would mislead.
	maxClaimBytes = 1000
)

// Told names a note that the model still reads.
type Told struct {
	Digest string `json:"digest"`
	Seq    uint64 `json:"seq"`
}

// TakeLocale keeps what a command says of its user's locale. zone is the one that it names, if any.
func (c *Change) TakeLocale(l chat.Locale, zone *time.Location) {
	if zone != nil {
		c.Locale.TimeZone, c.env.Zone = l.TimeZone, zone
	}
	c.Locale.Language = cmp.Or(l.Language, c.Locale.Language)
}

// brief logs what has changed since a lane's model was last briefed.
func (c *Change) brief(l *Lane) {
	m := c.MemoryOf(l)
	// A step that is asked for again may end in the user's message. A note after that would be taken for
	// the message, and one before it would rewrite what the model has read. So the news waits for the next step.
	repeats := !c.mayLead(l) && (l.Step != nil || l.Parent == "" && !c.Turn.Acted)
	// The first briefing cannot wait, and always goes before that message.
	isFirst := m.Date.Seq == 0
	if repeats && !isFirst {
		return
	}
	tell := func(told *Told, text string) {
		if digest := digestOf([]byte(text)); digest != told.Digest {
			*told = Told{Digest: digest, Seq: c.logNote(l, chat.Note{Text: text, Leads: isFirst})}
		}
	}
	tell(&m.Date, c.dateNote())
	if claims := claimsJSON(c.Run.Claims, c.env.UserClaims[l.Agent]); claims != "" {
		tell(&m.Claims, chat.ClaimsNoteStart+claims)
	} else if m.Claims.Seq != 0 {
		tell(&m.Claims, noClaimsNote)
	}
}

// dateNote has no time of day, which would make it new at every step.
func (c *Change) dateNote() string {
	now := c.env.Now.In(cmp.Or(c.env.Zone, time.UTC))
	text := chat.DateNoteStart + now.Format("Monday, 2006-01-02")
	if c.env.Zone == nil {
		text += " (UTC)."
	} else {
		text += fmt.Sprintf(". The user's time zone is %s (UTC%s).", c.Locale.TimeZone, now.Format("-07:00"))
	}
	if c.Locale.Language != "" {
		text += fmt.Sprintf(" The user's language is %s.", c.Locale.Language)
	}
	return text
}

// claimsJSON returns an object of the named claims, or "" if the user has none of them.
func claimsJSON(claims map[string]any, names []string) string {
	var members []string
	for _, name := range names {
		claim := FindClaim(claims, name)
		if claim == nil {
			continue
		}
		encoded := jsonvalue.EncodeExact(claim)
		value := jsonvalue.Canonical(encoded)
		if len(value) > maxClaimBytes || jsonvalue.MayBeRounded(encoded) {
			value = `"[too long to show]"`
		}
		members = append(members, string(jsonvalue.Encode(name))+":"+value)
	}
	if members == nil {
		return ""
	}
	return "{" + strings.Join(members, ",") + "}"
}
